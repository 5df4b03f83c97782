// Accepts plain TCP connections on one port, and hands them to an HTTP server.
#pragma once

#include <asio/ip/tcp.hpp>

#include "host/http/server.hpp"
#include "net/address.hpp"

namespace tilewire::host::http {

class Listener {
 public:
  /// With no host, it listens on every address, of both IPv6 and IPv4. Throws a `std::system_error` if the
  /// port cannot be opened.
  Listener(asio::io_context& io, const net::HostPort& address, Server& server);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  std::uint16_t port() const { return port_; }

 private:
  void open(const asio::ip::tcp::endpoint& endpoint);
  void wait_for_connection();
  bool accept();

  Server* server_;
  asio::ip::tcp::acceptor acceptor_;
  asio::steady_timer retry_timer_;
  std::uint16_t port_ = 0;
};

}  // namespace tilewire::host::http
