// Looks up a host name without ever making the caller wait.
#pragma once

#include <asio/ip/tcp.hpp>
#include <functional>
#include <future>
#include <vector>

#include "net/address.hpp"

namespace tilewire::sdk {

struct LookupResult {
  /// The best address is first.
  std::vector<asio::ip::tcp::endpoint> endpoints{};
  /// Why there is no address.
  std::error_code failure{};
};

/// A function that blocks until it has looked up the name.
using Resolver = std::function<LookupResult(const net::HostPort&)>;

LookupResult system_resolver(const net::HostPort& server);

/// Runs the resolver on a thread of its own. The system's look-up cannot be cancelled, so that thread is
/// detached, and destroying the future does not wait for it.
std::future<LookupResult> start_lookup(Resolver resolver, net::HostPort server);

}  // namespace tilewire::sdk
