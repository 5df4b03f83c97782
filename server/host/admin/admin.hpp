// The admin port. It checks who is asking, answers the health and metrics routes, and passes the rest to
// `Api`.
#pragma once

#include <asio/thread_pool.hpp>

#include "host/admin/api.hpp"
#include "host/http/listener.hpp"

namespace tilewire::host {

/// Everything here runs on the I/O thread, apart from the checking of request bodies.
class Admin {
 public:
  struct Setup {
    net::HostPort address{};
    /// If it is empty, the API is open on loopback and closed on other addresses.
    std::string token{};
    Api* api = nullptr;
    std::function<bool()> healthy{};
    std::function<bool()> draining{};
    std::function<std::string()> metrics{};
  };

  /// Throws a `std::runtime_error` if the port cannot be opened.
  Admin(asio::io_context& io, Setup setup);

  int port() const { return listener_->port(); }
  /// Returns how many idle connections were closed to make room for new ones.
  std::uint64_t evictions() const { return server_.evictions(); }
  /// Takes no more requests, and calls `on_stopped` when the current ones have been answered.
  void stop(std::function<void()> on_stopped) { server_.stop(std::move(on_stopped)); }

 private:
  std::optional<http::Refusal> authorize(const http::Request& request) const;
  void handle(const http::Request& request, const http::Responder& respond);
  http::Response answer_monitoring(const std::string& path) const;

  asio::io_context* io_;
  Setup setup_;
  http::Server server_;
  std::optional<http::Listener> listener_;
  /// Parses bodies and tries out their rules, which can take long. Its queue holds at most one job for each
  /// connection.
  asio::thread_pool body_thread_{1};
};

}  // namespace tilewire::host
