// A numeric IP address of either version, as a plain value.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tilewire::host {

/// An IPv6 address, or an IPv4 address that is mapped into IPv6.
struct IpAddress {
  /// Where an IPv4 address begins, in the bytes of a mapped one.
  static constexpr std::size_t v4_offset = 12;

  std::array<std::uint8_t, 16> bytes{};

  /// Reads a numeric address of either version.
  static std::optional<IpAddress> parse(std::string_view text);
  bool is_v4() const;
  bool is_loopback() const;
  std::string text() const;
  /// Returns the address with all bits after the first `bits` cleared.
  IpAddress prefix(std::size_t bits) const;
  friend bool operator==(const IpAddress&, const IpAddress&) = default;
};

/// Every mapped IPv4 address begins like this one, which is 0.0.0.0.
inline constexpr IpAddress mapped_ipv4_network{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF}};

}  // namespace tilewire::host
