// Reads one request for the server, and refuses it if it is malformed, too large or not allowed. It does no
// I/O.
#pragma once

#include <functional>
#include <optional>

#include "host/http/message_parser.hpp"

namespace tilewire::host::http {

inline constexpr std::size_t max_body_bytes = 65536;
/// The first line, the headers and the body together.
inline constexpr std::size_t max_request_bytes = 16384 + max_body_bytes;

/// Why a request is not served. Each port writes it in its own format.
struct Refusal {
  Status status = bad_request;
  std::string why{};
};

/// Sees a request before its body is read.
using Authorizer = std::function<std::optional<Refusal>(const Request&)>;

class RequestReader {
 public:
  explicit RequestReader(Authorizer authorize) : authorize_(std::move(authorize)) {}

  /// Does nothing once the reader is done.
  void feed(std::string_view bytes);
  /// Says that no more bytes will come. A request that is not complete is refused.
  void finish();

  /// Either the request is complete, or there is a refusal.
  bool done() const { return complete_ || refusal_.has_value(); }
  const std::optional<Refusal>& refusal() const { return refusal_; }
  /// A HEAD request appears here as a GET.
  const Request& request() const { return request_; }

  /// At least one byte has arrived.
  bool started() const { return bytes_read_ > 0; }
  /// The client has sent `Expect: 100-continue`, which has no meaning in HTTP/1.0.
  bool expects_continue() const {
    return !request_.is_http_1_0 && request_.has_token("Expect", "100-continue");
  }
  /// The response to a HEAD request has no body.
  bool is_head_request() const { return parser_.head().method == "HEAD"; }

 private:
  void check_head();

  Authorizer authorize_;
  MessageParser parser_{MessageParser::Kind::request};
  Request request_;
  std::optional<Refusal> refusal_;
  std::size_t bytes_read_ = 0;
  bool complete_ = false;
};

}  // namespace tilewire::host::http
