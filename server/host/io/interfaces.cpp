#include "host/io/interfaces.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include <array>
#include <memory>

namespace tilewire::host {

std::string numeric_host(const sockaddr& address) {
  std::array<char, NI_MAXHOST> host{};
  const socklen_t size = address.sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6);
  getnameinfo(&address, size, host.data(), host.size(), nullptr, 0, NI_NUMERICHOST);
  return host.data();
}

bool is_loopback_host(const std::string& host) {
  in_addr address{};
  return host == "localhost" || host == "::1" ||
         (inet_pton(AF_INET, host.c_str(), &address) == 1 && ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET);
}

std::vector<std::string> machine_hosts(bool with_ipv6) {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  std::vector<std::string> hosts;
  for (const int family : {AF_INET, AF_INET6}) {
    if (family == AF_INET6 && !with_ipv6) break;
    for (const ifaddrs* each = first; each != nullptr && hosts.size() < max_machine_hosts;
         each = each->ifa_next) {
      if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != family || (each->ifa_flags & IFF_UP) == 0)
        continue;
      std::string host = numeric_host(*each->ifa_addr);
      const bool is_link_local = host.starts_with("169.254.") || host.starts_with("fe80:");
      if (!is_loopback_host(host) && !is_link_local) hosts.push_back(std::move(host));
    }
  }
  return hosts;
}

}  // namespace tilewire::host
