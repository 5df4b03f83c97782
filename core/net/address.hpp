// Parses and prints network addresses in the form that people type.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tilewire::net {

inline constexpr std::uint16_t default_port = 7777;

struct HostPort {
  std::string host{};
  std::uint16_t port = 0;

  /// Reads "host", "host:port", "[v6]:port" or ":port". Throws an `Error` for any other form.
  static HostPort parse(std::string_view text, std::uint16_t fallback_port = default_port);
  std::string text() const;
};

}  // namespace tilewire::net
