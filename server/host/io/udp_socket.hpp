// A worker's UDP socket, read and written in batches.
//
// It is kept out of Asio's reactor: a socket that is merely open there wakes the thread for every datagram.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "match/session/messages.hpp"
#include "net/address.hpp"

namespace tilewire::host {

class UdpSocket {
 public:
  using Receiver = std::function<void(std::span<const match::Datagram> batch)>;

  /// One socket for each worker, on one port. The kernel steers a datagram to the one that its first byte
  /// names. The host is numeric. Throws a `std::system_error`.
  static std::vector<std::unique_ptr<UdpSocket>> open_group(const net::HostPort& address, std::size_t count);

  UdpSocket(const net::HostPort& address, bool shared);
  ~UdpSocket();
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;

  /// Reads what is waiting, up to a bound, and returns how many datagrams that was.
  std::size_t receive(const Receiver& receiver);
  void queue(const match::Endpoint& to, std::string_view bytes);
  /// Sends what is queued, and returns how many have failed since the last call.
  std::size_t flush();

 private:
  struct Batch;

  void send_queued();

  int descriptor_ = -1;
  bool is_v6_;
  /// Bound to every address, so each reply must say which one it comes from.
  bool wildcard_;
  std::unique_ptr<Batch> in_;
  std::unique_ptr<Batch> out_;
  std::size_t queued_ = 0;
  std::size_t failed_ = 0;
};

}  // namespace tilewire::host
