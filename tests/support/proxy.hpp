// Forwards TCP and UDP from a port of its own on loopback, as a container's port mapping does.
#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace tilewire::test {

/// A socket on loopback, bound to a port or connected to one.
int bound_socket(int type, int port);
int connected_socket(int type, int port);
int port_of(int descriptor);
bool has_ipv6_loopback();

class Proxy {
 public:
  explicit Proxy(int target_port);
  ~Proxy();

  int port() const { return port_of(listener_); }
  std::string address() const { return "127.0.0.1:" + std::to_string(port()); }

  /// The first datagrams that the client sent.
  std::vector<std::string> first_datagrams() const;

  std::atomic<bool> blocks_udp = false;

 private:
  void run(int target_port);

  int listener_ = -1;
  int udp_ = -1;
  std::atomic<bool> stopping_ = false;
  mutable std::mutex mutex_;
  std::vector<std::string> first_datagrams_;
  std::thread thread_;
};

}  // namespace tilewire::test
