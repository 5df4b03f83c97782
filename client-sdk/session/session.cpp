#include "session/session.hpp"

#include <algorithm>

#include "net/codec/event_codec.hpp"
#include "net/codec/world_codec.hpp"
#include "sim/def/validation.hpp"
#include "sim/math/units.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::sdk {
namespace {

using namespace std::chrono_literals;

/// Acks go out at least this often, with or without inputs.
constexpr net::Time idle_send_period = 50ms;
/// After a longer frame than this, the ticks in between get no inputs.
constexpr double longest_catch_up_seconds = 0.25;
constexpr std::size_t packet_room = net::max_payload_bytes - net::Channel::overhead_bytes;
constexpr std::size_t inputs_overhead = 16;
/// While messages wait, the inputs leave room for the largest.
constexpr std::size_t inputs_beside_messages = 64;
constexpr std::size_t max_unsent_messages = 1024;
/// A second's worth and all that are on their way must together stay under the server's 200.
constexpr double messages_per_second = 120;
constexpr std::size_t max_messages_in_flight = 64;
constexpr std::size_t max_waiting_events = 65536;
constexpr std::size_t max_exact_bodies = 256;

/// The own body and own shots are drawn ahead, so news of them is overdue as soon as it comes.
bool waits_to_be_drawn(const net::GameEvent& game_event, PlayerId player) {
  const auto own = [&](const sim::Identity& party) {
    return player != PlayerId::none && (party.player == player || party.owner == player);
  };
  if (const auto* contact = std::get_if<sim::ContactEvent>(&game_event.content))
    return !own(contact->touch.a) && !own(contact->touch.b);
  if (const auto* ray = std::get_if<net::RayEvent>(&game_event.content)) return !own(ray->shooter);
  return std::holds_alternative<sim::TileChange>(game_event.content);
}

}  // namespace

Session::Game::Game(const std::shared_ptr<const sim::CompiledWorld>& compiled, Clock start,
                    const Session& session)
    : def(&compiled->def()),
      clock(std::move(start)),
      snapshots(*def),
      predictor(session.player_ != PlayerId::none && session.connection_.options().draws
                    ? std::make_unique<Predictor>(compiled, session.player_, snapshots, session.inputs_)
                    : nullptr),
      interpolator({def, &snapshots, predictor.get(), session.player_}) {}

Session::Session(ClientOptions options, std::unique_ptr<PacketTransport> transport)
    : message_pace_(messages_per_second, transport->now()),
      connection_(
          std::move(options), std::move(transport),
          {.world = [this](const std::string& packed) { take_world(packed); },
           .baseline = [this](const v1::Baseline& baseline, bool whole) { take_baseline(baseline, whole); },
           .snapshot = [this](const v1::Snapshot& snapshot) { take_snapshot(snapshot); },
           .events = [this] { take_events(); }}) {}

void Session::update() {
  const net::Time now = connection_.now();
  shown_.events.clear();
  corrections_.clear();
  // A body that went in the last frame has been reported by now.
  if (game_) game_->snapshots.forget_before(seen_.drawn);
  connection_.receive(now);
  if (!game_) return;
  if (!connection_.ending()) {
    // The join's baseline sets the clock from a later reading than `now`.
    play(*game_, std::max(now, last_update_));
    if (shown_.overgrown())
      connection_.end("protocol_error", "the server sent nonsense: more than a match can hold");
    return;
  }
  shown_.bodies.clear();
  hand_over(std::numeric_limits<double>::infinity());
  shown_.end_contacts(snapshot_tick_);
}

void Session::play(Game& game, net::Time now) {
  if (std::exchange(fresh_, false)) correct(game, now);
  game.clock.advance(now);
  const bool has_inputs = make_inputs(game);
  if (has_inputs || now - last_sent_ >= idle_send_period) send_packet(now);

  if (game.predictor) game.predictor->advance_to(tick_, shown_.events);
  seen_ = {game.clock.predicted(), game.clock.drawn(), snapshot_tick_};
  shown_.now = player_ != PlayerId::none ? seen_.predicted : seen_.drawn;
  hand_over(seen_.drawn);
  if (connection_.options().draws)
    game.interpolator.paint(seen_, net::to_seconds(now - last_update_), exact_, shown_);
  last_update_ = now;
}

void Session::correct(Game& game, net::Time now) {
  game.clock.saw_snapshot(snapshot_tick_, now);
  if (game.predictor) game.predictor->reconcile(snapshot_tick_, exact_);
  if (connection_.options().draws) game.interpolator.absorb_corrections();
  inputs_.forget_before(snapshot_tick_);
}

bool Session::make_inputs(Game& game) {
  const Tick due{static_cast<std::int64_t>(std::floor(game.clock.predicted())) + 1};
  if (due <= tick_) return false;
  const Tick first =
      due - tick_ > game.def->ticks(longest_catch_up_seconds) + 1 || tick_ == Tick{} ? due : tick_ + 1;
  tick_ = due;
  if (player_ == PlayerId::none) return false;
  for (Tick tick = first; tick <= due; ++tick) {
    const double lag = std::clamp<double>(sim::as_double(tick) - seen_.drawn, 0, net::max_input_lead);
    const net::View view{static_cast<std::int32_t>(std::lround(lag * net::View::steps_per_tick)),
                         static_cast<std::int32_t>(std::min(tick - seen_.newest, net::max_input_lead))};
    inputs_.record(tick, view, *game.def);
    game.clock.made_input(tick);
  }
  return true;
}

void Session::send_packet(net::Time now) {
  net::Channel& channel = connection_.channel();
  for (const net::DeliveryStatus delivery : channel.take_deliveries()) inputs_.settle(delivery);
  for (; !unsent_.empty() && channel.sender().backlog() < max_messages_in_flight && message_pace_.take(now);
       unsent_.pop_front()) {
    channel.sender().push(std::move(unsent_.front()));
  }
  v1::Inputs& inputs = *outgoing_.mutable_inputs();
  inputs.Clear();
  net::encode(inputs_.unacknowledged(channel.next_number()),
              channel.sender().has_unsent() ? inputs_beside_messages : packet_room - inputs_overhead, inputs);
  connection_.send(outgoing_, packet_room - inputs.ByteSizeLong() - 3, now);
  last_sent_ = now;
}

void Session::hand_over(double drawn) {
  for (; !waiting_events_.empty(); waiting_events_.pop_front()) {
    const net::GameEvent& next = waiting_events_.front();
    const bool early = sim::as_double(next.tick) > drawn && waits_to_be_drawn(next, player_);
    if (early && waiting_events_.size() < max_waiting_events) return;
    shown_.apply(next);
  }
}

void Session::take_world(const std::string& packed) {
  sim::WorldDef def = net::unpack_world(packed);
  const ClientOptions& options = connection_.options();
  if (options.spectate || !options.draws) {
    compiled_ = sim::CompiledWorld::for_watching(std::move(def));
    return;
  }
  sim::validate(def);
  try {
    compiled_ = std::make_shared<const sim::CompiledWorld>(std::move(def), options.extensions);
  } catch (const Error& failure) {
    connection_.end("missing_extension", failure.what());
  }
}

void Session::take_baseline(const v1::Baseline& baseline, bool whole) {
  const sim::WorldDef& def = compiled_->def();
  const Tick tick = net::decode_tick(baseline.snapshot().tick());
  if (!game_) {
    net::require(baseline.player() == 0 || !connection_.options().spectate, "join");
    player_ = PlayerId{baseline.player()};
    match_ = baseline.match();
    last_update_ = connection_.now();
    game_ =
        std::make_unique<Game>(compiled_, Clock(def, tick, connection_.round_trip(), last_update_), *this);
    shown_.begin(compiled_);
  }
  if (baseline.has_keys()) inputs_.forget_packets();
  take_events();
  hand_over(std::numeric_limits<double>::infinity());
  if (!whole) shown_.events.emplace_back(tick, EventsMissed{});

  std::vector<net::GameEvent> state;
  for (const v1::Event& event : baseline.state()) state.push_back(net::decode(event, def));
  shown_.adopt(state, tick);
  if (Predictor* predictor = game_->predictor.get()) {
    for (const sim::TileChange& change : tile_changes_toward(predictor->store().tiles(), state))
      predictor->set_tile(change);
  }
  take_state(baseline.snapshot(), true);
}

void Session::take_state(const v1::Snapshot& snapshot, bool whole) {
  const Tick tick = net::decode_tick(snapshot.tick());
  net::require(tick >= snapshot_tick_ && std::cmp_less_equal(snapshot.exact_size(), max_exact_bodies),
               "snapshot");
  snapshot_tick_ = tick;
  fresh_ = true;
  if (!connection_.options().draws) return;
  game_->snapshots.apply(snapshot, whole);
  exact_.clear();
  for (const v1::ExactBody& body : snapshot.exact()) {
    if (game_->snapshots.find(BodyId{body.id()}) != nullptr)
      exact_.push_back(net::decode(body, compiled_->def()));
  }
  std::ranges::sort(exact_, {}, &net::ExactState::id);
}

void Session::take_snapshot(const v1::Snapshot& snapshot) {
  take_state(snapshot, false);
  ++counts_.snapshots;
  game_->clock.saw_link(connection_.round_trip(), snapshot.input_loss() / 1000.0,
                        connection_.channel().loss_in());
  if (snapshot.has_input_tick())
    game_->clock.saw_timing(snapshot_tick_ + snapshot.input_tick(), snapshot.input_spare());
  for (const v1::Contact& update : snapshot.updates()) {
    sim::ContactEvent event = net::decode(update, compiled_->def());
    if (event.phase == ContactPhase::update) waiting_events_.push_back({snapshot_tick_, std::move(event)});
  }
  if (const auto score = game_->predictor ? game_->predictor->score(snapshot_tick_, exact_) : std::nullopt) {
    ++counts_.predictions;
    counts_.mispredictions += score->exact ? 0U : 1U;
    corrections_.push_back(score->distance);
  }
}

void Session::take_events() {
  while (const std::optional<std::string> item = connection_.channel().receiver().next()) {
    v1::Event event;
    net::require(event.ParseFromString(*item), "event");
    const net::GameEvent& game_event = waiting_events_.emplace_back(net::decode(event, compiled_->def()));
    // Prediction wants a tile as early as it can have it. The game gets it when it is drawn.
    const auto* change = std::get_if<sim::TileChange>(&game_event.content);
    if (change != nullptr && game_->predictor) game_->predictor->set_tile(*change);
  }
}

bool Session::send(const Message& message) {
  net::check_message(message);
  if (connection_.ending() || unsent_.size() >= max_unsent_messages) return false;
  v1::GameMessage encoded;
  net::encode(message, encoded);
  unsent_.push_back(std::make_shared<const std::string>(encoded.SerializeAsString()));
  return true;
}

LinkStats Session::stats() const {
  LinkStats stats = connection_.stats();
  stats.snapshots = counts_.snapshots;
  stats.predictions = counts_.predictions;
  stats.mispredictions = counts_.mispredictions;
  if (!game_) return stats;
  const auto seconds = [&](double ticks) { return Seconds(ticks / game_->def->tick_rate); };
  stats.jitter = seconds(game_->clock.jitter());
  stats.lead = seconds(game_->clock.predicted() - sim::as_double(snapshot_tick_));
  stats.delay = seconds(game_->clock.delay());
  return stats;
}

}  // namespace tilewire::sdk
