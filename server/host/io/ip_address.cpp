#include "host/io/ip_address.hpp"

#include <arpa/inet.h>

#include <algorithm>

namespace tilewire::host {
namespace {

constexpr IpAddress ipv6_loopback{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};

}  // namespace

std::optional<IpAddress> IpAddress::parse(std::string_view text) {
  const std::string terminated(text);
  IpAddress address = mapped_ipv4_network;
  if (inet_pton(AF_INET, terminated.c_str(), address.bytes.data() + v4_offset) == 1) return address;
  if (inet_pton(AF_INET6, terminated.c_str(), address.bytes.data()) == 1) return address;
  return std::nullopt;
}

bool IpAddress::is_v4() const { return prefix(8 * v4_offset) == mapped_ipv4_network; }

bool IpAddress::is_loopback() const {
  return is_v4() ? bytes[v4_offset] == IN_LOOPBACKNET : *this == ipv6_loopback;
}

std::string IpAddress::text() const {
  std::array<char, INET6_ADDRSTRLEN> buffer{};
  return is_v4() ? inet_ntop(AF_INET, bytes.data() + v4_offset, buffer.data(), buffer.size())
                 : inet_ntop(AF_INET6, bytes.data(), buffer.data(), buffer.size());
}

IpAddress IpAddress::prefix(std::size_t bits) const {
  IpAddress result = *this;
  for (std::uint8_t& byte : result.bytes) {
    const std::size_t kept = std::min<std::size_t>(bits, 8);
    byte &= static_cast<std::uint8_t>(0xFF00 >> kept);
    bits -= kept;
  }
  return result;
}

}  // namespace tilewire::host
