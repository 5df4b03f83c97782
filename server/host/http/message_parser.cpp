#include "host/http/message_parser.hpp"

#include <http_parser.h>

#include <utility>

namespace tilewire::host::http {
namespace {

// What a callback returns to the library.
constexpr int keep_parsing = 0;
constexpr int stop_parsing = -1;

MessageParser& owner_of(http_parser* parser) { return *static_cast<MessageParser*>(parser->data); }

}  // namespace

MessageParser::MessageParser(Kind kind) : parser_(std::make_unique<http_parser>()) {
  http_parser_init(parser_.get(), kind == Kind::request ? HTTP_REQUEST : HTTP_RESPONSE);
  parser_->data = this;
}

MessageParser::~MessageParser() = default;

void MessageParser::feed(std::string_view bytes) {
  if (!bytes.empty()) execute(bytes);
}

void MessageParser::finish() {
  // For the library, an empty input means the end of the stream.
  execute("");
  failed_ = !complete_;
}

std::string MessageParser::take_body() { return std::exchange(body_, {}); }

void MessageParser::execute(std::string_view bytes) {
  if (complete_ || failed_) return;
  http_parser_settings callbacks{};
  callbacks.on_url = [](http_parser* parser, const char* part, std::size_t size) {
    return owner_of(parser).on_target({part, size}) ? keep_parsing : stop_parsing;
  };
  callbacks.on_header_field = [](http_parser* parser, const char* part, std::size_t size) {
    return owner_of(parser).on_header_name({part, size}) ? keep_parsing : stop_parsing;
  };
  callbacks.on_header_value = [](http_parser* parser, const char* part, std::size_t size) {
    return owner_of(parser).on_header_value({part, size}) ? keep_parsing : stop_parsing;
  };
  callbacks.on_headers_complete = [](http_parser* parser) {
    return owner_of(parser).on_head_end() ? keep_parsing : stop_parsing;
  };
  callbacks.on_body = [](http_parser* parser, const char* part, std::size_t size) {
    owner_of(parser).body_.append(part, size);
    return keep_parsing;
  };
  callbacks.on_message_complete = [](http_parser* parser) {
    owner_of(parser).complete_ = true;
    return stop_parsing;
  };
  http_parser_execute(parser_.get(), &callbacks, bytes.data(), bytes.size());
  failed_ = !complete_ && parser_->http_errno != HPE_OK;
}

bool MessageParser::on_target(std::string_view part) {
  head_.method = http_method_str(static_cast<http_method>(parser_->method));
  head_.target += part;
  return true;
}

bool MessageParser::on_header_name(std::string_view part) {
  // These are trailers, which follow a chunked body. Nothing reads them.
  if (has_head_) return true;
  // The library lets a space pass. A proxy could read "Transfer-Encoding :" as the start of a body.
  if (part.find(' ') != std::string_view::npos) return false;
  if (!std::exchange(in_header_name_, true)) head_.headers.emplace_back();
  head_.headers.back().name += part;
  return last_header_fits();
}

bool MessageParser::on_header_value(std::string_view part) {
  if (has_head_) return true;
  if (head_.headers.empty() || part.find('\0') != std::string_view::npos) return false;
  in_header_name_ = false;
  head_.headers.back().value += part;
  return last_header_fits();
}

bool MessageParser::last_header_fits() const {
  constexpr std::string_view punctuation = ": \r\n";
  const Header& last = head_.headers.back();
  return head_.headers.size() <= max_header_count &&
         last.name.size() + last.value.size() + punctuation.size() <= max_line_bytes;
}

bool MessageParser::on_head_end() {
  for (Header& header : head_.headers) header.value.erase(header.value.find_last_not_of(" \t") + 1);
  head_.status = static_cast<int>(parser_->status_code);
  if ((parser_->flags & F_CONTENTLENGTH) != 0) head_.content_length = parser_->content_length;
  head_.is_http_1_0 = parser_->http_minor == 0;
  has_head_ = parser_->http_major == 1;
  return has_head_;
}

}  // namespace tilewire::host::http
