// A UDP socket that never blocks. It is kept out of Asio, whose reactor would do work for every datagram.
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
  /// It talks to this address alone.
  DatagramSocket(const sockaddr& peer, std::size_t peer_bytes);
  ~DatagramSocket();
  DatagramSocket(const DatagramSocket&) = delete;
  DatagramSocket& operator=(const DatagramSocket&) = delete;

  /// False if the system had no socket to give.
  bool is_open() const { return handle_ != -1; }
  /// A datagram that cannot be sent is lost, like any other.
  void send(std::string_view bytes);
  /// The next datagram, within `room`. It is empty if a stranger sent it, and nothing if none waits.
  std::optional<std::string_view> receive(std::span<char> room);

 private:
  std::string peer_;
  std::intptr_t handle_;
};

}  // namespace tilewire::sdk
