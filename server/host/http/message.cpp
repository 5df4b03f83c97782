#include "host/http/message.hpp"

#include <fmt/core.h>
#include <http_parser.h>
#include <strings.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/parse_integer.hpp"
#include "host/telemetry/json.hpp"

namespace tilewire::host::http {
namespace {

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return a.size() == b.size() && strncasecmp(a.data(), b.data(), a.size()) == 0;
}

}  // namespace

bool Header::is_named(std::string_view other) const { return equal_ignoring_case(name, other); }

std::string_view header_value(const std::vector<Header>& headers, std::string_view name) {
  for (const Header& header : headers) {
    if (!header.value.empty() && header.is_named(name)) return header.value;
  }
  return {};
}

std::size_t Request::header_count(std::string_view name) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(headers, [&](const Header& line) { return line.is_named(name); }));
}

std::vector<std::string_view> Request::header_list(std::string_view name) const {
  std::vector<std::string_view> items;
  for (const Header& line : headers) {
    if (!line.is_named(name)) continue;
    const std::string_view value = line.value;
    for (std::size_t at = 0; (at = value.find_first_not_of(", \t", at)) != std::string_view::npos;) {
      const std::string_view item = value.substr(at, value.find(',', at) - at);
      items.push_back(item.substr(0, item.find_last_not_of(" \t") + 1));
      at += item.size();
    }
  }
  return items;
}

bool Request::has_token(std::string_view name, std::string_view token) const {
  return std::ranges::any_of(header_list(name),
                             [&](std::string_view item) { return equal_ignoring_case(item, token); });
}

Response Response::error(Status status, std::string_view why) {
  return {status, json_text({{"error", why}}) + "\n"};
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    const bool may_be_escape = text.size() >= 3 && text.front() == '%';
    const auto byte = may_be_escape ? parse_integer<unsigned char>(text.substr(1, 2), 16) : std::nullopt;
    decoded += byte ? static_cast<char>(*byte) : text.front();
    text.remove_prefix(byte ? 3 : 1);
  }
  return decoded;
}

std::string serialize(const Request& request, std::string_view host) {
  std::string bytes =
      fmt::format("{} {} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n", request.method, request.path, host);
  if (!request.body.empty())
    bytes += fmt::format("Content-Length: {}\r\nContent-Type: application/json\r\n", request.body.size());
  return bytes + "\r\n" + request.body;
}

std::string serialize_head(const Response& response) {
  return fmt::format(
      "HTTP/1.1 {} {}\r\nConnection: close\r\nContent-Length: {}\r\nContent-Type: {}\r\n{}\r\n",
      response.status, http_status_str(static_cast<http_status>(response.status)), response.body.size(),
      response.content_type, response.status == unauthorized ? "WWW-Authenticate: Bearer\r\n" : "");
}

}  // namespace tilewire::host::http
