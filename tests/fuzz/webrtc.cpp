// STUN requests, DTLS records, and the SCTP packets inside them.
#include "fuzz/target.hpp"
#include "host/webrtc/crc32c.hpp"
#include "host/webrtc/sctp.hpp"
#include "host/webrtc/stun.hpp"
#include "support/webrtc_client.hpp"

namespace tilewire::test::fuzz {
namespace {

using webrtc::ChunkType;
using webrtc::two_fields;

constexpr std::uint32_t server_tag = 11;
constexpr std::uint32_t client_tag = 22;
constexpr std::size_t max_sctp_packets = 64;

/// Returns whether the request would be answered.
bool answer_stun(const std::string& datagram) {
  const std::optional<webrtc::BindingRequest> request = webrtc::read_binding_request(datagram);
  if (!request || !webrtc::is_authentic(*request, "password")) return false;
  const net::ConnectionId connection = match::connection_of_ufrag(request->server_ufrag);
  std::string response;
  webrtc::write_binding_response(request->transaction, {}, "password", response);
  if (response.size() > net::max_packet_bytes) throw std::logic_error("a response is too long");
  return connection != net::ConnectionId::none;
}

// The input is tried as it is, and with a signature and a fingerprint, which no mutation would get right.
void run_stun(const std::string& input) {
  if (answer_stun(input) || input.size() < 20) return;
  std::string datagram = input;
  webrtc::sign_stun_message(datagram, "password");
  if (!answer_stun(datagram)) throw Error("the request is dropped");
}

Inputs stun_seeds() {
  const std::string priority_and_nomination("\0\x24\0\x04\x6E\0\x01\xFF\0\x25\0\0", 12);
  const std::string request = binding_request("40abcdef:page", "password", priority_and_nomination);
  return {request, request.substr(0, request.size() - 32)};
}

// The records are opened with the keys that sealed the seed, so mutations start from authentic ones.
void run_dtls(const std::string& input) {
  webrtc::DtlsRecords records({});
  std::array<char, 64> buffer{};
  std::string_view datagram = input;
  bool all_opened = true;
  while (const auto record = webrtc::take_record(datagram)) {
    all_opened = records.open(*record, buffer) && all_opened;
    if (records.open(*record, buffer)) throw std::logic_error("a replayed record is opened");
  }
  if (!all_opened || !datagram.empty()) throw Error("a record is dropped");
}

Inputs dtls_seeds() {
  webrtc::DtlsRecords records({});
  std::string datagram;
  for (const std::string_view content : {"first", "the second"}) {
    std::string record(content.size() + webrtc::dtls_overhead_bytes, '\0');
    records.seal(webrtc::RecordType::data, content, record);
    datagram += record;
  }
  return {datagram};
}

std::string with_checksum(std::string packet) {
  if (packet.size() < 12) return packet;
  packet.replace(8, 4, 4, '\0');
  const std::uint32_t crc = webrtc::crc32c(packet);
  for (std::size_t i = 0; i < 4; ++i) packet[8 + i] = static_cast<char>(crc >> 8 * i);
  return packet;
}

void check_sent_packet(std::string_view bytes) {
  std::string_view chunks = webrtc::read_sctp_packet(bytes).value().chunks;
  while (webrtc::take_chunk(chunks)) continue;
  if (!chunks.empty()) throw std::logic_error("the server has sent a malformed chunk");
}

void check_message(std::string_view message) {
  if (message.empty() || message.size() > net::max_packet_bytes)
    throw std::logic_error("a message has passed a limit");
}

void run_sctp(const std::string& input) {
  webrtc::Sctp sctp({server_tag, UINT32_MAX, check_sent_packet, check_message});
  net::Time now = 1h;
  bool all_used = true;
  for (const std::string& packet : unpack(input, max_sctp_packets)) {
    all_used = sctp.receive(with_checksum(packet), now += 40ms) && all_used;
    sctp.poll(now);
    if (packet.size() % 8 == 0) sctp.send(std::string(net::max_packet_bytes, 'x'));
  }
  sctp.abort();
  if (!all_used) throw Error("a packet is dropped");
}

Inputs sctp_seeds() {
  const auto after_handshake = [](Inputs packets) {
    packets.insert(packets.begin(), {init_packet(client_tag, UINT32_MAX),
                                     sctp_packet(server_tag, ChunkType::cookie_echo, 0, {client_tag})});
    return pack(packets);
  };
  const auto data = [](std::uint8_t flags, std::uint32_t tsn) {
    return sctp_packet(server_tag, ChunkType::data, flags, {tsn, 0, webrtc::binary_ppid}, "some");
  };
  return {after_handshake({data(webrtc::first_fragment, UINT32_MAX), data(webrtc::last_fragment, 1),
                           data(0, 0), data(webrtc::whole_message, 2),
                           sctp_packet(server_tag, ChunkType::sack, 0,
                                       {UINT32_MAX, 1000, two_fields(1, 0), two_fields(2, 3)}),
                           sctp_packet(server_tag, ChunkType::forward_tsn, 0, {9}),
                           sctp_packet(server_tag, ChunkType::abort)}),
          after_handshake({sctp_packet(server_tag, ChunkType::heartbeat, 0, {two_fields(1, 8), 7}),
                           sctp_packet(server_tag, ChunkType::reconfig, 0, {two_fields(13, 16), 1, 2, 3}),
                           sctp_packet(server_tag, ChunkType::shutdown, 0, {0}),
                           sctp_packet(server_tag, ChunkType::shutdown_complete)})};
}

}  // namespace

std::vector<Target> webrtc_targets() {
  return {
      {"stun", run_stun, stun_seeds}, {"dtls", run_dtls, dtls_seeds}, {"sctp", run_sctp, sctp_seeds, true}};
}

}  // namespace tilewire::test::fuzz
