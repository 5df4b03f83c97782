#include "net/address.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/parse_integer.hpp"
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
  if (rest.empty()) return {std::string(host), fallback_port};
  const auto port = parse_integer<std::uint16_t>(rest.substr(1));
  if (rest.front() != ':' || !port) throw malformed();
  return {std::string(host), *port};
}

std::string HostPort::text() const {
  return host.find(':') != std::string::npos ? fmt::format("[{}]:{}", host, port)
                                             : fmt::format("{}:{}", host, port);
}

}  // namespace tilewire::net
