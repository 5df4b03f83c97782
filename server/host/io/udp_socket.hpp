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

  /// Sockets on one port. The kernel steers each datagram to one of them by its first byte.
  struct Group {
    /// Each gets the packets whose connection id names that worker.
    std::vector<std::unique_ptr<UdpSocket>> of_workers{};
    /// It gets STUN and DTLS, which name no worker. It is null if there is one worker, which gets everything.
    std::unique_ptr<UdpSocket> shared{};
  };

  /// The host must be a numeric address. Throws a `std::system_error`.
  static Group open_group(const net::HostPort& address, std::size_t workers);

  UdpSocket(const net::HostPort& address, bool reuses_port);
  ~UdpSocket();
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;

  /// Reads the waiting datagrams, up to a limit, and returns their number.
  std::size_t receive(const Receiver& receiver) { return receive_from(*this, receiver); }
  /// Reads another socket of the group into this one's buffers, so several threads can read it at once.
  std::size_t receive_from(const UdpSocket& source, const Receiver& receiver);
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
