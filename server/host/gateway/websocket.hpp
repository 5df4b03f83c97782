// The server's side of the WebSocket protocol, RFC 6455: the answer to the upgrade, and the messages after
// it. Each binary message is one frame of Tilewire's protocol. It does no I/O.
#pragma once

#include "host/gateway/framing.hpp"
#include "host/web/response.hpp"

struct wslay_event_context;  // NOLINT(readability-identifier-naming): it is the library's name

namespace tilewire::host {

bool asks_for_websocket(const http::Request& request);
/// Returns a response with the status 101, or a refusal. It agrees to no subprotocol and no extension.
web::Response answer_websocket_upgrade(const http::Request& request);

/// The library wslay checks and unmasks the client's fragments, joins them, and answers pings. A ping or a
/// pong is reported as an empty frame, which is a heartbeat, so that the limit on the rate of frames counts
/// it.
class WebSocketFraming final : public Framing {
 public:
  /// In one message. Without this limit, empty fragments could be sent for ever.
  static constexpr std::size_t max_fragments = 1024;

  WebSocketFraming();
  ~WebSocketFraming() override;
  WebSocketFraming(const WebSocketFraming&) = delete;
  WebSocketFraming& operator=(const WebSocketFraming&) = delete;

  void feed(std::string_view bytes) override;
  std::optional<std::string_view> next() override;
  State state() const override { return state_; }
  void append_header(std::string& out, std::size_t frame_bytes) const override;
  std::string take_replies() override;
  std::string closing_bytes() const override;

 private:
  bool offer_fragment();
  void on_message(std::uint8_t opcode, std::string_view payload, std::uint16_t close_code);

  wslay_event_context* context_ = nullptr;
  State state_ = State::open;
  std::string input_;
  std::size_t consumed_ = 0;
  /// The part of the input that wslay may read now.
  std::string_view offered_;
  /// The fragments of the message that is arriving, and their bytes.
  std::size_t fragments_ = 0;
  std::size_t fragment_bytes_ = 0;
  std::string message_;
  bool has_message_ = false;
  std::string replies_;
  std::uint16_t client_close_code_ = 0;
};

}  // namespace tilewire::host
