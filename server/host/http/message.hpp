// HTTP requests and responses, and how they are written as bytes.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tilewire::host::http {

enum Status : int {
  ok = 200,
  created = 201,
  accepted = 202,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  conflict = 409,
  length_required = 411,
  payload_too_large = 413,
  uri_too_long = 414,
  internal_error = 500,
  unavailable = 503,
};

struct Header {
  std::string name{};
  std::string value{};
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

  std::string_view header(std::string_view name) const { return header_value(headers, name); }
};

struct Response {
  int status = ok;
  std::string body{};
  std::string content_type = "application/json";

  /// Makes a response with the body `{"error": why}`.
  static Response error(Status status, std::string_view why);
};

/// Replaces each `%XX` with its byte. A percent sign without two hexadecimal digits stays as it is.
std::string percent_decode(std::string_view text);

/// Writes a request with a JSON body or with none. It asks the server to close the connection afterwards.
std::string serialize(const Request& request, std::string_view host);
/// Writes the status line and the headers of a response. They say that the connection closes afterwards.
std::string serialize_head(const Response& response);

}  // namespace tilewire::host::http
