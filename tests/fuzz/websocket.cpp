// A request to the game's port, and the WebSocket frames that follow it if it is an upgrade.
#include "host/gateway/websocket.hpp"

#include "fuzz/target.hpp"
#include "host/gateway/client_address.hpp"
#include "host/gateway/head_reader.hpp"
#include "host/web/static_files.hpp"
#include "support/web_client.hpp"

namespace tilewire::test::fuzz {
namespace {

/// Returns everything that the server would see or send.
std::string read_websocket(std::string_view bytes, std::size_t piece) {
  host::WebSocketFraming framing;
  std::string frames;
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    framing.feed(bytes.substr(at, piece));
    while (const auto frame = framing.next()) {
      if (frame->size() > net::max_client_frame_bytes) throw std::logic_error("a frame has passed the limit");
      framing.append_header(frames, frame->size());
      frames += *frame;
    }
  }
  return frames + framing.take_replies() + framing.closing_bytes();
}

void ask_for_file(const host::http::Request& request) {
  static const Scratch scratch;
  [[maybe_unused]] static const Inputs files{scratch.write("secret", "secret"),
                                             scratch.write("site/.a", "secret"),
                                             scratch.write("site/a/index.html", "0123456789")};
  host::web::Response response = host::web::StaticFiles().respond(scratch.path("site"), request);
  std::string body;
  if (!response.body.take(SIZE_MAX, body) || body == "secret")
    throw std::logic_error("the wrong bytes were sent");
  for (const host::http::Header& header : response.headers) {
    if (header.value.find_first_of("\r\n") != std::string::npos)
      throw std::logic_error("a header has two lines");
  }
}

void run_websocket(const std::string& input) {
  host::HeadReader reader;
  const std::string_view rest = std::string_view(input).substr(reader.feed(input));
  if (!reader.done() || reader.refusal()) throw Error("the request is refused");
  const host::http::Request& request = reader.request();
  const std::vector<std::string_view> forwarded_for = request.header_list("X-Forwarded-For");
  if (host::TrustedProxies({"::/64"}).limit_key({}, forwarded_for).empty() != forwarded_for.empty())
    throw std::logic_error("a forwarded address has no limit");
  if (!host::asks_for_websocket(request)) {
    ask_for_file(request);
    return;
  }
  if (host::answer_websocket_upgrade(request).status != host::http::switching_protocols)
    throw Error("the upgrade is refused");
  const std::string whole = read_websocket(rest, input.size());
  if (read_websocket(rest, 1) != whole || read_websocket(rest, 7) != whole)
    throw std::logic_error("the frames depend on how the bytes were split");
}

Inputs websocket_seeds() {
  const std::string upgrade = request_head("GET /", upgrade_headers());
  return {upgrade + binary_message("hello") + binary_message("") + binary_message(std::string(200, 'x')),
          upgrade + fragment(binary_opcode, "a") + fragment(last_fragment | ping_opcode, "b") +
              fragment(last_fragment, "c") + fragment(last_fragment | close_opcode, "\x03\xE8gone"),
          request_head("GET /a?b", {"X-Forwarded-For: [::1]:80, 192.0.2.1:80, ::2"}),
          request_head("GET /a/", {"Accept-Encoding: gzip;q=0.5, *", "If-None-Match: W/\"a\""}),
          request_head("HEAD /a/index%2Ehtml", {"Range: bytes=2-5"})};
}

}  // namespace

Target websocket_target() { return {"websocket", run_websocket, websocket_seeds}; }

}  // namespace tilewire::test::fuzz
