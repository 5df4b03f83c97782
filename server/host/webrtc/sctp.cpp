#include "host/webrtc/sctp.hpp"

#include <utility>

namespace tilewire::host::webrtc {
namespace {

/// Messages are handed on as they arrive, so the window never shrinks.
constexpr std::uint32_t receive_window_bytes = 128 << 10;
constexpr std::uint32_t stream_count = 1;
constexpr std::size_t init_fields_bytes = 16;
constexpr std::size_t sack_fields_bytes = 12;

constexpr std::uint16_t state_cookie_parameter = 7;
constexpr std::uint16_t supported_extensions_parameter = 0x8008;
constexpr std::uint16_t forward_tsn_supported_parameter = 0xC000;
constexpr std::array extension_chunks{static_cast<char>(ChunkType::reconfig),
                                      static_cast<char>(ChunkType::forward_tsn)};

// The parameters and results of RE-CONFIG (RFC 6525).
constexpr std::uint16_t outgoing_reset_parameter = 13;
constexpr std::uint16_t reconfig_response_parameter = 16;
constexpr std::uint32_t reconfig_performed = 1;
constexpr std::uint32_t reconfig_denied = 2;

/// With this flag, an ABORT or a SHUTDOWN COMPLETE has its sender's own verification tag.
constexpr std::uint8_t reflected_tag = 1;
// The two highest bits of a chunk's type say what a receiver does that does not know the type.
constexpr unsigned skip_if_unknown = 0x80;
constexpr unsigned report_if_unknown = 0x40;
constexpr std::uint16_t unrecognized_chunk_cause = 6;

bool is_known(ChunkType type) {
  return type <= ChunkType::cookie_ack || type == ChunkType::shutdown_complete ||
         type == ChunkType::reconfig || type == ChunkType::forward_tsn;
}

}  // namespace

Sctp::Sctp(Setup setup)
    : setup_(std::move(setup)),
      last_sent_(setup_.first_tsn - 1),
      acknowledged_(last_sent_),
      abandoned_(last_sent_) {}

bool Sctp::receive(std::string_view bytes, net::Time now) {
  std::optional<SctpPacket> packet = read_sctp_packet(bytes);
  if (!packet) return false;
  bool all_used = true;
  while (const std::optional<Chunk> chunk = take_chunk(packet->chunks)) {
    if (has_ended() || !has_right_tag(*chunk, packet->verification_tag)) return false;
    if (is_known(chunk->type)) {
      all_used = handle(*chunk, now) && all_used;
      continue;
    }
    all_used = false;
    const auto type = static_cast<unsigned>(chunk->type);
    if ((type & report_if_unknown) != 0 && state_ != State::listening) {
      const auto length = static_cast<std::uint32_t>(chunk->value.size()) + 4;
      answer(now, ChunkType::error,
             {two_fields(unrecognized_chunk_cause, length + 4), two_fields(type << 8 | chunk->flags, length)},
             chunk->value);
    }
    if ((type & skip_if_unknown) == 0) break;
  }
  if (unacknowledged_bytes_ >= max_unacknowledged_bytes && !has_ended()) send_sack();
  return all_used && packet->chunks.empty();
}

bool Sctp::has_right_tag(const Chunk& chunk, std::uint32_t tag) const {
  if (chunk.type == ChunkType::init) return tag == 0;
  const bool may_reflect = chunk.type == ChunkType::abort || chunk.type == ChunkType::shutdown_complete;
  return tag == (may_reflect && (chunk.flags & reflected_tag) != 0 ? peer_tag_ : setup_.verification_tag);
}

bool Sctp::handle(const Chunk& chunk, net::Time now) {
  if (chunk.type == ChunkType::init) return on_init(chunk.value, now);
  if (chunk.type == ChunkType::cookie_echo) return on_cookie_echo(chunk.value, now);
  if (state_ == State::listening) return false;
  switch (chunk.type) {
    case ChunkType::data: return on_data(chunk, now);
    case ChunkType::sack: return on_sack(chunk.value);
    case ChunkType::heartbeat: return answer(now, ChunkType::heartbeat_ack, {}, chunk.value);
    case ChunkType::reconfig: return on_reconfig(chunk.value, now);
    case ChunkType::forward_tsn:
      if (chunk.value.size() < 4) return false;
      note_received(read_u32(chunk.value, 0), now);
      return true;
    case ChunkType::shutdown: state_ = State::closing; return answer(now, ChunkType::shutdown_ack);
    case ChunkType::shutdown_complete:
      if (state_ == State::closing) state_ = State::ended;
      return has_ended();
    case ChunkType::abort: state_ = State::ended; return true;
    default: return false;
  }
}

bool Sctp::on_init(std::string_view value, net::Time now) {
  if (value.size() < init_fields_bytes) return false;
  const std::uint32_t tag = read_u32(value, 0);
  const bool has_streams = read_u16(value, 8) > 0 && read_u16(value, 10) > 0;
  // A repeated INIT is answered again. A restart is refused: a browser starts a new DTLS connection instead.
  if (tag == 0 || !has_streams || (state_ != State::listening && tag != peer_tag_)) return false;
  if (state_ == State::listening) {
    peer_tag_ = tag;
    highest_received_ = read_u32(value, 12) - 1;
  }
  // DTLS has already authenticated the other end, so the cookie needs no signature. It only names the INIT.
  return answer(
      now, ChunkType::init_ack,
      {setup_.verification_tag, receive_window_bytes, two_fields(stream_count, stream_count),
       setup_.first_tsn, two_fields(state_cookie_parameter, 8), peer_tag_,
       two_fields(forward_tsn_supported_parameter, 4),
       two_fields(supported_extensions_parameter, 4 + static_cast<std::uint32_t>(extension_chunks.size()))},
      {extension_chunks.data(), extension_chunks.size()});
}

bool Sctp::on_cookie_echo(std::string_view cookie, net::Time now) {
  if (peer_tag_ == 0 || cookie.size() != 4 || read_u32(cookie, 0) != peer_tag_) return false;
  if (state_ == State::listening) state_ = State::open;
  return answer(now, ChunkType::cookie_ack);
}

// A TSN that is not new is still delivered, because it was acknowledged before it arrived. If it is really a
// duplicate, the session drops its packet.
bool Sctp::on_data(const Chunk& chunk, net::Time now) {
  if (chunk.value.size() <= data_fields_bytes) return false;
  const std::uint32_t tsn = read_u32(chunk.value, 0);
  const std::string_view payload = chunk.value.substr(data_fields_bytes);
  note_received(tsn, now);
  unacknowledged_bytes_ += chunk.value.size();
  if (read_u16(chunk.value, 4) != 0 || read_u32(chunk.value, 8) != binary_ppid ||
      payload.size() > net::max_packet_bytes)
    return false;
  if ((chunk.flags & whole_message) != whole_message)
    return reassembler_.add(tsn, chunk.flags, payload, setup_.on_message);
  setup_.on_message(payload);
  return true;
}

void Sctp::note_received(std::uint32_t tsn, net::Time now) {
  if (tsn_after(tsn, highest_received_)) highest_received_ = tsn;
  if (!unacknowledged_since_) unacknowledged_since_ = now;
}

bool Sctp::on_sack(std::string_view value) {
  if (value.size() < sack_fields_bytes) return false;
  const std::uint32_t cumulative = read_u32(value, 0);
  const std::size_t gap_blocks = read_u16(value, 8);
  if (value.size() < sack_fields_bytes + 4 * gap_blocks) return false;
  // The last two bytes of the last block say how far its end is beyond the cumulative ack.
  const std::uint32_t highest =
      cumulative + (gap_blocks > 0 ? read_u16(value, sack_fields_bytes + 4 * gap_blocks - 2) : 0U);
  if (tsn_after(cumulative, last_sent_) || tsn_after(highest, last_sent_)) return false;
  if (tsn_after(cumulative, acknowledged_)) acknowledged_ = cumulative;
  if (tsn_after(highest, abandoned_)) abandoned_ = highest;
  return true;
}

bool Sctp::on_reconfig(std::string_view parameters, net::Time now) {
  while (const std::optional<Parameter> request = take_parameter(parameters)) {
    if (request->value.size() < 4) return false;
    if (request->type == reconfig_response_parameter) continue;
    const std::uint32_t number = read_u32(request->value, 0);
    const std::uint32_t response = two_fields(reconfig_response_parameter, 12);
    if (request->type != outgoing_reset_parameter) {
      if (!answer(now, ChunkType::reconfig, {response, number, reconfig_denied})) return false;
      continue;
    }
    // A reset of its stream closes the channel, and this end must reset its own stream in return. That is the
    // only request that it ever makes, so it has the first request number, which is the first TSN.
    state_ = State::closing;
    if (!answer(now, ChunkType::reconfig, {response, number, reconfig_performed}) ||
        !answer(now, ChunkType::reconfig,
                {two_fields(outgoing_reset_parameter, 18), setup_.first_tsn, number, last_sent_},
                std::string_view("\0\0", 2)))
      return false;
  }
  return parameters.empty();
}

bool Sctp::answer(net::Time now, ChunkType type, std::initializer_list<std::uint32_t> fields,
                  std::string_view bytes) {
  SctpWriter packet(peer_tag_);
  if (!answers_.take(now) || !packet.add(type, 0, fields, bytes)) return false;
  setup_.send_packet(packet.finish());
  return true;
}

void Sctp::add_control_chunks(SctpWriter& packet) {
  if (std::exchange(unacknowledged_since_, std::nullopt))
    packet.add(ChunkType::sack, 0, {highest_received_, receive_window_bytes, two_fields(0, 0)});
  unacknowledged_bytes_ = 0;
  if (tsn_after(last_sent_ - max_chunks_in_flight, abandoned_))
    abandoned_ = last_sent_ - max_chunks_in_flight;
  if (tsn_after(abandoned_, acknowledged_)) packet.add(ChunkType::forward_tsn, 0, {abandoned_});
}

void Sctp::send_sack() {
  SctpWriter packet(peer_tag_);
  add_control_chunks(packet);
  setup_.send_packet(packet.finish());
}

bool Sctp::send(std::string_view message) {
  if (!is_open()) return false;
  for (std::uint8_t flags = unordered | first_fragment; !message.empty(); flags = unordered) {
    SctpWriter packet(peer_tag_);
    add_control_chunks(packet);
    const std::string_view fragment = message.substr(0, packet.room() - data_fields_bytes);
    message.remove_prefix(fragment.size());
    if (message.empty()) flags |= last_fragment;
    packet.add(ChunkType::data, flags, {++last_sent_, two_fields(0, 0), binary_ppid}, fragment);
    setup_.send_packet(packet.finish());
  }
  return true;
}

void Sctp::poll(net::Time now) {
  if (!has_ended() && unacknowledged_since_ && now - *unacknowledged_since_ >= sack_delay) send_sack();
}

void Sctp::abort() {
  const State before = std::exchange(state_, State::ended);
  if (before == State::listening || before == State::ended) return;
  SctpWriter packet(peer_tag_);
  packet.add(ChunkType::abort);
  setup_.send_packet(packet.finish());
}

}  // namespace tilewire::host::webrtc
