#include "host/gateway/head_reader.hpp"

#include <algorithm>

namespace tilewire::host {

HeadReader::HeadReader()
    : reader_([](const http::Request& request) -> std::optional<http::Response> {
        if (request.method != "GET") return http::Response{http::method_not_allowed};
        if (!request.path.starts_with('/')) return http::Response{http::bad_request};
        return std::nullopt;
      }) {}

std::size_t HeadReader::feed(std::string_view bytes) {
  // A head ends with a line, so feeding one line at a time stops exactly at its end.
  std::size_t used = 0;
  while (used < bytes.size() && !done()) {
    const std::size_t line_end = std::min(bytes.find('\n', used), bytes.size() - 1) + 1;
    const std::size_t count = std::min(line_end - used, max_head_bytes - bytes_read_);
    reader_.feed(bytes.substr(used, count));
    used += count;
    bytes_read_ += count;
  }
  return used;
}

std::optional<web::Response> HeadReader::refusal() const {
  if (!reader_.done())
    return web::Response::text(http::headers_too_large, "The request's headers are too long.");
  if (!reader_.refusal()) return std::nullopt;
  const auto status = static_cast<http::Status>(reader_.refusal()->status);
  if (status != http::method_not_allowed)
    return web::Response::text(status, "The request is malformed or too long.");
  web::Response response = web::Response::text(status, "This server answers only GET and HEAD.");
  response.headers.push_back({"Allow", "GET, HEAD"});
  return response;
}

}  // namespace tilewire::host
