// Delivers numbered items once and in order over packets that may be lost. An item is sent once, and again
// only when its packet is known to be lost.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "net/protocol.hpp"

namespace tilewire::v1 {
class Packet;
class Run;
}  // namespace tilewire::v1

namespace tilewire::net {

/// An encoded event is shared by all the clients that get it.
using Item = std::shared_ptr<const std::string>;

/// How far past the oldest missing item a sender may go.
inline constexpr std::size_t reliable_window = 1024;

class ReliableSender {
 public:
  void push(Item item);
  /// Adds what is due to the packet with this number, and returns the bytes that it took.
  std::size_t write(v1::Packet& packet, PacketNumber number, std::size_t budget);
  void on_delivery(PacketNumber number, bool delivered);
  /// Everything that is on its way will be sent again.
  void resend_all();
  /// Copies all that is not acknowledged, to go by the stream. It is not sent again, but stays until
  /// `forget`, since the stream may break.
  void write_backlog(v1::Run& run);
  /// Forgets the items before this number, acknowledged or not.
  void forget(std::uint64_t end);

  /// The number that the next item will get.
  std::uint64_t end() const { return first_ + entries_.size(); }
  bool has_unsent() const;
  std::size_t backlog() const { return entries_.size(); }
  std::size_t backlog_bytes() const { return bytes_; }

 private:
  struct Entry {
    /// Null once it is acknowledged.
    Item item;
    std::optional<PacketNumber> packet;
  };

  std::deque<Entry> entries_;
  std::uint64_t first_ = 0;
  std::size_t bytes_ = 0;
};

class ReliableReceiver {
 public:
  /// False if the run lies beyond the window.
  bool read(const v1::Run& run);
  /// Takes a whole backlog. Returns false if items before it are missing, which are skipped.
  bool read_backlog(const v1::Run& backlog);
  std::optional<std::string> next();

 private:
  void store(const v1::Run& run);

  std::map<std::uint64_t, std::string> waiting_;
  std::uint64_t expected_ = 0;
};

}  // namespace tilewire::net
