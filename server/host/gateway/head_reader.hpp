// Reads the head of one request on the game's port, and leaves the bytes after it, which are the next request
// or the first messages of a WebSocket. It does no I/O.
#pragma once

#include "host/http/request_reader.hpp"
#include "host/web/response.hpp"

namespace tilewire::host {

class HeadReader {
 public:
  static constexpr std::size_t max_head_bytes = 32768;

  HeadReader();

  /// Returns how many of the bytes it has used. That is all of them, unless it is now done.
  std::size_t feed(std::string_view bytes);
  bool started() const { return reader_.started(); }
  bool done() const { return reader_.done() || bytes_read_ == max_head_bytes; }
  /// Once it is done, this is the response to a request that is malformed, or is not a GET or a HEAD.
  std::optional<web::Response> refusal() const;
  const http::Request& request() const { return reader_.request(); }

 private:
  bool has_bare_carriage_return(std::string_view part);

  http::RequestReader reader_;
  std::size_t bytes_read_ = 0;
  char last_byte_ = 0;
};

}  // namespace tilewire::host
