#include "host/http/request_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tilewire::host::http {
namespace {

/// The parser also knows the methods of WebDAV and of other extensions.
constexpr std::array<std::string_view, 9> standard_methods{"GET",    "HEAD",    "POST",    "PUT",  "PATCH",
                                                           "DELETE", "OPTIONS", "CONNECT", "TRACE"};

Refusal unreadable_request(Status status) {
  return {status, "the request is malformed, too long or too slow"};
}

std::size_t request_line_bytes(const MessageParser::Head& head) {
  constexpr std::string_view spaces_and_version = "  HTTP/1.1\r\n";
  return head.method.size() + head.target.size() + spaces_and_version.size();
}

/// Returns the text before the first separator. Removes that text and the separator from `rest`.
std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view taken = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
  return taken;
}

std::string decode_query_part(std::string_view part) {
  std::string text(part);
  std::ranges::replace(text, '+', ' ');
  return percent_decode(text);
}

/// A target may be a whole URL. Its host then counts, and not that of the header (RFC 9112, section 3.2.2).
void remove_scheme_and_host(Request& request) {
  constexpr std::string_view separator = "://";
  std::string& target = request.target;
  if (target.starts_with('/') || target.find(separator) == std::string::npos) return;
  target.erase(0, target.find(separator) + separator.size());
  const std::string host = target.substr(0, target.find_first_of("/?#"));
  target.erase(0, host.size());
  if (!target.starts_with('/')) target.insert(target.begin(), '/');
  for (Header& header : request.headers) {
    if (header.is_named("Host")) header.value = host;
  }
}

/// If a key of the query is repeated, the first value counts.
void parse_target(Request& request) {
  std::string_view target = request.target;
  std::string_view rest = take_until(target, '#');
  request.path = percent_decode(take_until(rest, '?'));
  while (!rest.empty()) {
    std::string_view pair = take_until(rest, '&');
    if (pair.empty()) continue;
    const std::string_view key = take_until(pair, '=');
    request.query.emplace(decode_query_part(key), decode_query_part(pair));
  }
}

}  // namespace

void RequestReader::feed(std::string_view bytes) {
  if (done()) return;
  bytes = bytes.substr(0, max_request_bytes - bytes_read_);
  bytes_read_ += bytes.size();
  const bool had_head = parser_.has_head();
  parser_.feed(bytes);
  if (request_line_bytes(parser_.head()) > max_line_bytes) {
    refusal_ = unreadable_request(uri_too_long);
    return;
  }
  if (parser_.has_head() && !had_head) check_head();
  if (done()) return;
  if (parser_.complete()) {
    request_.body = parser_.take_body();
    complete_ = true;
  } else if (parser_.failed() || bytes_read_ == max_request_bytes) {
    finish();
  }
}

void RequestReader::finish() {
  if (!done()) refusal_ = unreadable_request(bad_request);
}

void RequestReader::check_head() {
  const MessageParser::Head& head = parser_.head();
  if (std::ranges::find(standard_methods, head.method) == standard_methods.end()) {
    refusal_ = unreadable_request(bad_request);
    return;
  }
  request_.method = is_head_request() ? "GET" : head.method;
  request_.headers = head.headers;
  request_.target = head.target;
  request_.is_head = is_head_request();
  request_.is_http_1_0 = head.is_http_1_0;
  request_.has_body = head.content_length > 0;
  remove_scheme_and_host(request_);
  parse_target(request_);

  refusal_ = authorize_(request_);
  if (refusal_) return;
  if (request_.header_count("Transfer-Encoding") > 0 || !request_.header("Content-Encoding").empty()) {
    refusal_ = Refusal{length_required, "send the body as it is, with a Content-Length"};
  } else if (head.content_length > max_body_bytes) {
    refusal_ = Refusal{payload_too_large, fmt::format("the body is over {} bytes", max_body_bytes)};
  } else {
    // The body of a GET has no meaning, so the server does not wait for it.
    complete_ = request_.method == "GET";
  }
}

}  // namespace tilewire::host::http
