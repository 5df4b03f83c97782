// The settings of HTTP on the game's port.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "net/protocol.hpp"

namespace tilewire::host::web {

/// For each of these paths, a function that makes its JSON. It runs on the I/O thread, for each request.
using Documents = std::map<std::string, std::function<std::string()>>;

struct Options {
  /// If it is false, the port speaks no HTTP, and so has no WebSockets either.
  bool enabled = true;
  /// The game's own site. If it is empty, the built-in files are served.
  std::string folder{};
  /// The addresses and CIDR ranges whose `X-Forwarded-For` is believed.
  std::vector<std::string> trusted_proxies{};
  /// These count HTTP connections, but not WebSockets. A browser opens up to 6 for a page, so the limit for
  /// an address leaves room for as many players as the address may have.
  std::size_t connections = 2048;
  std::size_t connections_per_address = 512;
  /// How long an HTTP connection may wait for its next request, or for the client to take more of a response.
  net::Time timeout = std::chrono::seconds(20);
};

}  // namespace tilewire::host::web
