// HTTP requests and responses, and how they are written as bytes.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tilewire::host::http {

enum Status : int {
  switching_protocols = 101,
  ok = 200,
  created = 201,
  accepted = 202,
  partial_content = 206,
  moved_permanently = 301,
  not_modified = 304,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  conflict = 409,
  length_required = 411,
  precondition_failed = 412,
  payload_too_large = 413,
  uri_too_long = 414,
  range_not_satisfiable = 416,
  upgrade_required = 426,
  too_many_requests = 429,
  headers_too_large = 431,
  internal_error = 500,
  unavailable = 503,
};

struct Header {
  std::string name{};
  std::string value{};

  /// The case does not matter.
  bool is_named(std::string_view other) const;
};

/// Returns the first value of this header that is not empty, or "". The case of the name does not matter.
std::string_view header_value(const std::vector<Header>& headers, std::string_view name);

struct Request {
  std::string method = "GET";
  /// The server has decoded the percent escapes in the path and the query. The client sends the path as it
  /// is.
  std::string path{};
  std::string body{};
  std::map<std::string, std::string> query{};
  std::vector<Header> headers{};
  // Only the server sets the rest.
  /// The path and the query, as they were sent, but without a scheme and a host.
  std::string target{};
  /// A HEAD request has the method GET, and this flag.
  bool is_head = false;
  bool is_http_1_0 = false;
  /// The headers announce a body, which may not have been read.
  bool has_body = false;

  std::string_view header(std::string_view name) const { return header_value(headers, name); }
  /// How many lines have this name, even with an empty value.
  std::size_t header_count(std::string_view name) const;
  /// Returns the items between the commas of a header, from all of its lines, without the spaces around them.
  std::vector<std::string_view> header_list(std::string_view name) const;
  /// Whether a header's list has this item. The case does not matter.
  bool has_token(std::string_view name, std::string_view token) const;
};

struct Response {
  int status = ok;
  std::string body{};
  std::string content_type = "application/json";

  /// Makes a response with the body `{"error": why}`.
  static Response error(Status status, std::string_view why);
};

/// Sends the response to a request. Call it once, on the I/O thread.
using Responder = std::function<void(const Response&)>;

/// Replaces each `%XX` with its byte. A percent sign without two hexadecimal digits stays as it is.
std::string percent_decode(std::string_view text);

/// Writes a request with a JSON body or with none. It asks the server to close the connection afterwards.
std::string serialize(const Request& request, std::string_view host);
/// Writes the status line and the headers of a response. They say that the connection closes afterwards.
std::string serialize_head(const Response& response);

}  // namespace tilewire::host::http
