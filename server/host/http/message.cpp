#include "host/http/message.hpp"

#include <fmt/core.h>
#include <http_parser.h>
#include <strings.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "host/telemetry/json.hpp"

namespace tilewire::host::http {

std::string_view header_value(const std::vector<Header>& headers, std::string_view name) {
  for (const Header& header : headers) {
    if (!header.value.empty() && header.name.size() == name.size() &&
        strncasecmp(header.name.data(), name.data(), name.size()) == 0)
      return header.value;
  }
  return {};
}

Response Response::error(Status status, std::string_view why) {
  return {status, json_text({{"error", why}}) + "\n"};
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool escape = text.size() >= 3 && text.front() == '%' &&
                        std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
    decoded += escape ? static_cast<char>(byte) : text.front();
    text.remove_prefix(escape ? 3 : 1);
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
