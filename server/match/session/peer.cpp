#include "match/session/peer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <tuple>

#include "net/codec/event_codec.hpp"
#include "net/codec/input_codec.hpp"
#include "net/crypto/crypto.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::match {
namespace {

constexpr std::size_t packet_budget = net::max_payload_bytes - net::Channel::overhead_bytes;
/// A snapshot's packet is this much smaller for a data channel, so that it fits one datagram with the headers
/// of DTLS and SCTP. A packet of events keeps its full size, which the largest message needs.
constexpr std::size_t data_channel_allowance = 100;
/// The bytes for a snapshot's tick, its feedback on the input timing, and its count of waiting bodies.
constexpr std::size_t snapshot_overhead = 28;
constexpr std::size_t events_end_bytes = 8;
/// Events take at most this much of a snapshot's packet, so that the player's own body always fits.
constexpr std::size_t events_share = packet_budget / 4;
constexpr int max_backlog_packets = 4;
/// An ack covers 64 packets, and must also reach back over a snapshot or two before this one.
constexpr int max_continuations = 15;
constexpr int max_updates = 8;
constexpr float lossy = 0.01F;
/// A client predicts about this many ticks further ahead than the round trip.
constexpr float usual_spare_ticks = 3;
constexpr float longest_lead_seconds = 0.6F;

/// Such an event means the same in every world, so it can wait while a client loads one. The baseline makes
/// up for the others.
bool is_only_text(const net::GameEvent& event) {
  return std::holds_alternative<Message>(event.content) ||
         std::holds_alternative<net::AnnouncementEvent>(event.content) ||
         std::holds_alternative<ChatLine>(event.content) ||
         std::holds_alternative<Leaderboard>(event.content);
}

net::Queueing queueing_of(const net::EncodedField& snapshot) {
  if (snapshot.content.empty()) return net::Queueing::keep;
  return snapshot.number == v1::Packet::kSnapshotFieldNumber ? net::Queueing::replace : net::Queueing::follow;
}

}  // namespace

net::Item encode_event(const net::GameEvent& event) {
  v1::Event message;
  net::encode(event, message);
  return std::make_shared<const std::string>(message.SerializeAsString());
}

Peer::Peer(ShardContext& context, MatchState& state, const Admit& admit, PlayerId player, net::Time now)
    : context_(&context),
      state_(&state),
      seat_(state.roster().find(player)),
      seat_input_(seat_ != nullptr ? &state.roster().input_of(player) : nullptr),
      connection_(admit.connection),
      resume_secret_(admit.resume_secret),
      inputs_(state.world().def(), state.world().tick()),
      event_filter_({}),
      known_(admit.snapshot_format),
      send_rate_(context.limits.send_rate, now),
      emit_([this](const net::GameEvent& event) { channel_.sender().push(encode_event(event)); }),
      backlog_policy_(context.limits.backlog),
      packet_rate_(context.limits.packets_per_second, now),
      message_rate_(context.limits.messages_per_second, now),
      last_heard_(now),
      world_sync_(admit.loaded_world, state.game().hash),
      may_see_concealed_(admit.sees_concealed) {
  event_filter_ = EventFilter(new_viewer(player));
}

Viewer Peer::new_viewer(PlayerId player) const {
  return {.player = player,
          .sees_concealed =
              player == PlayerId::none && (may_see_concealed_ || state_->game().spectators_see_all)};
}

void Peer::attach(StreamId stream, Path stream_kind, const WorldSnapshot& world, net::Time now) {
  route_ = {};
  route_.stream = stream;
  route_.stream_kind = stream_kind;
  last_heard_ = now;
  backlog_policy_.on_new_stream();
  world_sync_.on_new_stream();
  needs_keys_ = true;
  if (old_world_events_ && !old_world_events_->empty()) send_frame(*old_world_events_);
  catch_up(world, now);
}

void Peer::leave_world(const std::string& next_world) {
  const bool was_in_step = world_sync_.in_step();
  world_sync_.on_match_moved(next_world);
  if (!was_in_step || world_sync_.in_step()) return;
  // Events refer to kinds, teams and sounds by number, so the client must read these before the next world's.
  std::string last_events = last_events_frame();
  // A client that has missed the last change may still be in the world before, and could not read these.
  if (!old_world_events_) old_world_events_ = last_events;
  if (!last_events.empty()) send_frame(std::move(last_events));
  channel_.sender().forget(channel_.sender().end());
  first_epoch_of_world_ = epoch_ + 1;
}

void Peer::enter_world(const WorldSnapshot& world, net::Time now) {
  event_filter_ = EventFilter(new_viewer(player()));
  if (!world_sync_.in_step()) inputs_ = InputBuffer(state_->world().def(), state_->world().tick());
  catch_up(world, now);
}

void Peer::on_world_loaded(const WorldLoaded& loaded, const WorldSnapshot& world, net::Time now) {
  if (loaded.stream != route_.stream) return;
  world_sync_.on_loaded(loaded.hash);
  catch_up(world, now);
}

void Peer::catch_up(const WorldSnapshot& world, net::Time now) {
  if (world_sync_.in_step()) {
    send_baseline(world);
  } else if (route_.stream != StreamId::none && world_sync_.start_sending(now)) {
    context_->output->post(NeedsWorld{connection_, route_.stream});
  }
}

void Peer::send_frame(std::string frame) {
  if (route_.stream != StreamId::none) context_->output->post(SendFrame{route_.stream, std::move(frame)});
}

void Peer::detach(StreamId stream) {
  if (route_.stream == stream) route_.stream = StreamId::none;
}

void Peer::offer_data_channel(const DataChannelOffer& offer) {
  may_use_data_channel_ = true;
  context_->output->allow_data_channel(connection_, offer.password);
  send_frame(offer.frame);
}

Path Peer::path(net::Time now) const {
  if (const Endpoint* to = route_.datagram_path(now))
    return to->data_channel ? Path::data_channel : Path::udp;
  return route_.stream != StreamId::none ? route_.stream_kind : Path::none;
}

void Peer::disconnect(Limit limit, net::Reason reason, std::string text) {
  if (!disconnect_reason_) disconnect_reason_ = over_limit(limit, reason, std::move(text));
}

void Peer::receive(std::string_view bytes, const Endpoint* from, net::Time now) {
  v1::Packet& packet = *context_->incoming;
  const std::optional<net::Channel::Received> arrival = channel_.open(bytes, packet);
  if (!arrival) {
    context_->counters.drop(Drop::not_opened);
    return;
  }
  if (!packet_rate_.take(now)) {
    disconnect(Limit::packet_rate, net::Reason::too_fast,
               fmt::format("more than {} packets a second", context_->limits.packets_per_second));
    return;
  }
  last_heard_ = now;
  channel_.accept(*arrival, packet, now);
  if (unconfirmed_baseline_ && packet.epoch() == epoch_)
    channel_.sender().forget(*std::exchange(unconfirmed_baseline_, std::nullopt));
  if (packet.epoch() >= first_epoch_of_world_) {
    old_world_events_.reset();
    read_inputs(packet);
  }

  // An out-of-order packet may come from a path that the client has left, so it does not change the route. A
  // UDP probe is still answered.
  if (!arrival->newest && !(packet.probe() && from != nullptr)) return;
  if (from == nullptr) {
    route_.on_stream_packet();
  } else if (const auto challenge = route_.on_datagram(*from, packet.probe(), packet.response(), now)) {
    v1::Packet reply;
    reply.set_challenge(*challenge);
    send(reply, from, now);
  }
}

void Peer::read_inputs(const v1::Packet& packet) {
  if (net::decode(packet.inputs(), context_->inputs)) {
    context_->counters.late_inputs.add(inputs_.receive(context_->inputs, state_->world().tick()));
  } else {
    context_->counters.drop(Drop::malformed);
  }
}

void Peer::prefetch_for_packet() const {
  inputs_.memory().prefetch();
  for (const MemoryRange& range : channel_.memory()) range.prefetch();
}

void Peer::list_hot_memory(std::vector<MemoryRange>& out) const {
  out.push_back(MemoryRange::of(*this));
  out.push_back(inputs_.memory());
  std::ranges::copy(channel_.memory(), std::back_inserter(out));
  std::ranges::copy(known_.memory(), std::back_inserter(out));
}

void Peer::before_tick(net::Time now) {
  for (const net::DeliveryStatus delivery : channel_.take_deliveries()) {
    known_.on_delivery(delivery);
    send_rate_.on_delivery(delivery.delivered);
    (delivery.delivered ? context_->counters.packets_delivered : context_->counters.packets_lost).add();
  }
  if (now - last_heard_ > context_->limits.grace) {
    disconnect(Limit::grace, net::Reason::timed_out,
               fmt::format("the server heard nothing for {} s", net::to_seconds(context_->limits.grace)));
  }
  if (world_sync_.sent_at() && now - *world_sync_.sent_at() > context_->limits.join_time)
    disconnect(Limit::join_time, net::Reason::timed_out, "the new world took too long to load");
  if (state_->failure()) {
    deliver_messages(now);
    return;
  }
  const net::TimedInput input = inputs_.take(state_->world().tick() + 1);
  deliver_messages(now);
  if (seat_ == nullptr) return;
  *seat_input_ = {input.command, input.view, inputs_.next_change(input)};
  if (limits_visibility(state_->game())) update_viewer();
}

void Peer::update_viewer() {
  if (seat_ != nullptr && event_filter_.update_viewer(*seat_, *state_)) known_.on_team_changed();
}

void Peer::deliver_messages(net::Time now) {
  const Limits& limits = context_->limits;
  while (const std::optional<std::string> item = channel_.receiver().next()) {
    v1::GameMessage message;
    if (!message.ParseFromString(*item) ||
        message.name().size() + message.data().size() > limits.message_bytes) {
      disconnect(Limit::message_size, net::Reason::bad_request,
                 fmt::format("a message is malformed, or over {} bytes", limits.message_bytes));
    }
    if (!message_rate_.take(now))
      disconnect(Limit::message_rate, net::Reason::too_fast,
                 fmt::format("more than {} messages a second", limits.messages_per_second));
    if (disconnect_reason_) return;
    if (player() == PlayerId::none) continue;
    if (!message.has_chat()) {
      state_->deliver(player(), {message.name(), message.data()});
    } else if (!state_->chat(player(), message.chat().text(), message.chat().to_team())) {
      context_->counters.drop(Drop::chat);
    }
  }
}

void Peer::on_event(const EventVisibility& visibility, net::Item& shared) {
  if (!world_sync_.in_step() && !is_only_text(visibility.addressed().event)) return;
  if (visibility.addressed().only_team != Team::none) update_viewer();
  if (!event_filter_.accepts(visibility, emit_)) return;
  if (!shared) shared = encode_event(visibility.addressed().event);
  channel_.sender().push(shared);
}

SnapshotWriter::Request Peer::request(const WorldSnapshot& world) {
  const auto round_trip = static_cast<float>(net::to_seconds(channel_.round_trip().value_or(net::Time{})));
  return {.state = state_,
          .world = &world,
          .viewer = &event_filter_.viewer(),
          .known = &known_,
          .lead_seconds =
              std::min(longest_lead_seconds, round_trip + usual_spare_ticks * state_->world().def().dt()),
          .repeats = channel_.loss_out() > lossy};
}

ContactFeed::IsVisible Peer::is_visible(const WorldSnapshot& world) const {
  return [this, &world](BodyId id) {
    const std::optional<WorldSnapshot::Slot> slot = world.find(id);
    return slot && known_.is_visible(*slot);
  };
}

bool Peer::predicts_broken_tiles() const {
  return known_.format() == net::SnapshotFormat::dense && state_->game().compiled->breakable() != 0;
}

std::size_t Peer::snapshot_budget() const {
  return packet_budget - (may_use_data_channel_ ? data_channel_allowance : 0) - snapshot_overhead -
         (predicts_broken_tiles() ? events_end_bytes : 0);
}

void Peer::keep_alive(net::Time now) {
  const Endpoint* path = route_.datagram_path(now);
  if (!needs_keys_ && (path != nullptr || route_.stream != StreamId::none)) send_events(path, now);
}

void Peer::send_events(const Endpoint* to, net::Time now) {
  v1::Packet& events = *context_->outgoing;
  events.clear_runs();
  if (world_sync_.in_step()) channel_.sender().write(events, channel_.next_number(), packet_budget);
  send(events, to, now);
}

void Peer::send_snapshot(const WorldSnapshot& world, net::Time now) {
  if (!world_sync_.in_step()) {
    keep_alive(now);
    return;
  }
  update_viewer();
  event_filter_.reconcile_contacts(*state_, is_visible(world),
                                   known_.update(world, event_filter_.viewer(), state_->game()), emit_);
  check_backlog(world, now);
  const Endpoint* path = route_.datagram_path(now);
  if (path == nullptr && route_.stream == StreamId::none) return;

  v1::Packet& packet = *context_->outgoing;
  packet.clear_runs();
  std::size_t room =
      snapshot_budget() - channel_.sender().write(packet, channel_.next_number(), events_share);
  room -= context_->snapshot_writer.write(request(world), {channel_.next_number(), room}, context_->snapshot);
  v1::Snapshot& snapshot = *context_->snapshot_extras;
  snapshot.Clear();
  write_updates(snapshot, room);
  if (const auto timing = inputs_.take_timing()) {
    snapshot.set_input_tick(
        static_cast<std::int32_t>(std::max<std::int64_t>(timing->tick - world.tick(), INT16_MIN)));
    snapshot.set_input_spare(static_cast<std::int32_t>(std::max<std::int64_t>(timing->spare, INT16_MIN)));
  }
  snapshot.set_input_loss(static_cast<std::uint32_t>(channel_.loss_in() * 1000));
  if (known_.format() == net::SnapshotFormat::dense) snapshot.set_waiting(waiting_bodies_);
  if (predicts_broken_tiles() && channel_.sender().backlog() > 0)
    snapshot.set_events_end(channel_.sender().end());
  std::ignore = snapshot.AppendToString(&context_->snapshot);  // It fails only above 2 GiB.
  send_rate_.update(now, channel_.round_trip());
  send(packet, path, now, {v1::Packet::kSnapshotFieldNumber, context_->snapshot});

  for (int extra = 0; extra < max_backlog_packets && channel_.sender().has_unsent(); ++extra)
    send_events(path, now);
  send_continuations(path, now);
  const std::optional<net::Time> round_trip = channel_.round_trip();
  if (round_trip &&
      number(world.tick()) % state_->world().def().tick_rate < state_->world().def().snapshot_interval()) {
    context_->counters.round_trip.observe(*round_trip);
  }
}

void Peer::send_continuations(const Endpoint* to, net::Time now) {
  SnapshotWriter& writer = context_->snapshot_writer;
  v1::Packet& packet = *context_->outgoing;
  packet.clear_runs();
  const int most = known_.format() == net::SnapshotFormat::dense ? max_continuations : 0;
  for (int sent = 0; sent < most && writer.waiting() > 0 && send_rate_.allows_packet(); ++sent) {
    writer.write_continuation({channel_.next_number(), snapshot_budget()}, context_->snapshot);
    send(packet, to, now, {v1::Packet::kContinuationFieldNumber, context_->snapshot});
  }
  waiting_bodies_ = static_cast<std::uint32_t>(writer.waiting());
  context_->counters.waiting_bodies.add(waiting_bodies_);
}

std::string Peer::last_events_frame() {
  v1::Frame frame;
  if (channel_.sender().backlog() > 0) channel_.sender().write_backlog(*frame.mutable_last_events());
  return frame.SerializeAsString();
}

void Peer::send_last_events() {
  if (route_.stream != StreamId::none && channel_.sender().backlog() > 0) send_frame(last_events_frame());
}

// The player's own contacts come first, because a game is most likely to show those.
void Peer::write_updates(v1::Snapshot& snapshot, std::size_t budget) const {
  const sim::ContactTracker& contacts = state_->world().contacts();
  // Returns whether there may be room for another.
  const auto write = [&](sim::PairKey key) {
    const auto pair = contacts.open().find(key);
    if (pair == contacts.open().end()) return true;
    v1::Contact& update = *snapshot.add_updates();
    net::encode(sim::ContactEvent{ContactPhase::update, pair->second.touch}, update);
    const std::size_t cost = update.ByteSizeLong() + 3;
    if (cost > budget) {
      snapshot.mutable_updates()->RemoveLast();
      return false;
    }
    budget -= cost;
    return snapshot.updates_size() < max_updates;
  };
  const BodyId own = event_filter_.viewer().body;
  for (const sim::PairKey key : contacts.keys_of(own)) {
    if (event_filter_.contacts().knows(key) && !write(key)) return;
  }
  event_filter_.contacts().visit_keys(
      [&](sim::PairKey key) { return (own != BodyId::none && key.involves(own)) || write(key); });
}

void Peer::check_backlog(const WorldSnapshot& world, net::Time now) {
  net::ReliableSender& events = channel_.sender();
  const BacklogPolicy::Verdict verdict =
      backlog_policy_.judge({.events = events.backlog(),
                             .event_bytes = events.backlog_bytes(),
                             .removals = known_.backlog().removals.size(),
                             .has_stream = route_.stream != StreamId::none,
                             .awaits_baseline = unconfirmed_baseline_.has_value()},
                            now);
  if (verdict.drop_events) {
    context_->counters.drop(Drop::event, events.backlog());
    events.forget(events.end());
  }
  if (verdict.send_baseline) send_baseline(world);
  if (verdict.too_slow)
    disconnect(Limit::backlog, net::Reason::too_slow, "the client fell too far behind the match");
}

void Peer::send_baseline(const WorldSnapshot& world) {
  v1::Frame frame;
  v1::Baseline& baseline = *frame.mutable_baseline();
  if (std::exchange(needs_keys_, false)) {
    v1::Keys& keys = *baseline.mutable_keys();
    keys.set_connection(number(connection_));
    keys.set_to_server(net::random_bytes(net::secret_bytes));
    keys.set_to_client(net::random_bytes(net::secret_bytes));
    keys.set_resume_secret(resume_secret_);
    keys.set_first_packet(context_->first_packet);
    channel_.rekey(connection_, keys.to_client(), keys.to_server(), keys.first_packet());
  }
  baseline.set_epoch(++epoch_);
  baseline.set_player(number(player()));
  baseline.set_match(state_->name());
  baseline.set_dense_snapshots(known_.format() == net::SnapshotFormat::dense);
  baseline.set_grace_ms(static_cast<std::uint32_t>(context_->limits.grace / 1ms));

  update_viewer();
  known_ = KnownBodies(known_.format());
  known_.update(world, event_filter_.viewer(), state_->game());
  SnapshotWriter::Request everything = request(world);
  everything.repeats = false;
  std::string snapshot;
  context_->snapshot_writer.write(everything, {net::sent_on_stream, net::max_server_frame_bytes}, snapshot);
  std::ignore = baseline.mutable_snapshot()->ParseFromString(snapshot);
  event_filter_.emit_full_state(*state_, is_visible(world), [&](const net::GameEvent& event) {
    net::encode(event, *baseline.add_state());
  });
  channel_.sender().write_backlog(*baseline.mutable_backlog());
  unconfirmed_baseline_ = channel_.sender().end();

  context_->counters.baselines.add();
  send_frame(frame.SerializeAsString());
}

void Peer::send(v1::Packet& packet, const Endpoint* to, net::Time now, const net::EncodedField& snapshot) {
  packet.set_epoch(epoch_);
  const std::string_view bytes = channel_.seal(packet, now, snapshot);
  context_->counters.bytes_out.add(bytes.size());
  send_rate_.on_sent(bytes.size());
  if (to != nullptr) {
    context_->output->send_datagram(*to, bytes);
  } else {
    context_->output->post(SendFrame{route_.stream, net::packet_frame(bytes), queueing_of(snapshot)});
  }
}

}  // namespace tilewire::match
