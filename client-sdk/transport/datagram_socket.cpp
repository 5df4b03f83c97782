#include "transport/datagram_socket.hpp"

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include <cstring>

namespace tilewire::sdk {
namespace {

#ifdef _WIN32
using Handle = SOCKET;
using Length = int;
void prepare(Handle handle) {
  u_long on = 1;
  ioctlsocket(handle, static_cast<long>(FIONBIO), &on);
  SetHandleInformation(reinterpret_cast<HANDLE>(handle), HANDLE_FLAG_INHERIT, 0);
}
void release(Handle handle) { closesocket(handle); }
/// Windows fails one receive for a datagram that is too long, and for an ICMP error about an earlier send.
bool more_may_be_waiting() {
  const int failure = WSAGetLastError();
  return failure == WSAEMSGSIZE || failure == WSAECONNRESET || failure == WSAENETRESET;
}
#else
using Handle = int;
using Length = std::size_t;
void prepare(Handle handle) {
  fcntl(handle, F_SETFL, O_NONBLOCK);
  fcntl(handle, F_SETFD, FD_CLOEXEC);
}
void release(Handle handle) { close(handle); }
bool more_may_be_waiting() { return false; }
#endif

union Address {
  sockaddr any;
  sockaddr_in v4;
  sockaddr_in6 v6;
};

Address address_of(const std::string& bytes) {
  Address address{.v6 = {}};
  bytes.copy(reinterpret_cast<char*>(&address), sizeof address);
  return address;
}

bool same_address(const Address& a, const Address& b) {
  if (a.any.sa_family == AF_INET)
    return a.v4.sin_port == b.v4.sin_port && a.v4.sin_addr.s_addr == b.v4.sin_addr.s_addr;
  return a.v6.sin6_port == b.v6.sin6_port &&
         std::memcmp(&a.v6.sin6_addr, &b.v6.sin6_addr, sizeof a.v6.sin6_addr) == 0;
}

}  // namespace

DatagramSocket::DatagramSocket(const sockaddr& peer, std::size_t peer_bytes)
    : peer_(reinterpret_cast<const char*>(&peer), peer_bytes),
      handle_(static_cast<std::intptr_t>(socket(peer.sa_family, SOCK_DGRAM, 0))) {
  if (is_open()) prepare(static_cast<Handle>(handle_));
}

DatagramSocket::~DatagramSocket() {
  if (is_open()) release(static_cast<Handle>(handle_));
}

// The socket is not connected, so that the system chooses a new source address when the network changes.
void DatagramSocket::send(std::string_view bytes) {
  const Address to = address_of(peer_);
  sendto(static_cast<Handle>(handle_), bytes.data(), static_cast<Length>(bytes.size()), 0, &to.any,
         static_cast<socklen_t>(peer_.size()));
}

std::optional<std::string_view> DatagramSocket::receive(std::span<char> buffer) {
  Address from{.v6 = {}};
  socklen_t from_bytes = sizeof from;
  const auto size = recvfrom(static_cast<Handle>(handle_), buffer.data(), static_cast<Length>(buffer.size()),
                             0, &from.any, &from_bytes);
  if (size < 0) return more_may_be_waiting() ? std::optional(std::string_view()) : std::nullopt;
  return std::string_view(buffer.data(),
                          same_address(from, address_of(peer_)) ? static_cast<std::size_t>(size) : 0);
}

}  // namespace tilewire::sdk
