// Decides which address a client is counted under, for the limits on each address. Behind a reverse proxy,
// that is the address that the proxy reports.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/io/ip_address.hpp"

namespace tilewire::host {

class TrustedProxies {
 public:
  /// Each entry is an address or a CIDR range. Throws an `Error` for any other text.
  explicit TrustedProxies(const std::vector<std::string>& entries);

  bool contains(const IpAddress& address) const;
  /// Returns the key under which the limits count a client. For IPv6 it is the /64 prefix, because one user
  /// usually has all of it. It is empty for a connection that has no limit: one from loopback, or a trusted
  /// proxy's own. `forwarded_for` has the entries of the request's `X-Forwarded-For` headers, in order.
  std::string limit_key(const IpAddress& peer, const std::vector<std::string_view>& forwarded_for = {}) const;

 private:
  struct Range {
    IpAddress network;
    std::size_t bits = 0;
  };

  static Range parse_range(std::string_view text);

  std::vector<Range> ranges_;
};

}  // namespace tilewire::host
