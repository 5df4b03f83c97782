// The admin port: health and metrics over HTTP, on threads of its own.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <thread>

#include "net/address.hpp"

namespace httplib {
class Server;
}

namespace tilewire::host {

inline constexpr std::uint16_t default_admin_port = 9777;

class Admin {
 public:
  struct Report {
    bool ready = false;
    std::string metrics{};
  };

  /// `ask` gives nothing if the server does not answer. Throws a `std::runtime_error` if the port cannot be
  /// opened.
  Admin(const net::HostPort& address, std::function<std::optional<Report>()> ask);
  ~Admin();

  int port() const { return port_; }

 private:
  std::unique_ptr<httplib::Server> http_;
  int port_;
  std::thread thread_;
};

}  // namespace tilewire::host
