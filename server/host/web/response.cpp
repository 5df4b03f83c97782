#include "host/web/response.hpp"

#include <fmt/chrono.h>
#include <http_parser.h>

#include <algorithm>

#include "host/io/clock.hpp"

namespace tilewire::host::web {

Body Body::part(std::uint64_t offset, std::uint64_t size) const {
  Body result = *this;
  result.offset_ += offset;
  result.size_ = size;
  return result;
}

bool Body::take(std::size_t most, std::string& out) {
  const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(most, size_));
  if (bytes_) out.append(*bytes_, static_cast<std::size_t>(offset_), count);
  if (file_ && !file_->read(offset_, count, out)) return false;
  offset_ += count;
  size_ -= count;
  return true;
}

Response Response::text(http::Status status, std::string_view line) {
  return {status,
          {{"Content-Type", "text/plain; charset=utf-8"}, {"Cache-Control", "no-store"}},
          Body(std::string(line) + "\n")};
}

std::string serialize_head(const Response& response, bool keep_alive) {
  std::string head = fmt::format("HTTP/1.1 {} {}\r\n", response.status,
                                 http_status_str(static_cast<http_status>(response.status)));
  for (const http::Header& header : response.headers)
    head += fmt::format("{}: {}\r\n", header.name, header.value);
  if (response.status == http::switching_protocols) return head + "\r\n";
  if (response.status != http::not_modified)
    head += fmt::format("Content-Length: {}\r\n", response.body.size());
  if (!keep_alive) head += "Connection: close\r\n";
  return head + fmt::format("Date: {:%a, %d %b %Y %H:%M:%S} GMT\r\nX-Content-Type-Options: nosniff\r\n\r\n",
                            fmt::gmtime(static_cast<std::time_t>(seconds_since_1970())));
}

}  // namespace tilewire::host::web
