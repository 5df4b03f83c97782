// The server's end of an SCTP association (RFC 9260) inside DTLS (RFC 8261). It has only what one data
// channel needs that is unordered and never retransmits (RFC 8831).
//
// It is made to add no delay. It has no congestion control and no send queue, because the session limits its
// own rate. It acknowledges everything up to the highest TSN that it has seen, lost or not, because the
// browser's congestion control would otherwise hold back inputs. Tilewire's packets have their own acks.
#pragma once

#include <optional>

#include "host/webrtc/reassembler.hpp"
#include "host/webrtc/sctp_packet.hpp"
#include "net/channel/rate_limit.hpp"

namespace tilewire::host::webrtc {

class Sctp {
 public:
  /// A SACK waits this long for a message that it can share a packet with. That is longer than the usual time
  /// between snapshots.
  static constexpr net::Time sack_delay = std::chrono::milliseconds(70);
  /// A SACK is sent at once for this many bytes, which is half of a browser's smallest congestion window.
  static constexpr std::size_t max_unacknowledged_bytes = 2400;
  /// If this many later chunks have been sent, an unacknowledged one counts as lost.
  static constexpr std::uint32_t max_chunks_in_flight = 256;
  /// How many chunks other than DATA are answered.
  static constexpr double answers_per_second = 20;

  struct Setup {
    /// Both should be random. The tag must not be 0.
    std::uint32_t verification_tag = 1;
    std::uint32_t first_tsn = 0;
    /// Neither may call this object.
    Sink send_packet{};
    Sink on_message{};
  };

  explicit Sctp(Setup setup);

  bool is_open() const { return state_ == State::open; }
  bool has_ended() const { return state_ == State::ended; }
  /// Returns false if the packet, or a part of it, was dropped.
  bool receive(std::string_view bytes, net::Time now);
  /// Returns false if the channel is not open.
  bool send(std::string_view message);
  /// Sends a SACK that has waited for long enough.
  void poll(net::Time now);
  /// Ends the association, and tells the other end.
  void abort();

 private:
  /// While it is `closing`, the other end has closed the channel or has begun a shutdown.
  enum class State : std::uint8_t { listening, open, closing, ended };

  bool has_right_tag(const Chunk& chunk, std::uint32_t tag) const;
  bool handle(const Chunk& chunk, net::Time now);
  bool on_init(std::string_view value, net::Time now);
  bool on_cookie_echo(std::string_view cookie, net::Time now);
  bool on_data(const Chunk& chunk, net::Time now);
  bool on_sack(std::string_view value);
  bool on_reconfig(std::string_view parameters, net::Time now);
  /// Sends a packet of one chunk. Returns false if it is over the rate limit or does not fit.
  bool answer(net::Time now, ChunkType type, std::initializer_list<std::uint32_t> fields = {},
              std::string_view bytes = {});
  void note_received(std::uint32_t tsn, net::Time now);
  /// Starts a packet with the SACK and the FORWARD-TSN that are due, if any.
  void add_control_chunks(SctpWriter& packet);
  void send_sack();

  Setup setup_;
  State state_ = State::listening;
  std::uint32_t peer_tag_ = 0;

  std::uint32_t highest_received_ = 0;
  /// Set while a SACK is due.
  std::optional<net::Time> unacknowledged_since_;
  std::size_t unacknowledged_bytes_ = 0;

  std::uint32_t last_sent_;
  /// The other end's cumulative ack.
  std::uint32_t acknowledged_;
  /// The other end should stop waiting for this TSN and those before it (RFC 3758).
  std::uint32_t abandoned_;

  net::RateLimit answers_{answers_per_second, {}};
  Reassembler reassembler_;
};

}  // namespace tilewire::host::webrtc
