#include "host/gateway/client_address.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/parse_integer.hpp"
#include "tilewire/types.hpp"

namespace tilewire::host {
namespace {

constexpr std::size_t ipv6_bits = 128;
constexpr std::size_t ipv4_bits = 32;

std::string key_of_address(const IpAddress& address) {
  return address.is_v4() ? address.text() : address.prefix(64).text() + "/64";
}

/// Some proxies add the client's port, as in "192.0.2.1:4711" or "[2001:db8::1]:4711".
std::optional<IpAddress> parse_forwarded_entry(std::string_view entry) {
  if (entry.starts_with('[')) return IpAddress::parse(entry.substr(1, entry.find(']') - 1));
  return IpAddress::parse(std::ranges::count(entry, ':') == 1 ? entry.substr(0, entry.find(':')) : entry);
}

}  // namespace

TrustedProxies::TrustedProxies(const std::vector<std::string>& entries) {
  for (const std::string& entry : entries) ranges_.push_back(parse_range(entry));
}

TrustedProxies::Range TrustedProxies::parse_range(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::optional<IpAddress> address = IpAddress::parse(text.substr(0, slash));
  const std::size_t most_bits = text.find(':') == std::string_view::npos ? ipv4_bits : ipv6_bits;
  const std::optional<std::size_t> given_bits =
      slash == std::string_view::npos ? most_bits : parse_integer<std::size_t>(text.substr(slash + 1));
  if (!address || !given_bits || *given_bits > most_bits) {
    throw Error(
        fmt::format("--trusted-proxy {}: give a numeric address such as 127.0.0.1, or a range such as "
                    "10.0.0.0/8",
                    text));
  }
  const std::size_t bits = *given_bits + ipv6_bits - most_bits;
  return {address->prefix(bits), bits};
}

bool TrustedProxies::contains(const IpAddress& address) const {
  return std::ranges::any_of(ranges_,
                             [&](const Range& range) { return address.prefix(range.bits) == range.network; });
}

std::string TrustedProxies::limit_key(const IpAddress& peer,
                                      const std::vector<std::string_view>& forwarded_for) const {
  if (!contains(peer)) return peer.is_loopback() ? "" : key_of_address(peer);
  if (forwarded_for.empty()) return {};
  // Each proxy adds the address that it saw on the right. What is left of the first address that is not a
  // trusted proxy came from the client, and may be false. No forwarded address is exempt, not even loopback.
  IpAddress client = peer;
  for (auto entry = forwarded_for.rbegin(); entry != forwarded_for.rend() && contains(client); ++entry) {
    const std::optional<IpAddress> address = parse_forwarded_entry(*entry);
    if (!address) break;
    client = *address;
  }
  return key_of_address(client);
}

}  // namespace tilewire::host
