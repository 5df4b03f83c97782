#include "support/proxy.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <map>
#include <vector>

namespace tilewire::test {
namespace {

constexpr std::size_t kept_datagrams = 64;

sockaddr_in loopback(int port) {
  return {AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
}

int open_socket(int type, int port, int (*attach)(int, const sockaddr*, socklen_t)) {
  const int descriptor = socket(AF_INET, type | SOCK_CLOEXEC, 0);
  const sockaddr_in address = loopback(port);
  if (attach(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) return descriptor;
  close(descriptor);
  return -1;
}

int without_delay(int descriptor) {
  const int on = 1;
  setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  return descriptor;
}

}  // namespace

int bound_socket(int type, int port) { return open_socket(type, port, bind); }
int connected_socket(int type, int port) { return open_socket(type, port, connect); }

int port_of(int descriptor) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(descriptor, reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

bool has_ipv6_loopback() {
  const int probe = socket(AF_INET6, SOCK_DGRAM, 0);
  const sockaddr_in6 address{AF_INET6, 0, 0, in6addr_loopback, 0};
  const bool bound = bind(probe, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
  close(probe);
  return bound;
}

Proxy::Proxy(int target_port) {
  while (udp_ < 0) {
    if (listener_ >= 0) close(listener_);
    listener_ = bound_socket(SOCK_STREAM, 0);
    udp_ = bound_socket(SOCK_DGRAM, port_of(listener_));
  }
  listen(listener_, 16);
  thread_ = std::thread([this, target_port] { run(target_port); });
}

Proxy::~Proxy() {
  stopping_ = true;
  thread_.join();
  close(listener_);
  close(udp_);
}

std::vector<std::string> Proxy::first_datagrams() const {
  const std::scoped_lock lock(mutex_);
  return first_datagrams_;
}

// It serves one client's UDP, and any number of streams.
void Proxy::run(int target_port) {
  const int upstream = connected_socket(SOCK_DGRAM, target_port);
  sockaddr_in client{};
  socklen_t size = sizeof client;
  std::map<int, int> partners;
  std::array<char, 65536> bytes{};
  while (!stopping_) {
    std::vector<pollfd> watched{{listener_, POLLIN, 0}, {udp_, POLLIN, 0}, {upstream, POLLIN, 0}};
    for (const auto& entry : partners) watched.push_back({entry.first, POLLIN, 0});
    poll(watched.data(), watched.size(), 20);
    for (const pollfd& ready : watched) {
      if (ready.revents == 0) continue;
      if (ready.fd == listener_) {
        const int accepted = without_delay(accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC));
        partners[partners[accepted] = without_delay(connected_socket(SOCK_STREAM, target_port))] = accepted;
        continue;
      }
      auto* from = ready.fd == udp_ ? reinterpret_cast<sockaddr*>(&client) : nullptr;
      const ssize_t count = recvfrom(ready.fd, bytes.data(), bytes.size(), MSG_DONTWAIT, from,
                                     from != nullptr ? &size : nullptr);
      const auto length = static_cast<std::size_t>(count);
      if (partners.contains(ready.fd) && count > 0) {
        send(partners[ready.fd], bytes.data(), length, MSG_NOSIGNAL);
      } else if (partners.contains(ready.fd)) {
        shutdown(partners[ready.fd], SHUT_WR);
        close(ready.fd);
        partners.erase(ready.fd);
      } else if (count > 0 && !blocks_udp) {
        sendto(ready.fd == udp_ ? upstream : udp_, bytes.data(), length, 0,
               ready.fd == udp_ ? nullptr : reinterpret_cast<sockaddr*>(&client),
               ready.fd == udp_ ? 0 : size);
        const std::scoped_lock lock(mutex_);
        if (ready.fd == udp_ && first_datagrams_.size() < kept_datagrams)
          first_datagrams_.emplace_back(bytes.data(), length);
      }
    }
  }
  for (const auto& entry : partners) close(entry.first);
  close(upstream);
}

}  // namespace tilewire::test
