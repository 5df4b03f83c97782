// Delivers numbered items exactly once and in order, over packets that may be lost. An item is sent again
// only when its packet is known to be lost. A run is a list of items with consecutive numbers.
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

/// A serialized event or message. All the clients that receive an event share one copy.
using Item = std::shared_ptr<const std::string>;

/// How many items a sender may be ahead of the oldest unacknowledged one.
inline constexpr std::size_t reliable_window = 1024;

class ReliableSender {
 public:
  void push(Item item);
  /// Adds unsent and lost items to the packet with this number, up to `budget` bytes. Returns the bytes used.
  std::size_t write(v1::Packet& packet, PacketNumber number, std::size_t budget);
  /// Releases the items of a delivered packet, or marks those of a lost packet to be sent again.
  void on_delivery(PacketNumber number, bool delivered);
  /// Marks all items in flight to be sent again.
  void resend_all();
  /// Copies all unacknowledged items into a run that will be sent on the TCP stream. They are not sent in
  /// packets after that, but they are kept until `forget`, because the stream may break.
  void write_backlog(v1::Run& run);
  /// Drops the items before this number, whether they are acknowledged or not.
  void forget(std::uint64_t end);

  /// The number that the next item will get.
  std::uint64_t end() const { return first_ + entries_.size(); }
  /// Whether `write` has any item to send.
  bool has_unsent() const;
  std::size_t backlog() const { return entries_.size(); }
  std::size_t backlog_bytes() const { return bytes_; }

 private:
  struct Entry {
    /// Null once the item is acknowledged.
    Item item;
    /// The packet that carries the item, while that packet is in flight.
    std::optional<PacketNumber> packet;
  };

  std::deque<Entry> entries_;
  std::uint64_t first_ = 0;
  std::size_t bytes_ = 0;
};

class ReliableReceiver {
 public:
  /// Stores the items of a run from a packet. Returns false if the run is beyond the window.
  bool read(const v1::Run& run);
  /// Stores the sender's whole backlog, which came on the TCP stream. Returns false if earlier items are
  /// missing. Those items are skipped.
  bool read_backlog(const v1::Run& backlog);
  /// Returns the next item in order, if it has arrived.
  std::optional<std::string> next();
  /// The number of the item that `next` waits for.
  std::uint64_t expected() const { return expected_; }

 private:
  void store(const v1::Run& run);

  std::map<std::uint64_t, std::string> waiting_;
  std::uint64_t expected_ = 0;
};

}  // namespace tilewire::net
