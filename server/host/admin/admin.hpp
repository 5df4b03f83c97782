// The admin port: who may ask what, and the way from its threads to the I/O thread.
#pragma once

#include "host/admin/api.hpp"

namespace tilewire::host {

inline constexpr std::uint16_t default_admin_port = 9777;
inline constexpr std::chrono::seconds io_thread_patience{2};

class Admin {
 public:
  struct Setup {
    net::HostPort address{};
    /// Empty for none, which leaves the API open on loopback and closed elsewhere.
    std::string token{};
    Api* api = nullptr;
    /// Has the work done on the I/O thread, where the three below are called too.
    std::function<void(std::function<void()>)> post{};
    std::function<bool()> healthy{};
    std::function<bool()> draining{};
    std::function<std::string()> metrics{};
  };

  /// Throws a `std::runtime_error` if the port cannot be opened.
  explicit Admin(Setup setup);

  int port() const { return listener_->port(); }

 private:
  std::optional<http::Response> screen(const http::Request& request) const;
  http::Response answer(const http::Request& request) const;
  http::Response probe(const std::string& path) const;

  Setup setup_;
  std::optional<http::Listener> listener_;
};

}  // namespace tilewire::host
