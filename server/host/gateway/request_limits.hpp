// Limits how many HTTP requests each address may make. It has no sockets and no clock.
#pragma once

#include <map>
#include <string>

#include "net/channel/rate_limit.hpp"

namespace tilewire::host {

class RequestLimits {
 public:
  static constexpr double requests_per_second = 2000;

  /// Returns false if the request is over the limit. An empty `address` has no limit.
  bool take(const std::string& address, net::Time now) {
    if (address.empty()) return true;
    Entry& entry = entries_.try_emplace(address, Entry{{requests_per_second, now}}).first->second;
    entry.last_request = now;
    return entry.requests.take(now);
  }

  /// Forgets the addresses that have been quiet for long enough to have their whole allowance again.
  void poll(net::Time now) {
    std::erase_if(entries_, [&](const auto& entry) {
      return now - entry.second.last_request > std::chrono::seconds(1);
    });
  }

 private:
  struct Entry {
    net::RateLimit requests;
    net::Time last_request{};
  };

  std::map<std::string, Entry> entries_;
};

}  // namespace tilewire::host
