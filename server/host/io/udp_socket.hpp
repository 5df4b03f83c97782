// A worker's UDP socket, read and written in batches.
//
// It does not use Asio. A socket that is registered with Asio wakes the thread for every datagram, even when
// no read is pending.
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

  /// Opens one socket for each worker, all on the same port. The kernel uses a datagram's first byte as the
  /// index of the socket that gets it. The host must be a numeric address. Throws a `std::system_error`.
  static std::vector<std::unique_ptr<UdpSocket>> open_group(const net::HostPort& address, std::size_t count);

  UdpSocket(const net::HostPort& address, bool shared);
  ~UdpSocket();
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;

  /// Reads the waiting datagrams, up to a limit, and returns their number.
  std::size_t receive(const Receiver& receiver);
  void queue(const match::Endpoint& to, std::string_view bytes);
  /// Sends the queued datagrams. Returns how many could not be sent since the last call.
  std::size_t flush();

 private:
  struct Batch;

  void send_queued();

  int descriptor_ = -1;
  bool is_v6_;
  /// The socket is bound to every local address, so each reply must set its source address.
  bool wildcard_;
  std::unique_ptr<Batch> in_;
  std::unique_ptr<Batch> out_;
  std::size_t queued_ = 0;
  std::size_t failed_ = 0;
};

}  // namespace tilewire::host
