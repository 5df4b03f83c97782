#include "session/connection.hpp"

#include <fmt/core.h>

#include "net/codec/parser.hpp"
#include "net/codec/utf8.hpp"
#include "net/codec/value_codec.hpp"
#include "net/goodbye.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::sdk {
namespace {

using namespace std::chrono_literals;
using EventType = TransportEvent::Type;

constexpr net::Time dial_patience = 5s;
constexpr net::Time first_dial_patience = 10s;
/// A large world takes a while on a slow line.
constexpr net::Time join_patience = 60s;
constexpr net::Time redial_pause = 250ms;
/// With both paths silent for this long, the stream is taken for dead without waiting for its heartbeat.
constexpr net::Time outage = 2s;
constexpr net::Time silence_before_reconnecting = 1s;
constexpr net::Time probe_period = 150ms;
constexpr net::Time longest_grace = 10min;
/// What a frame and its TLS record add to a packet.
constexpr std::size_t stream_overhead = 29;

}  // namespace

Connection::Connection(ClientOptions options, std::unique_ptr<PacketTransport> transport, Listener listener)
    : options_(std::move(options)),
      transport_(std::move(transport)),
      listener_(std::move(listener)),
      cache_(options_.cache_folder) {
  for (const std::string* text :
       {&options_.name, &options_.match, &options_.team, &options_.kind, &options_.token}) {
    if (!net::is_utf8(*text)) throw Error("a name, a match, a team, a kind and a token must be UTF-8 text");
  }
  open_stream(now());
}

Connection::~Connection() { leave(); }

void Connection::end(std::string reason, std::string text) {
  if (ending_) return;
  ending_ = {std::move(reason), std::move(text)};
  transport_->close(net::goodbye_frame({net::Reason::left}));
}

ClientState Connection::state() const {
  if (ending_) return ClientState::ended;
  if (!joined()) return ClientState::joining;
  return polled_ - last_heard_ > silence_before_reconnecting ? ClientState::reconnecting
                                                             : ClientState::playing;
}

LinkStats Connection::stats() const {
  return {.transport = polled_ < udp_good_until_ ? Transport::udp : Transport::tcp,
          .round_trip = round_trip(),
          .loss_in = channel_.loss_in(),
          .loss_out = channel_.loss_out(),
          .bytes_in = bytes_in_,
          .bytes_out = bytes_out_};
}

void Connection::open_stream(net::Time now) {
  stream_ = Stream::dialing;
  stream_moved_ = now;
  transport_->open_stream();
}

void Connection::receive(net::Time now) {
  polled_ = now;
  try {
    while (!ending_) {
      std::optional<TransportEvent> arrival = transport_->receive();
      if (!arrival) break;
      take(*arrival, now);
    }
  } catch (const Error& failure) {
    end("protocol_error", fmt::format("the server sent nonsense: {}", failure.what()));
  }
  if (!ending_) mind_time(now);
}

void Connection::take(TransportEvent& arrival, net::Time now) {
  switch (arrival.type) {
    case EventType::opened:
    case EventType::opened_unverified: say_hello(arrival.type == EventType::opened, now); break;
    case EventType::datagram: take_packet(arrival.content, true, now); break;
    case EventType::frame: take_frame(net::Parser().parse<v1::Frame>(arrival.content, "frame"), now); break;
    default: lose_stream(arrival, now);
  }
}

void Connection::say_hello(bool verified, net::Time now) {
  if (!verified && !options_.token.empty() && !joined()) {
    end("untrusted_server",
        "the server is not verified, so it is not sent the token: give its pin or its CA");
    return;
  }
  v1::Frame frame;
  v1::Hello& hello = *frame.mutable_hello();
  hello.set_version(net::protocol_version);
  if (joined()) {
    hello.set_resume_connection(number(connection_));
    hello.set_resume_secret(resume_secret_);
  } else {
    hello.set_token(options_.token);
    hello.set_name(options_.name);
    hello.set_match(options_.match);
    hello.set_team(options_.team);
    hello.set_kind(options_.kind);
    hello.set_spectate(options_.spectate);
    for (const std::string& hash : cache_.hashes()) hello.add_cached_worlds(hash);
  }
  transport_->send_frame(frame.SerializeAsString(), false);
  stream_ = Stream::greeting;
  stream_moved_ = now;
  refused_ = false;
}

void Connection::take_frame(v1::Frame& frame, net::Time now) {
  if (frame.has_world()) {
    net::require(!std::exchange(has_world_, true), "join");
    listener_.world(cache_.take(frame.world().hash(), std::move(*frame.mutable_world()->mutable_packed())));
    v1::Frame ready;
    ready.mutable_ready();
    if (!ending_) transport_->send_frame(ready.SerializeAsString(), false);
    now = transport_->now();
  } else if (frame.has_baseline()) {
    take_baseline(frame.baseline(), now);
  } else if (frame.has_packet()) {
    take_packet(frame.packet(), false, now);
  } else if (frame.has_last_events() && joined()) {
    channel_.receiver().read_backlog(frame.last_events());
    listener_.events();
  } else if (frame.has_goodbye()) {
    const int reason = v1::Goodbye::Reason_IsValid(frame.goodbye().reason()) ? frame.goodbye().reason() : 0;
    end(std::string(net::name_of(static_cast<net::Reason>(reason))), frame.goodbye().text());
  }
  stream_moved_ = now;
}

void Connection::take_baseline(const v1::Baseline& baseline, net::Time now) {
  net::require(has_world_ && (baseline.has_keys() || joined()), "join");
  if (baseline.has_keys()) {
    const v1::Keys& keys = baseline.keys();
    net::require(keys.connection() != 0 && keys.to_server().size() == net::secret_bytes &&
                     keys.to_client().size() == net::secret_bytes,
                 "keys");
    if (!joined()) join_round_trip_ = now - stream_moved_;
    connection_ = net::ConnectionId{keys.connection()};
    resume_secret_ = keys.resume_secret();
    channel_.rekey(connection_, keys.to_server(), keys.to_client(), keys.first_packet());
    udp_good_until_ = next_probe_ = respond_until_ = net::Time::min();
  }
  stream_ = Stream::ready;
  last_heard_ = now;
  epoch_ = baseline.epoch();
  newest_snapshot_ = baseline.snapshot().tick();
  grace_ = std::min<net::Time>(longest_grace, std::chrono::milliseconds(baseline.grace_ms()));
  listener_.baseline(baseline, channel_.receiver().read_backlog(baseline.backlog()));
}

void Connection::take_packet(std::string_view bytes, bool by_udp, net::Time now) {
  thread_local v1::Packet packet;
  const std::optional<net::Channel::Received> arrival = channel_.open(bytes, packet);
  if (!arrival || packet.epoch() != epoch_) return;
  bytes_in_ += bytes.size() + (by_udp ? 0 : stream_overhead);
  last_heard_ = now;
  if (by_udp) udp_good_until_ = std::max(udp_good_until_, now + net::udp_timeout);
  if (by_udp && packet.challenge() != 0) {
    response_ = packet.challenge();
    // State comes by UDP only once the server has the response.
    udp_good_until_ = respond_until_ = now + net::udp_timeout + round_trip();
  }
  // State that was overtaken is of no use. Left unacknowledged, whatever still matters in it comes again.
  if (packet.has_snapshot() && packet.snapshot().tick() <= newest_snapshot_) return;
  channel_.accept(*arrival, packet, now);
  listener_.events();
  if (!packet.has_snapshot()) return;
  newest_snapshot_ = packet.snapshot().tick();
  listener_.snapshot(packet.snapshot());
}

void Connection::lose_stream(const TransportEvent& failure, net::Time now) {
  stream_ = Stream::down;
  stream_moved_ = now;
  // Another certificate at the same address is another server.
  refused_ = failure.type == EventType::refused || failure.type == EventType::untrusted;
  if (failure.type == EventType::protocol_error) end("protocol_error", failure.content);
  if (!joined())
    end(failure.type == EventType::untrusted ? "untrusted_server" : "cannot_connect", failure.content);
}

void Connection::mind_time(net::Time now) {
  const net::Time waited = now - stream_moved_;
  if (!joined()) {
    if (waited > (stream_ == Stream::dialing ? first_dial_patience : join_patience))
      end("timed_out", "the server did not answer the join");
    return;
  }
  const net::Time silence = now - last_heard_;
  if (refused_ && silence > outage) {
    end("server_gone", "the server has stopped");
  } else if (silence > grace_) {
    end("timed_out", fmt::format("the server has been silent for {} s", net::to_seconds(grace_)));
  } else if (stream_ == Stream::down ? waited > redial_pause
             : stream_ != Stream::ready
                 ? waited > dial_patience
                 : waited > net::stream_timeout || (silence > outage && waited > outage)) {
    open_stream(now);
  } else if (stream_ == Stream::ready && now - last_heartbeat_ >= net::heartbeat_period) {
    last_heartbeat_ = now;
    transport_->send_frame({}, false);
  }
}

void Connection::send(v1::Packet& packet, std::size_t room, net::Time now) {
  if (ending_ || !joined()) return;
  const bool udp_allowed = options_.transport != Transport::tcp;
  const bool udp_works = now < udp_good_until_;
  const bool by_stream = stream_ == Stream::ready && options_.transport != Transport::udp && !udp_works;
  if (!by_stream && !udp_allowed) return;

  packet.clear_runs();
  channel_.sender().write(packet, channel_.next_number(), room);
  packet.set_probe(!by_stream && !udp_works);
  packet.set_response(now < respond_until_ ? response_ : 0);
  transmit(packet, !by_stream, now);

  if (!by_stream || !udp_allowed || now < next_probe_) return;
  next_probe_ = now + probe_period;
  v1::Packet probe;
  probe.set_probe(true);
  transmit(probe, true, now);
}

void Connection::transmit(v1::Packet& packet, bool by_udp, net::Time now) {
  packet.set_epoch(epoch_);
  const std::string_view bytes = channel_.seal(packet, now);
  bytes_out_ += bytes.size() + (by_udp ? 0 : stream_overhead);
  if (by_udp) {
    transport_->send_datagram(bytes);
  } else {
    transport_->send_frame(net::packet_frame(bytes), true);
  }
}

}  // namespace tilewire::sdk
