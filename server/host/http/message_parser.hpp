// Parses one HTTP/1 request or response from bytes that arrive in pieces. It does no I/O. The library
// http-parser does the parsing, and this class collects the parts.
#pragma once

#include <cstdint>
#include <memory>

#include "host/http/message.hpp"

struct http_parser;  // NOLINT(readability-identifier-naming): it is the library's name

namespace tilewire::host::http {

/// The longest header line or request line, with its line ending.
inline constexpr std::size_t max_line_bytes = 8192;
inline constexpr std::size_t max_header_count = 256;

class MessageParser {
 public:
  enum class Kind : std::uint8_t { request, response };

  /// The first line and the headers.
  struct Head {
    std::string method{};  ///< Only in a request.
    std::string target{};  ///< Only in a request: the path and the query, as they were sent.
    int status = 0;        ///< Only in a response.
    std::vector<Header> headers{};
    /// It is 0 if there is no such header.
    std::uint64_t content_length = 0;
    bool is_http_1_0 = false;
  };

  explicit MessageParser(Kind kind);
  ~MessageParser();
  MessageParser(const MessageParser&) = delete;
  MessageParser& operator=(const MessageParser&) = delete;

  /// Bytes after the end of the message, or after a failure, are ignored. The caller must limit the body,
  /// either by what it feeds or by calling `take_body`.
  void feed(std::string_view bytes);
  /// Says that no more bytes will come. After this the message is either complete or has failed.
  void finish();

  bool has_head() const { return has_head_; }
  bool complete() const { return complete_; }
  /// The message is malformed or cut off, or is over a limit.
  bool failed() const { return failed_; }
  /// Until `has_head` is true, this has only the parts that have arrived.
  const Head& head() const { return head_; }
  /// Returns the part of the body that has arrived since the last call. Chunks are already joined.
  std::string take_body();

 private:
  void execute(std::string_view bytes);
  // The library's callbacks. Each returns false to refuse the message.
  bool on_target(std::string_view part);
  bool on_header_name(std::string_view part);
  bool on_header_value(std::string_view part);
  bool on_head_end();
  bool last_header_fits() const;

  std::unique_ptr<http_parser> parser_;
  Head head_;
  std::string body_;
  bool in_header_name_ = false;
  bool has_head_ = false;
  bool complete_ = false;
  bool failed_ = false;
};

}  // namespace tilewire::host::http
