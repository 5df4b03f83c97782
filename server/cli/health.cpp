#include <fmt/core.h>

#include "cli/commands.hpp"
#include "host/http/client.hpp"
#include "host/server.hpp"

namespace tilewire::cli {
namespace {

constexpr std::chrono::seconds health_timeout{4};

}  // namespace

void health(const std::string& address) {
  net::HostPort admin = net::HostPort::parse(address, host::default_admin_port);
  if (admin.host.empty() || admin.host == "0.0.0.0") admin.host = "127.0.0.1";
  if (admin.host == "::") admin.host = "::1";
  const auto response = host::http::Client(admin, health_timeout).send({.path = "/healthz"});
  if (!response) throw std::runtime_error(fmt::format("nothing answers at {}", admin.text()));
  if (response->status != host::http::ok) {
    throw std::runtime_error(fmt::format("{} answers {}: {}", admin.text(), response->status,
                                         response->body.substr(0, response->body.find('\n'))));
  }
}

}  // namespace tilewire::cli
