#include "session/session.hpp"

#include <algorithm>

#include "net/codec/event_codec.hpp"
#include "net/codec/input_codec.hpp"
#include "net/snapshot/exact_codec.hpp"
#include "sim/def/validation.hpp"
#include "sim/math/units.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::sdk {
namespace {

using namespace std::chrono_literals;

/// A packet with acks is sent at least this often, even if there are no inputs.
constexpr net::Time idle_send_period = 50ms;
/// After a frame that is longer than this, no inputs are recorded for the skipped ticks.
constexpr double longest_catch_up_seconds = 0.25;
constexpr std::size_t packet_budget = net::max_payload_bytes - net::Channel::overhead_bytes;
constexpr std::size_t inputs_overhead = 16;
/// While messages are waiting, inputs get only this many bytes, so that the largest message still fits.
constexpr std::size_t input_budget_with_messages = 64;
constexpr std::size_t max_unsent_messages = 1024;
/// One second of messages plus all messages in flight must stay under the server's limit of 200 a second.
constexpr double messages_per_second = 120;
constexpr std::size_t max_messages_in_flight = 64;
constexpr std::size_t max_pending_events = 65536;
constexpr std::size_t max_exact_bodies = 256;

/// Whether an event is delayed until the interpolated time reaches it. The player's own body and shots are
/// drawn at the predicted time, so events about them are already late when they arrive.
bool waits_for_interpolation(const net::GameEvent& event, PlayerId player) {
  const auto own = [&](const sim::Identity& party) {
    return player != PlayerId::none && (party.player == player || party.owner == player);
  };
  if (const auto* contact = std::get_if<sim::ContactEvent>(&event.content))
    return !own(contact->touch.a) && !own(contact->touch.b);
  if (const auto* ray = std::get_if<net::RayEvent>(&event.content)) return !own(ray->shooter);
  return std::holds_alternative<sim::TileChange>(event.content);
}

}  // namespace

Session::Game::Game(const std::shared_ptr<const sim::CompiledWorld>& compiled, Clock start,
                    net::SnapshotFormat format, const Session& session)
    : def(&compiled->def()),
      clock(std::move(start)),
      snapshots(*def, format),
      predictor(session.player_ != PlayerId::none && session.connection_.options().draws
                    ? std::make_unique<Predictor>(compiled, session.player_, snapshots, session.inputs_)
                    : nullptr),
      interpolator({def, &snapshots, predictor.get(), session.player_}) {}

Session::Session(ClientOptions options, std::unique_ptr<PacketTransport> transport)
    : message_rate_(messages_per_second, transport->now()),
      connection_(std::move(options), std::move(transport),
                  {.world = [this](sim::WorldDef def) { handle_world(std::move(def)); },
                   .baseline = [this](const v1::Baseline& baseline,
                                      bool events_complete) { handle_baseline(baseline, events_complete); },
                   .snapshot = [this](const v1::Snapshot& snapshot) { handle_snapshot(snapshot); },
                   .continuation = [this](const v1::Snapshot& changes) { handle_continuation(changes); },
                   .events = [this] { read_events(); }}) {}

void Session::update() {
  const net::Time now = connection_.now();
  // The views point into bodies that this update may free, and a controller may throw before they are made
  // again.
  if (game_) game_->interpolator.take_back_bodies(view_);
  view_.events.clear();
  corrections_.clear();
  // Bodies that were removed in the last frame have been reported, so they can be dropped now.
  if (game_) game_->snapshots.forget_before(frame_time_.interpolated);
  connection_.receive(now);
  if (!game_) return;
  if (!connection_.ending()) {
    // A world's first baseline may have set `last_update_` to a later time than `now`.
    advance(*game_, std::max(now, last_update_));
    if (view_.exceeds_limits())
      connection_.end("protocol_error", "the server sent nonsense: more than a match can hold");
    return;
  }
  dispatch_events(std::numeric_limits<double>::infinity());
  view_.end_contacts(snapshot_tick_);
}

void Session::advance(Game& game, net::Time now) {
  if (connection_.paused() || connection_.changes_world()) standstill_ += now - last_update_;
  if (has_new_snapshot_) reconcile(game, now - standstill_);
  if (std::exchange(has_new_changes_, false)) game.interpolator.capture_corrections();
  game.clock.advance(now - standstill_);
  const bool has_inputs = record_inputs(game);
  if (has_inputs || now - last_sent_ >= idle_send_period) send_packet(now);

  if (game.predictor) {
    game.predictor->advance_to(tick_, view_);
    view_.show_broken_tiles(tick_, game.predictor->broken_tiles());
  }
  frame_time_ = {game.clock.predicted(), game.clock.interpolated(), snapshot_tick_};
  view_.now = player_ != PlayerId::none ? frame_time_.predicted : frame_time_.interpolated;
  dispatch_events(frame_time_.interpolated);
  if (connection_.options().draws)
    game.interpolator.interpolate(frame_time_, net::to_seconds(now - last_update_), exact_, view_);
  last_update_ = now;
}

void Session::reconcile(Game& game, net::Time match_time) {
  // After a slow frame the snapshot can be ahead of the prediction. The ticks between them are predicted
  // first, because their shots would otherwise never be reported.
  if (game.predictor && can_catch_up_to(snapshot_tick_, game))
    game.predictor->advance_to(snapshot_tick_, view_);
  has_new_snapshot_ = false;
  game.clock.on_snapshot(snapshot_tick_, match_time);
  const std::set<BodyId> changed = game.snapshots.take_changed();
  if (game.predictor) {
    if (connection_.channel().receiver().expected() >= events_end_)
      game.predictor->mend_tiles_through(snapshot_tick_);
    game.predictor->reconcile(snapshot_tick_, exact_, changed);
  }
  inputs_.forget_before(snapshot_tick_);
}

bool Session::can_catch_up_to(Tick tick, const Game& game) const {
  return tick_ != Tick{} && tick - tick_ <= game.def->ticks(longest_catch_up_seconds) + 1;
}

bool Session::record_inputs(Game& game) {
  const Tick due{static_cast<std::int64_t>(std::floor(game.clock.predicted())) + 1};
  if (due <= tick_) return false;
  const Tick first = can_catch_up_to(due, game) ? tick_ + 1 : due;
  tick_ = due;
  if (player_ == PlayerId::none) return false;
  for (Tick tick = first; tick <= due; ++tick) {
    const double lag =
        std::clamp<double>(sim::as_double(tick) - frame_time_.interpolated, 0, net::max_input_lead);
    const net::View view{static_cast<std::int32_t>(std::lround(lag * net::View::steps_per_tick)),
                         static_cast<std::int32_t>(std::min(tick - frame_time_.newest, net::max_input_lead))};
    // The server has already run a tick that a snapshot shows, so a new press waits for a later tick.
    if (tick <= snapshot_tick_)
      inputs_.repeat(tick, view);
    else
      inputs_.record(tick, view, *game.def);
    game.clock.on_input_recorded(tick);
  }
  return true;
}

void Session::send_packet(net::Time now) {
  net::Channel& channel = connection_.channel();
  for (const net::DeliveryStatus delivery : channel.take_deliveries()) inputs_.on_delivery(delivery);
  for (; !unsent_messages_.empty() && channel.sender().backlog() < max_messages_in_flight &&
         message_rate_.take(now);
       unsent_messages_.pop_front()) {
    channel.sender().push(std::move(unsent_messages_.front()));
  }
  v1::Inputs& inputs = *outgoing_.mutable_inputs();
  inputs.Clear();
  net::encode(inputs_.unacknowledged(channel.next_number()),
              channel.sender().has_unsent() ? input_budget_with_messages : packet_budget - inputs_overhead,
              inputs);
  connection_.send(outgoing_, packet_budget - inputs.ByteSizeLong() - 3, now);
  last_sent_ = now;
}

void Session::dispatch_events(double interpolated) {
  for (; !pending_events_.empty(); pending_events_.pop_front()) {
    const net::GameEvent& next = pending_events_.front();
    const bool early = sim::as_double(next.tick) > interpolated && waits_for_interpolation(next, player_);
    if (early && pending_events_.size() < max_pending_events) return;
    view_.apply(next);
  }
}

void Session::handle_world(sim::WorldDef def) {
  const ClientOptions& options = connection_.options();
  if (options.spectate || !options.draws) {
    next_world_ = sim::CompiledWorld::for_watching(std::move(def));
    return;
  }
  sim::validate(def);
  try {
    next_world_ = std::make_shared<const sim::CompiledWorld>(std::move(def), options.extensions);
  } catch (const Error& failure) {
    connection_.end("missing_extension", failure.what());
  }
}

void Session::enter_world(Tick tick, net::SnapshotFormat format) {
  // These are the old world's. Those that the channel still holds came with the baseline, and are the new
  // one's.
  dispatch_events(std::numeric_limits<double>::infinity());
  game_.reset();
  compiled_ = std::exchange(next_world_, nullptr);
  inputs_.restart();
  tick_ = {};
  frame_time_ = {};
  standstill_ = {};
  last_update_ = connection_.now();
  game_ = std::make_unique<Game>(
      compiled_, Clock(compiled_->def(), tick, connection_.round_trip(), last_update_), format, *this);
  view_.enter_world(compiled_, tick);
  if (game_->predictor) view_.predicted_player = player_;
}

void Session::handle_baseline(const v1::Baseline& baseline, bool events_complete) {
  const Tick tick = net::decode_tick(baseline.snapshot().tick());
  if (!game_) {
    net::require(baseline.player() == 0 || !connection_.options().spectate, "join");
    player_ = PlayerId{baseline.player()};
    match_ = baseline.match();
  }
  if (next_world_)
    enter_world(tick, baseline.dense_snapshots() ? net::SnapshotFormat::dense : net::SnapshotFormat::basic);
  const sim::WorldDef& def = compiled_->def();
  if (baseline.has_keys()) inputs_.forget_packets();
  read_events();
  dispatch_events(std::numeric_limits<double>::infinity());
  if (!events_complete) view_.events.emplace_back(tick, EventsMissed{});

  std::vector<net::GameEvent> state;
  for (const v1::Event& event : baseline.state()) state.push_back(net::decode(event, def));
  view_.apply_full_state(state, tick);
  if (Predictor* predictor = game_->predictor.get()) {
    predictor->mend_tiles_through(predictor->store().tick());
    for (const sim::TileChange& change : tile_changes_to_reach(predictor->store().tiles(), state))
      predictor->set_tile(change);
  }
  store_snapshot(baseline.snapshot(), true);
}

void Session::store_snapshot(const v1::Snapshot& snapshot, bool full) {
  const Tick tick = net::decode_tick(snapshot.tick());
  net::require(tick >= snapshot_tick_ && std::cmp_less_equal(snapshot.exact_size(), max_exact_bodies),
               "snapshot");
  snapshot_tick_ = tick;
  events_end_ = snapshot.events_end();
  has_new_snapshot_ = true;
  if (!connection_.options().draws) return;
  game_->snapshots.apply(snapshot, full);
  has_new_changes_ = true;
  exact_.clear();
  for (const v1::ExactBody& body : snapshot.exact()) {
    if (game_->snapshots.find(BodyId{body.id()}) != nullptr)
      exact_.push_back(net::decode(body, compiled_->def()));
  }
  std::ranges::sort(exact_, {}, &sim::BodyState::id);
}

void Session::handle_continuation(const v1::Snapshot& changes) {
  if (!connection_.options().draws) return;
  game_->snapshots.apply(changes, false);
  has_new_changes_ = true;
}

void Session::handle_snapshot(const v1::Snapshot& snapshot) {
  store_snapshot(snapshot, false);
  ++counts_.snapshots;
  counts_.waiting_bodies = snapshot.waiting();
  game_->clock.set_link_quality(connection_.round_trip(), snapshot.input_loss() / 1000.0,
                                connection_.channel().loss_in());
  if (snapshot.has_input_tick())
    game_->clock.on_input_timing(snapshot_tick_ + snapshot.input_tick(), snapshot.input_spare());
  for (const v1::Contact& update : snapshot.updates()) {
    sim::ContactEvent event = net::decode(update, compiled_->def());
    if (event.phase == ContactPhase::update) pending_events_.push_back({snapshot_tick_, std::move(event)});
  }
  if (const auto score = game_->predictor ? game_->predictor->score(snapshot_tick_, exact_) : std::nullopt) {
    ++counts_.predictions;
    counts_.mispredictions += score->exact ? 0U : 1U;
    corrections_.push_back(score->distance);
  }
}

void Session::read_events() {
  while (const std::optional<std::string> item = connection_.channel().receiver().next()) {
    v1::Event message;
    net::require(item->size() <= net::max_packet_bytes && message.ParseFromString(*item), "event");
    const net::GameEvent& event = pending_events_.emplace_back(net::decode(message, compiled_->def()));
    // Prediction needs a tile change as early as possible. The game sees it later, at the interpolated time.
    const auto* change = std::get_if<sim::TileChange>(&event.content);
    if (change == nullptr || !game_->predictor) continue;
    game_->predictor->set_tile(*change);
    view_.predicted_tiles.note_answer(change->place);
  }
}

bool Session::send(const Message& message) {
  net::check_message(message);
  v1::GameMessage encoded;
  net::encode(message, encoded);
  return enqueue(encoded);
}

bool Session::chat(std::string_view text, bool to_team) {
  net::check_chat_text(text);
  if (player_ == PlayerId::none || !compiled_->def().chat) return false;
  v1::GameMessage encoded;
  encoded.mutable_chat()->set_text(std::string(text));
  encoded.mutable_chat()->set_to_team(to_team);
  return enqueue(encoded);
}

bool Session::enqueue(const v1::GameMessage& message) {
  if (connection_.ending() || unsent_messages_.size() >= max_unsent_messages) return false;
  unsent_messages_.push_back(std::make_shared<const std::string>(message.SerializeAsString()));
  return true;
}

LinkStats Session::stats() const {
  LinkStats stats = connection_.stats();
  stats.snapshots = counts_.snapshots;
  stats.predictions = counts_.predictions;
  stats.mispredictions = counts_.mispredictions;
  stats.waiting_bodies = counts_.waiting_bodies;
  if (!game_) return stats;
  const auto seconds = [&](double ticks) { return Seconds(ticks / game_->def->tick_rate); };
  stats.jitter = seconds(game_->clock.jitter());
  stats.lead = seconds(game_->clock.predicted() - sim::as_double(snapshot_tick_));
  stats.delay = seconds(game_->clock.delay());
  return stats;
}

}  // namespace tilewire::sdk
