#include "host/webrtc/candidates.hpp"

#include <fmt/core.h>
#include <netdb.h>

#include <algorithm>
#include <memory>

#include "tilewire/types.hpp"

namespace tilewire::host::webrtc {
namespace {

void add_once(std::vector<std::string>& list, const net::HostPort& address) {
  if (std::ranges::find(list, address.text()) == list.end()) list.push_back(address.text());
}

std::vector<net::HostPort> resolve_public_address(const std::string& text, std::uint16_t server_port) {
  const auto mistake = [&](std::string_view why) {
    return Error(fmt::format("--public-address \"{}\": {}", text, why));
  };
  net::HostPort address;
  try {
    address = net::HostPort::parse(text, server_port);
  } catch (const Error&) {
    throw mistake("it must be HOST or HOST:PORT, as in 203.0.113.7 or [2001:db8::7]:7777");
  }
  if (address.host.empty() || is_wildcard_host(address.host) || address.port == 0)
    throw mistake("it must be the host and the port that players reach this server at");

  addrinfo hints{};
  hints.ai_socktype = SOCK_DGRAM;
  addrinfo* first = nullptr;
  if (const int failure = getaddrinfo(address.host.c_str(), nullptr, &hints, &first); failure != 0)
    throw mistake(fmt::format("the name cannot be resolved: {}", gai_strerror(failure)));
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(first, freeaddrinfo);
  std::vector<net::HostPort> found;
  for (const addrinfo* each = first; each != nullptr && found.size() < Candidates::max_addresses_of_a_name;
       each = each->ai_next)
    found.push_back({numeric_host(*each->ai_addr), address.port});
  return found;
}

}  // namespace

Candidates::Candidates(net::HostPort listening, const std::vector<std::string>& public_addresses)
    : listening_(std::move(listening)) {
  if (public_addresses.size() > max_public_addresses)
    throw Error(fmt::format("--public-address can be given at most {} times", max_public_addresses));
  for (const std::string& text : public_addresses) {
    for (const net::HostPort& address : resolve_public_address(text, listening_.port))
      add_once(public_, address);
  }
}

std::vector<std::string> Candidates::for_client(const std::string& local_host) const {
  std::vector<std::string> addresses = public_;
  if (!is_loopback_host(local_host)) {
    // An IPv6 address with a zone, such as "%eth0", means nothing on another machine.
    if (!local_host.empty() && local_host.find('%') == std::string::npos)
      add_once(addresses, {local_host, listening_.port});
  } else if (is_wildcard_host(listening_.host)) {
    // Firefox does not take a loopback address as a candidate.
    for (const std::string& host : machine_hosts(listening_.host == "::"))
      add_once(addresses, {host, listening_.port});
  }
  return addresses;
}

}  // namespace tilewire::host::webrtc
