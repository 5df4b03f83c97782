#include "net/address.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "tilewire/types.hpp"

namespace tilewire::net {

HostPort HostPort::parse(std::string_view text, std::uint16_t fallback_port) {
  const auto malformed = [&] {
    return Error(fmt::format("\"{}\" is not HOST:PORT, as in localhost:7777 or [::1]:7777", text));
  };
  std::string_view host = text;
  std::string_view rest;
  if (text.starts_with('[')) {
    const std::size_t close = text.find(']');
    if (close == std::string_view::npos) throw malformed();
    host = text.substr(1, close - 1);
    rest = text.substr(close + 1);
  } else if (std::ranges::count(text, ':') == 1) {
    host = text.substr(0, text.find(':'));
    rest = text.substr(host.size());
  }
  HostPort address{std::string(host), fallback_port};
  if (rest.empty()) return address;
  const auto [end, failure] = std::from_chars(rest.data() + 1, rest.data() + rest.size(), address.port);
  if (rest.front() != ':' || failure != std::errc{} || end != rest.data() + rest.size()) throw malformed();
  return address;
}

std::string HostPort::text() const {
  return host.find(':') != std::string::npos ? fmt::format("[{}]:{}", host, port)
                                             : fmt::format("{}:{}", host, port);
}

}  // namespace tilewire::net
