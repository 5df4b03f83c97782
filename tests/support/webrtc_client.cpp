#include "support/webrtc_client.hpp"

#include <openssl/ssl.h>

#include <climits>

#include "host/webrtc/stun.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::test {
namespace {

constexpr std::uint32_t client_window_bytes = 1 << 20;

}  // namespace

using webrtc::ChunkType;

std::string binding_request(const std::string& username, const std::string& password,
                            const std::string& attributes) {
  std::string message("\x00\x01\x00\x00\x21\x12\xA4\x42", 8);
  message += net::random_bytes(12);
  net::append_big_endian(message, webrtc::two_fields(6, static_cast<std::uint32_t>(username.size())), 4);
  message += username;
  message.resize(webrtc::padded(message.size()));
  message += attributes;
  webrtc::sign_stun_message(message, password);
  return message;
}

std::string sctp_packet(std::uint32_t tag, ChunkType type, std::uint8_t flags,
                        std::initializer_list<std::uint32_t> fields, std::string_view bytes) {
  webrtc::SctpWriter packet(tag);
  if (!packet.add(type, flags, fields, bytes)) throw std::logic_error("a chunk does not fit its packet");
  return std::string(packet.finish());
}

std::string init_packet(std::uint32_t own_tag, std::uint32_t first_tsn) {
  return sctp_packet(0, ChunkType::init, 0, {own_tag, client_window_bytes, UINT32_MAX, first_tsn});
}

WebRtcClient::WebRtcClient(const std::string& server_ufrag, std::string password,
                           const std::string& own_ufrag, webrtc::Sink send_datagram)
    : username_(server_ufrag + ":" + own_ufrag),
      password_(std::move(password)),
      send_datagram_(std::move(send_datagram)),
      dtls_(nullptr, SSL_free) {}

void WebRtcClient::check() const { send_datagram_(binding_request(username_, password_)); }

void WebRtcClient::start_dtls() {
  const std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> context(SSL_CTX_new(DTLS_client_method()), SSL_CTX_free);
  dtls_.reset(SSL_new(context.get()));
  SSL_set_bio(dtls_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  SSL_set_options(dtls_.get(), SSL_OP_NO_QUERY_MTU);
  SSL_set_mtu(dtls_.get(), 1400);
  DTLS_set_timer_cb(dtls_.get(), [](SSL*, unsigned) { return UINT_MAX; });
  SSL_connect(dtls_.get());
  flush();
}

void WebRtcClient::flush() {
  std::array<char, 2048> datagram{};
  const int size = BIO_read(SSL_get_wbio(dtls_.get()), datagram.data(), static_cast<int>(datagram.size()));
  if (size > 0) send_datagram_({datagram.data(), static_cast<std::size_t>(size)});
}

void WebRtcClient::send_record(std::string_view content) {
  SSL_write(dtls_.get(), content.data(), static_cast<int>(content.size()));
  flush();
}

void WebRtcClient::close() {
  SSL_shutdown(dtls_.get());
  flush();
}

void WebRtcClient::receive(std::string_view datagram) {
  if (datagram.starts_with("\x01\x01")) {
    if (++stun_responses == 1) start_dtls();
    return;
  }
  if (!dtls_) return;
  BIO_write(SSL_get_rbio(dtls_.get()), datagram.data(), static_cast<int>(datagram.size()));
  if (SSL_is_init_finished(dtls_.get()) == 0) {
    if (SSL_connect(dtls_.get()) == 1) send_record(init_packet(77, next_tsn_));
    flush();
    return;
  }
  std::array<char, 2048> content{};
  const int size = SSL_read(dtls_.get(), content.data(), static_cast<int>(content.size()));
  if (size > 0) on_record({content.data(), static_cast<std::size_t>(size)});
  closed = (SSL_get_shutdown(dtls_.get()) & SSL_RECEIVED_SHUTDOWN) != 0;
}

void WebRtcClient::on_init_ack(std::string_view value) {
  server_tag_ = webrtc::read_u32(value, 0);
  highest_received_ = webrtc::read_u32(value, 12) - 1;
  std::string_view parameters = value.substr(16);
  while (const auto parameter = webrtc::take_parameter(parameters)) {
    if (parameter->type == 7)
      send_record(sctp_packet(server_tag_, ChunkType::cookie_echo, 0, {}, parameter->value));
  }
}

void WebRtcClient::on_record(std::string_view content) {
  std::string_view chunks = webrtc::read_sctp_packet(content).value().chunks;
  while (const auto chunk = webrtc::take_chunk(chunks)) {
    if (chunk->type == ChunkType::init_ack) on_init_ack(chunk->value);
    if (chunk->type == ChunkType::cookie_ack) opened_ = true;
    if (chunk->type == ChunkType::sack) ++sacks;
    if (chunk->type == ChunkType::abort) aborted = true;
    if (chunk->type != ChunkType::data) continue;
    const std::uint32_t tsn = webrtc::read_u32(chunk->value, 0);
    if (webrtc::tsn_after(tsn, highest_received_)) highest_received_ = tsn;
    reassembler_.add(tsn, chunk->flags, chunk->value.substr(webrtc::data_fields_bytes),
                     [this](std::string_view message) { messages.emplace_back(message); });
  }
}

void WebRtcClient::send(std::string_view message, std::size_t fragment_bytes) {
  for (std::uint8_t flags = webrtc::first_fragment; !message.empty(); flags = 0) {
    const std::string_view fragment = message.substr(0, fragment_bytes);
    message.remove_prefix(fragment.size());
    flags |= webrtc::unordered;
    if (message.empty()) flags |= webrtc::last_fragment;
    webrtc::SctpWriter packet(server_tag_);
    packet.add(ChunkType::sack, 0, {highest_received_, client_window_bytes, 0});
    packet.add(ChunkType::data, flags, {next_tsn_++, 0, webrtc::binary_ppid}, fragment);
    send_record(packet.finish());
  }
}

}  // namespace tilewire::test
