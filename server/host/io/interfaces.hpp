// The addresses of this machine.
#pragma once

#include <string>
#include <string_view>
#include <vector>

struct sockaddr;  // NOLINT(readability-identifier-naming): it is the system's name

namespace tilewire::host {

inline constexpr std::size_t max_machine_hosts = 8;

std::string numeric_host(const sockaddr& address);
/// It is true for "localhost", "::1" and 127.0.0.0/8, and for no other name.
bool is_loopback_host(const std::string& host);
inline bool is_wildcard_host(std::string_view host) { return host == "0.0.0.0" || host == "::"; }

/// The numeric addresses of the interfaces that are up, apart from loopback and link-local ones. IPv4 comes
/// first.
std::vector<std::string> machine_hosts(bool with_ipv6);

}  // namespace tilewire::host
