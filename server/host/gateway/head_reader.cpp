#include "host/gateway/head_reader.hpp"

#include <algorithm>
#include <utility>

namespace tilewire::host {
namespace {

std::optional<http::Refusal> check_request(const http::Request& request) {
  if (request.method != "GET")
    return http::Refusal{http::method_not_allowed, "This server answers only GET and HEAD."};
  if (!request.path.starts_with('/')) return http::Refusal{http::bad_request, "The path must begin with /."};
  const std::size_t hosts = request.header_count("Host");
  if (hosts > 1 || (hosts == 0 && !request.is_http_1_0))
    return http::Refusal{http::bad_request, "The request must have one Host header."};
  return std::nullopt;
}

}  // namespace

HeadReader::HeadReader() : reader_(check_request) {}

std::size_t HeadReader::feed(std::string_view bytes) {
  // A head ends with a line, so feeding one line at a time stops exactly at its end.
  std::size_t used = 0;
  while (used < bytes.size() && !done()) {
    const std::size_t line_end = std::min(bytes.find('\n', used), bytes.size() - 1) + 1;
    const std::size_t count = std::min(line_end - used, max_head_bytes - bytes_read_);
    const std::string_view part = bytes.substr(used, count);
    has_bare_carriage_return(part) ? reader_.finish() : reader_.feed(part);
    used += count;
    bytes_read_ += count;
  }
  return used;
}

/// The parser takes any byte after a carriage return for the end of the head, where a proxy would not.
bool HeadReader::has_bare_carriage_return(std::string_view part) {
  return std::ranges::any_of(
      part, [this](char byte) { return std::exchange(last_byte_, byte) == '\r' && byte != '\n'; });
}

std::optional<web::Response> HeadReader::refusal() const {
  if (!reader_.done())
    return web::Response::text(http::headers_too_large, "The request's headers are too long.");
  const std::optional<http::Refusal>& refusal = reader_.refusal();
  if (!refusal) return std::nullopt;
  web::Response response = web::Response::text(refusal->status, refusal->why);
  if (refusal->status == http::method_not_allowed) response.headers.push_back({"Allow", "GET, HEAD"});
  return response;
}

}  // namespace tilewire::host
