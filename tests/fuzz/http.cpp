// HTTP requests, as the admin port reads them, and HTTP responses, as the Agones client reads them.
#include "fuzz/target.hpp"
#include "host/http/request_reader.hpp"

namespace tilewire::test::fuzz {
namespace {

namespace http = host::http;

void run_http(const std::string& input) {
  // The parser keeps state between the pieces of a message, so the input is fed in pieces of several sizes.
  for (const std::size_t piece : {std::size_t{1}, std::size_t{7}, input.size()}) {
    http::RequestReader reader([](const http::Request& /*request*/) { return std::nullopt; });
    http::MessageParser response(http::MessageParser::Kind::response);
    for (std::size_t at = 0; at < input.size(); at += piece) {
      reader.feed(input.substr(at, piece));
      response.feed(input.substr(at, piece));
    }
    reader.finish();
    response.finish();
    if (reader.request().body.size() > http::max_body_bytes ||
        reader.request().headers.size() > http::max_header_count)
      throw std::logic_error("a request has passed a limit");
    if (piece == input.size() && reader.refusal() && !response.complete()) throw Error(reader.refusal()->why);
  }
}

Inputs http_seeds() {
  return {"GET /v1/results?match=a%2Db+c&after=1#x HTTP/1.1\r\nHost: localhost\r\nOrigin:\r\n\r\n",
          "HEAD /healthz HTTP/1.0\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n",
          "POST /v1/matches HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n{}",
          "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n3\r\n{}\n\r\n0\r\nA: b\r\n\r\n"};
}

}  // namespace

Target http_target() { return {"http", run_http, http_seeds}; }

}  // namespace tilewire::test::fuzz
