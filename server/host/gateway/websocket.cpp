#include "host/gateway/websocket.hpp"

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <wslay/wslay.h>

#include <array>
#include <utility>

#include "content/io/base64.hpp"
#include "net/big_endian.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::host {
namespace {

constexpr std::string_view websocket_version = "13";
constexpr std::string_view websocket_key_suffix = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
constexpr std::size_t websocket_key_bytes = 16;
constexpr std::size_t websocket_key_letters = 24;

// The first byte of a fragment has these two parts.
constexpr unsigned final_fragment_bit = 0x80;
constexpr unsigned opcode_bits = 0x0F;
// The second byte has the payload's size, or says how many more bytes hold the size.
constexpr unsigned payload_size_bits = 0x7F;
constexpr std::size_t max_short_payload_bytes = 125;
constexpr std::size_t size_is_in_2_bytes = 126;
constexpr std::size_t size_is_in_8_bytes = 127;
constexpr std::size_t masking_key_bytes = 4;

std::string websocket_accept_value(std::string_view key) {
  const std::string text = std::string(key) + std::string(websocket_key_suffix);
  std::array<unsigned char, SHA_DIGEST_LENGTH> hash{};
  SHA1(net::as_unsigned(text.data()), text.size(), hash.data());
  std::array<char, 2 * SHA_DIGEST_LENGTH> base64{};
  EVP_EncodeBlock(net::as_unsigned(base64.data()), hash.data(), SHA_DIGEST_LENGTH);
  return base64.data();
}

struct FragmentHeader {
  unsigned opcode = 0;
  bool is_final = false;
  bool masked = false;
  /// Of the header, without the masking key.
  std::size_t bytes = 2;
  std::uint64_t payload_bytes = 0;
};

/// wslay reports a fragment only when some of its payload has arrived, which is too late to refuse it by its
/// header. So the header is read here first.
std::optional<FragmentHeader> peek_fragment_header(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  const unsigned first = static_cast<unsigned char>(bytes[0]);
  const unsigned second = static_cast<unsigned char>(bytes[1]);
  FragmentHeader header{.opcode = first & opcode_bits,
                        .is_final = (first & final_fragment_bit) != 0,
                        .masked = second > payload_size_bits,
                        .payload_bytes = second & payload_size_bits};
  if (header.payload_bytes <= max_short_payload_bytes) return header;
  const std::size_t size_bytes = header.payload_bytes == size_is_in_2_bytes ? 2 : 8;
  if (bytes.size() < header.bytes + size_bytes) return std::nullopt;
  header.payload_bytes = 0;
  for (const char byte : bytes.substr(header.bytes, size_bytes))
    header.payload_bytes = header.payload_bytes << 8 | static_cast<unsigned char>(byte);
  header.bytes += size_bytes;
  return header;
}

void append_fragment_header(std::string& out, wslay_opcode opcode, std::size_t payload_bytes) {
  out += static_cast<char>(final_fragment_bit | opcode);
  const auto size = static_cast<std::uint32_t>(payload_bytes);
  if (size <= max_short_payload_bytes) {
    out += static_cast<char>(size);
  } else if (size <= UINT16_MAX) {
    out += static_cast<char>(size_is_in_2_bytes);
    net::append_big_endian(out, size, 2);
  } else {
    out += static_cast<char>(size_is_in_8_bytes);
    net::append_big_endian(out, 0, 4);
    net::append_big_endian(out, size, 4);
  }
}

}  // namespace

bool asks_for_websocket(const http::Request& request) { return request.has_token("Upgrade", "websocket"); }

web::Response answer_websocket_upgrade(const http::Request& request) {
  if (request.is_head || request.is_http_1_0 || request.has_body ||
      !request.has_token("Connection", "upgrade")) {
    return web::Response::text(
        http::bad_request, "A WebSocket needs a GET in HTTP/1.1, with \"Connection: Upgrade\" and no body.");
  }
  if (request.header("Sec-WebSocket-Version") != websocket_version) {
    web::Response refusal =
        web::Response::text(http::upgrade_required, "This server speaks only version 13 of WebSocket.");
    refusal.headers.push_back({"Upgrade", "websocket"});
    refusal.headers.push_back({"Connection", "Upgrade"});
    refusal.headers.push_back({"Sec-WebSocket-Version", std::string(websocket_version)});
    return refusal;
  }
  const std::string_view key = request.header("Sec-WebSocket-Key");
  if (key.size() != websocket_key_letters ||
      content::decode_base64(key).value_or("").size() != websocket_key_bytes)
    return web::Response::text(http::bad_request, "Sec-WebSocket-Key must be 16 bytes in Base64.");
  return {http::switching_protocols,
          {{"Upgrade", "websocket"},
           {"Connection", "Upgrade"},
           {"Sec-WebSocket-Accept", websocket_accept_value(key)}}};
}

WebSocketFraming::WebSocketFraming() {
  wslay_event_callbacks callbacks{};
  callbacks.recv_callback = [](wslay_event_context* context, std::uint8_t* buffer, std::size_t size,
                               int /*flags*/, void* self) -> ssize_t {
    std::string_view& offered = static_cast<WebSocketFraming*>(self)->offered_;
    if (offered.empty()) {
      wslay_event_set_error(context, WSLAY_ERR_WOULDBLOCK);
      return -1;
    }
    const std::size_t count = offered.copy(reinterpret_cast<char*>(buffer), size);
    offered.remove_prefix(count);
    return static_cast<ssize_t>(count);
  };
  callbacks.send_callback = [](wslay_event_context* /*context*/, const std::uint8_t* data, std::size_t size,
                               int /*flags*/, void* self) {
    static_cast<WebSocketFraming*>(self)->replies_.append(reinterpret_cast<const char*>(data), size);
    return static_cast<ssize_t>(size);
  };
  callbacks.on_msg_recv_callback = [](wslay_event_context* /*context*/,
                                      const wslay_event_on_msg_recv_arg* message, void* self) {
    static_cast<WebSocketFraming*>(self)->on_message(
        message->opcode, {reinterpret_cast<const char*>(message->msg), message->msg_length},
        message->status_code);
  };
  if (wslay_event_context_server_init(&context_, &callbacks, this) != 0) throw std::bad_alloc();
}

WebSocketFraming::~WebSocketFraming() { wslay_event_context_free(context_); }

void WebSocketFraming::feed(std::string_view bytes) {
  input_.erase(0, std::exchange(consumed_, 0));
  if (state_ == State::open) input_ += bytes;
}

std::optional<std::string_view> WebSocketFraming::next() {
  while (state_ == State::open && offer_fragment()) {
    const bool failed = wslay_event_recv(context_) != 0 || wslay_event_want_read(context_) == 0;
    if (failed && state_ == State::open) state_ = State::malformed;
    // wslay has now queued a close frame. It is not sent, because the goodbye has to go first.
    if (state_ != State::open) break;
    if (wslay_event_want_write(context_) != 0) wslay_event_send(context_);
    if (std::exchange(has_message_, false)) return message_;
  }
  return std::nullopt;
}

/// Offers the next fragment to wslay. Returns false if it is incomplete, or if its header is refused.
bool WebSocketFraming::offer_fragment() {
  const std::string_view rest = std::string_view(input_).substr(consumed_);
  const std::optional<FragmentHeader> header = peek_fragment_header(rest);
  if (!header) return false;
  const bool is_control = wslay_is_ctrl_frame(header->opcode) != 0;
  if (!header->masked ||
      (is_control ? header->payload_bytes > max_short_payload_bytes : fragments_ == max_fragments)) {
    state_ = State::malformed;
  } else if (header->opcode == WSLAY_TEXT_FRAME) {
    state_ = State::text_message;
  } else if (!is_control && header->payload_bytes > net::max_client_frame_bytes - fragment_bytes_) {
    state_ = State::frame_too_large;
  }
  if (state_ != State::open) return false;

  const auto payload_bytes = static_cast<std::size_t>(header->payload_bytes);
  const std::size_t size = header->bytes + masking_key_bytes + payload_bytes;
  if (rest.size() < size) return false;
  offered_ = rest.substr(0, size);
  consumed_ += size;
  if (!is_control) {
    fragments_ = header->is_final ? 0 : fragments_ + 1;
    fragment_bytes_ = header->is_final ? 0 : fragment_bytes_ + payload_bytes;
  }
  return true;
}

void WebSocketFraming::on_message(std::uint8_t opcode, std::string_view payload, std::uint16_t close_code) {
  if (opcode == WSLAY_CONNECTION_CLOSE) {
    // A code has two bytes, and wslay does not refuse half of one.
    state_ = payload.size() == 1 ? State::malformed : State::closed_by_client;
    client_close_code_ = close_code;
    return;
  }
  message_ = opcode == WSLAY_BINARY_FRAME ? payload : "";
  has_message_ = true;
}

void WebSocketFraming::append_header(std::string& out, std::size_t frame_bytes) const {
  append_fragment_header(out, WSLAY_BINARY_FRAME, frame_bytes);
}

std::string WebSocketFraming::take_replies() { return std::exchange(replies_, {}); }

std::string WebSocketFraming::closing_bytes() const {
  std::uint32_t code = WSLAY_CODE_NORMAL_CLOSURE;
  if (state_ == State::closed_by_client && client_close_code_ != 0) code = client_close_code_;
  if (state_ == State::frame_too_large) code = WSLAY_CODE_MESSAGE_TOO_BIG;
  if (state_ == State::text_message) code = WSLAY_CODE_UNSUPPORTED_DATA;
  if (state_ == State::malformed) code = WSLAY_CODE_PROTOCOL_ERROR;
  std::string bytes;
  append_fragment_header(bytes, WSLAY_CONNECTION_CLOSE, 2);
  net::append_big_endian(bytes, code, 2);
  return bytes;
}

}  // namespace tilewire::host
