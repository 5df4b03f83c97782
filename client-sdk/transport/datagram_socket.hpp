// A non-blocking UDP socket. It does not use Asio, whose reactor would add work for every datagram.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

struct sockaddr;

namespace tilewire::sdk {

class DatagramSocket {
 public:
  /// The socket exchanges datagrams only with `peer`.
  DatagramSocket(const sockaddr& peer, std::size_t peer_bytes);
  ~DatagramSocket();
  DatagramSocket(const DatagramSocket&) = delete;
  DatagramSocket& operator=(const DatagramSocket&) = delete;

  /// False if the system could not create a socket.
  bool is_open() const { return handle_ != -1; }
  /// Errors are ignored, because a datagram may be lost anyway.
  void send(std::string_view bytes);
  /// Reads the next datagram into `buffer`. Returns nothing if none is waiting, and an empty view for
  /// one that is of no use, as when the sender is not the peer.
  std::optional<std::string_view> receive(std::span<char> buffer);

 private:
  std::string peer_;
  std::intptr_t handle_;
};

}  // namespace tilewire::sdk
