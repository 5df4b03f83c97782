#include "session/connection.hpp"

#include <fmt/core.h>

#include "net/codec/parser.hpp"
#include "net/codec/too_large.hpp"
#include "net/codec/utf8.hpp"
#include "net/codec/value_codec.hpp"
#include "net/goodbye.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::sdk {
namespace {

using namespace std::chrono_literals;
using EventType = TransportEvent::Type;

constexpr net::Time connect_timeout = 5s;
constexpr net::Time first_connect_timeout = 10s;
/// This is long because a large world downloads slowly on a slow link.
constexpr net::Time join_timeout = 60s;
constexpr net::Time reconnect_delay = 250ms;
/// When nothing arrives by UDP or on the stream for this long, the client reconnects without waiting for
/// `net::stream_timeout`.
constexpr net::Time outage_timeout = 2s;
constexpr net::Time silence_before_reconnecting = 1s;
constexpr net::Time probe_period = 150ms;
constexpr net::Time max_grace_period = 10min;
/// Each heartbeat wakes a thread of the server, which needs one only within its grace period.
constexpr net::Time longest_heartbeat_period = 5s;
/// The bytes that a frame and its TLS record add to a packet.
constexpr std::size_t stream_overhead = 29;

}  // namespace

Connection::Connection(ClientOptions options, std::unique_ptr<PacketTransport> transport, Listener listener)
    : options_(std::move(options)),
      transport_(std::move(transport)),
      listener_(std::move(listener)),
      cache_(options_.cache_folder),
      kept_worlds_(options_.max_world_bytes) {
  for (const std::string* text : {&options_.name, &options_.match, &options_.team, &options_.kind,
                                  &options_.token, &options_.player_key}) {
    if (!net::is_utf8(*text))
      throw Error("a name, a match, a team, a kind, a token and a key must be UTF-8 text");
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
  return last_poll_ - last_received_ > silence_before_reconnecting ? ClientState::reconnecting
                                                                   : ClientState::playing;
}

LinkStats Connection::stats() const {
  return {.transport = last_poll_ < udp_good_until_ ? Transport::udp : Transport::tcp,
          .round_trip = round_trip(),
          .loss_in = channel_.loss_in(),
          .loss_out = channel_.loss_out(),
          .bytes_in = bytes_in_,
          .bytes_out = bytes_out_};
}

void Connection::open_stream(net::Time now) {
  stream_state_ = StreamState::connecting;
  last_stream_activity_ = now;
  world_parts_.clear();
  kept_worlds_.drop_offer();
  transport_->open_stream();
}

void Connection::receive(net::Time now) {
  last_poll_ = now;
  try {
    while (!ending_) {
      std::optional<TransportEvent> event = transport_->receive();
      if (!event) break;
      handle_event(*event, now);
    }
  } catch (const Error& failure) {
    end("protocol_error", fmt::format("the server sent nonsense: {}", failure.what()));
  }
  if (!ending_) check_timeouts(now);
}

void Connection::handle_event(TransportEvent& event, net::Time now) {
  switch (event.type) {
    case EventType::opened:
    case EventType::opened_unverified: send_hello(event.type == EventType::opened, now); break;
    case EventType::datagram: handle_packet(event.content, true, now); break;
    case EventType::frame: handle_frame(net::Parser().parse<v1::Frame>(event.content, "frame"), now); break;
    default: handle_stream_failure(event, now);
  }
}

void Connection::send_hello(bool verified, net::Time now) {
  if (!verified && !options_.token.empty() && !joined()) {
    end("untrusted_server",
        "the server is not verified, so it is not sent the token: give its pin or its CA, or in a browser "
        "use HTTPS");
    return;
  }
  v1::Frame frame;
  v1::Hello& hello = *frame.mutable_hello();
  hello.set_version(net::protocol_version);
  hello.set_wants_data_channel(wants_data_channel());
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
    hello.set_player_key(options_.player_key);
    hello.set_takes_world_parts(true);
    hello.set_takes_world_offers(true);
    hello.set_follows_world_changes(options_.follows_world_changes);
    hello.set_takes_dense_snapshots(true);
    hello.set_script_version(net::script_version);
    hello.set_simulation_version(net::simulation_version);
    for (const std::string& hash : cache_.hashes()) hello.add_cached_worlds(hash);
  }
  transport_->send_frame(frame.SerializeAsString(), false);
  stream_state_ = StreamState::hello_sent;
  last_stream_activity_ = now;
  refused_ = false;
}

void Connection::handle_frame(const v1::Frame& frame, net::Time now) {
  if (frame.has_world_part() || frame.has_world_offer() || frame.has_world_file() || frame.has_world()) {
    expect_world(now);
    handle_world_frame(frame);
    now = transport_->now();
  } else if (frame.has_baseline()) {
    handle_baseline(frame.baseline(), now);
  } else if (frame.has_packet()) {
    handle_packet(frame.packet(), false, now);
  } else if (frame.has_last_events() && joined()) {
    channel_.receiver().read_backlog(frame.last_events());
    listener_.events();
  } else if (frame.has_data_channel() && wants_data_channel()) {
    transport_->use_data_channel(frame.data_channel());
  } else if (frame.has_game_error()) {
    game_error_ = frame.game_error().text();
    paused_ = frame.game_error().paused();
  } else if (frame.has_goodbye()) {
    const int reason = v1::Goodbye::Reason_IsValid(frame.goodbye().reason()) ? frame.goodbye().reason() : 0;
    end(std::string(net::name_of(static_cast<net::Reason>(reason))), frame.goodbye().text());
  }
  last_stream_activity_ = now;
}

void Connection::expect_world(net::Time now) {
  net::require(!has_world_ || options_.follows_world_changes, "join");
  changes_world_ = joined();
  // On the stream, no packet can arrive before the whole world has.
  last_received_ = now;
}

void Connection::handle_world_frame(const v1::Frame& frame) {
  try {
    if (frame.has_world_part()) handle_world_part(frame.world_part());
    if (frame.has_world_offer()) handle_world_offer(frame.world_offer());
    if (frame.has_world_file()) kept_worlds_.add_file(std::exchange(world_parts_, {}) + frame.world_file());
    if (frame.has_world()) handle_world(frame.world());
  } catch (const net::TooLarge& failure) {
    end("world_too_large",
        fmt::format("{}, which is this client's limit in `max_world_bytes`", failure.what()));
  }
}

void Connection::handle_world_part(const v1::WorldPart& part) {
  const std::size_t size = world_parts_.size() + part.packed().size();
  net::require(
      !part.packed().empty() && size < part.total_size() && part.total_size() <= net::max_server_frame_bytes,
      "part of the world");
  world_parts_ += part.packed();
  load_progress_ = static_cast<double>(size) / part.total_size();
}

void Connection::handle_world_offer(const v1::WorldOffer& offer) {
  const std::vector<std::uint32_t> missing =
      kept_worlds_.accept({offer.hash(), {offer.files().begin(), offer.files().end()}});
  if (missing.empty() && kept_worlds_.has_offered_world()) {
    finish_loading(kept_worlds_.load_offered());
    return;
  }
  v1::Frame request;
  request.mutable_world_request()->mutable_files()->Assign(missing.begin(), missing.end());
  transport_->send_frame(request.SerializeAsString(), false);
}

void Connection::handle_world(const v1::World& world) {
  std::string packed = std::exchange(world_parts_, {}) + world.packed();
  if (kept_worlds_.has_offer()) {
    kept_worlds_.add_world(std::move(packed));
    finish_loading(kept_worlds_.load_offered());
  } else {
    finish_loading(kept_worlds_.load_whole(world.hash(), cache_.take(world.hash(), std::move(packed))));
  }
}

void Connection::finish_loading(sim::WorldDef def) {
  has_world_ = true;
  load_progress_ = 1;
  listener_.world(std::move(def));
  v1::Frame ready;
  ready.mutable_ready();
  if (!ending_) transport_->send_frame(ready.SerializeAsString(), false);
}

void Connection::handle_baseline(const v1::Baseline& baseline, net::Time now) {
  net::require(has_world_ && (baseline.has_keys() || joined()), "join");
  if (baseline.has_keys()) {
    const v1::Keys& keys = baseline.keys();
    net::require(keys.connection() != 0 && keys.to_server().size() == net::secret_bytes &&
                     keys.to_client().size() == net::secret_bytes,
                 "keys");
    if (!joined()) join_round_trip_ = now - last_stream_activity_;
    connection_ = net::ConnectionId{keys.connection()};
    resume_secret_ = keys.resume_secret();
    channel_.rekey(connection_, keys.to_server(), keys.to_client(), keys.first_packet());
    udp_good_until_ = next_probe_ = respond_until_ = net::Time::min();
  }
  stream_state_ = StreamState::ready;
  changes_world_ = false;
  last_received_ = now;
  epoch_ = baseline.epoch();
  newest_snapshot_ = newest_changes_ = baseline.snapshot().tick();
  grace_period_ = std::min<net::Time>(max_grace_period, std::chrono::milliseconds(baseline.grace_ms()));
  listener_.baseline(baseline, channel_.receiver().read_backlog(baseline.backlog()));
}

void Connection::handle_packet(std::string_view bytes, bool by_udp, net::Time now) {
  thread_local v1::Packet packet;
  const std::optional<net::Channel::Received> received = channel_.open(bytes, packet);
  if (!received || packet.epoch() != epoch_) return;
  bytes_in_ += bytes.size() + (by_udp ? 0 : stream_overhead);
  last_received_ = now;
  if (by_udp) udp_good_until_ = std::max(udp_good_until_, now + net::udp_timeout);
  if (by_udp && packet.challenge() != 0) {
    challenge_response_ = packet.challenge();
    // The server sends snapshots by UDP only after it has received the response, which takes a round trip.
    udp_good_until_ = respond_until_ = now + net::udp_timeout + round_trip();
  }
  // A snapshot that arrives after a newer one is useless. Its packet is not acknowledged, so the server sends
  // again whatever is still needed.
  const bool has_changes = packet.has_snapshot() || packet.has_continuation();
  const v1::Snapshot& changes = packet.has_snapshot() ? packet.snapshot() : packet.continuation();
  if (has_changes && changes.tick() < newest_changes_) return;
  if (packet.has_snapshot() && changes.tick() == newest_snapshot_) return;
  channel_.accept(*received, packet, now);
  listener_.events();
  if (!has_changes) return;
  newest_changes_ = changes.tick();
  if (packet.has_snapshot()) newest_snapshot_ = changes.tick();
  (packet.has_snapshot() ? listener_.snapshot : listener_.continuation)(changes);
}

void Connection::handle_stream_failure(const TransportEvent& failure, net::Time now) {
  stream_state_ = StreamState::closed;
  last_stream_activity_ = now;
  // A different certificate at the same address means that the original server is gone.
  refused_ = failure.type == EventType::refused || failure.type == EventType::untrusted;
  if (failure.type == EventType::protocol_error) end("protocol_error", failure.content);
  if (!joined())
    end(failure.type == EventType::untrusted ? "untrusted_server" : "cannot_connect", failure.content);
}

void Connection::check_timeouts(net::Time now) {
  const net::Time waited = now - last_stream_activity_;
  if (!joined()) {
    if (waited > (stream_state_ == StreamState::connecting ? first_connect_timeout : join_timeout))
      end("timed_out", "the server did not answer the join");
    return;
  }
  const net::Time silence = now - last_received_;
  if (refused_ && silence > outage_timeout) {
    end("server_gone", "the server has stopped");
  } else if (silence > grace_period_) {
    end("timed_out", fmt::format("the server has been silent for {} s", net::to_seconds(grace_period_)));
  } else if (stream_state_ == StreamState::closed ? waited > reconnect_delay
             : stream_state_ != StreamState::ready
                 ? waited > connect_timeout
                 : waited > net::stream_timeout || (silence > outage_timeout && waited > outage_timeout)) {
    open_stream(now);
  } else if (stream_state_ == StreamState::ready &&
             now - last_heartbeat_ >= std::min(longest_heartbeat_period, grace_period_ / 3)) {
    last_heartbeat_ = now;
    transport_->send_frame({}, false);
  }
}

void Connection::send(v1::Packet& packet, std::size_t budget, net::Time now) {
  if (ending_ || !joined()) return;
  const bool udp_allowed = options_.transport != Transport::tcp;
  const bool udp_works = now < udp_good_until_;
  const bool by_stream =
      stream_state_ == StreamState::ready && options_.transport != Transport::udp && !udp_works;
  if (!by_stream && !udp_allowed) return;

  packet.clear_runs();
  channel_.sender().write(packet, channel_.next_number(), budget);
  packet.set_probe(!by_stream && !udp_works);
  packet.set_response(now < respond_until_ ? challenge_response_ : 0);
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
