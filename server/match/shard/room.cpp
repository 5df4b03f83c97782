#include "match/shard/room.hpp"

#include "text.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::match {
namespace {

constexpr std::int64_t ticks_between_memory_lists = 4;
/// The memory of more active bodies would not stay in the cache until the tick reads it.
constexpr std::size_t max_prefetched_bodies = 1024;

/// Whether the mode has sent it. A baseline does not make up for such an event.
bool is_from_mode(const net::GameEvent& event) {
  return std::holds_alternative<Message>(event.content) ||
         std::holds_alternative<net::PlaySoundEvent>(event.content) ||
         std::holds_alternative<net::AnnouncementEvent>(event.content) ||
         std::holds_alternative<Leaderboard>(event.content);
}

std::string error_frame(const std::string& error, bool paused) {
  v1::Frame frame;
  frame.mutable_game_error()->set_text(text::printable_lines(error));
  frame.mutable_game_error()->set_paused(paused);
  return frame.SerializeAsString();
}

}  // namespace

Room::Room(ShardContext& context, MatchId id, const MatchState::Setup& setup, net::Time first_tick)
    : context_(&context), id_(id), ticker_(setup.game->def().tick_rate, first_tick), snapshot_(*setup.game) {
  MatchState::Observer observer{
      .on_event = [this](const AddressedEvent& addressed) { publish(addressed); },
      .on_removal =
          [this](BodyId body, Removal why) {
            snapshot_.note_removal({body, state_ ? state_->world().tick() : Tick{}, why});
          },
      .on_result = [this](const RoundResult& result) { context_->output->post(result); },
      .on_print = [this](const std::string& line) { context_->output->post(Printed{id_, line}); },
      .on_leave_world = [this](const content::Game& next) { leave_world(next); },
      .on_enter_world = [this] { enter_world(); },
      .on_store_request =
          [this](StoreRequest request) { context_->output->post(ToStore{id_, std::move(request)}); }};
  state_ = std::make_unique<MatchState>(setup, std::move(observer));
  context_->output->post(StatusChanged{id_, state_->rounds().status()});
}

void Room::publish(const AddressedEvent& addressed) {
  const auto* contact = std::get_if<sim::ContactEvent>(&addressed.event.content);
  if (!state_ || (contact != nullptr && contact->phase == ContactPhase::update)) return;
  if (admitting_ && is_from_mode(addressed.event)) welcome_messages_.push_back(addressed);
  const EventVisibility visibility(addressed, *state_);
  net::Item shared;
  for (const auto& peer : peers_) peer->on_event(visibility, shared);
  if (recorder_) recorder_->on_event(visibility);
  notify_lobby(addressed.event);
}

void Room::notify_lobby(const net::GameEvent& event) {
  if (const auto* status = std::get_if<Status>(&event.content))
    context_->output->post(StatusChanged{id_, *status});
  const auto* entry = std::get_if<net::PlayerEvent>(&event.content);
  if (entry == nullptr) return;
  if (entry->player.bot) context_->output->post(BotChanged{id_, *entry});
  for (const auto& peer : peers_) {
    if (peer->player() == entry->player.id) context_->output->post(Seated{peer->connection(), entry->player});
  }
}

const Peer* Room::peer_of(const std::string& account) const {
  for (const auto& peer : peers_) {
    const bool seated = !account.empty() && peer->player() != PlayerId::none;
    if (seated && state_->roster().seats().at(peer->player()).account == account) return peer.get();
  }
  return nullptr;
}

std::optional<PlayerJoin> Room::player_of(const Admit& admit) const {
  std::optional<PlayerJoin> join = admit.player;
  if (join) {
    // The match may have moved to another game while the client was joining.
    join->team = same_team(join->team, admit.setup.game->def(), state_->world().def());
    join->kind = same_kind(join->kind, admit.setup.game->def(), state_->world().def());
  }
  return join;
}

Peer& Room::admit(const Admit& admit, PlayerId inherited, net::Time now) {
  const std::optional<PlayerJoin> join = player_of(admit);
  admitting_ = true;
  const PlayerId player = inherited == PlayerId::none && join ? state_->join(*join) : inherited;
  admitting_ = false;
  if (inherited != PlayerId::none && join) state_->rejoin(inherited, *join);

  Peer& peer = *peers_.emplace_back(std::make_unique<Peer>(*context_, *state_, admit, player, now));
  attach(peer, admit.stream, admit.stream_kind, now);
  for (const AddressedEvent& addressed : std::exchange(welcome_messages_, {})) {
    net::Item item;
    peer.on_event(EventVisibility(addressed, *state_), item);
  }
  if (player != PlayerId::none)
    context_->output->post(Seated{admit.connection, state_->roster().seats().at(player).info});
  return peer;
}

void Room::attach(Peer& peer, StreamId stream, Path stream_kind, net::Time now) {
  snapshot_.capture(*state_);
  peer.attach(stream, stream_kind, snapshot_, now);
  if (!error_frame_.empty()) peer.send_frame(error_frame_);
  for (Leaderboard& board : state_->storage().leaderboards().shown()) {
    const AddressedEvent addressed{{state_->world().tick(), std::move(board)}};
    net::Item item;
    peer.on_event(EventVisibility(addressed, *state_), item);
  }
}

void Room::change_game(MatchState::Setup setup, net::Time now) {
  // If the same error comes again, it is reported again.
  if (reported_failure_) reported_failure_ = "";
  // The match stays on its map, unless another one has been put first in the list.
  const std::string first = setup.game->maps.front()->map_name;
  const bool has_new_first = first != state_->game().maps.front()->map_name;
  if (auto on_map = content::with_map(setup.game, has_new_first ? first : state_->game().map_name))
    setup.game = std::move(on_map);
  if (state_->differs_only_in_rules(*setup.game)) {
    state_->reload_rules(setup);
    return;
  }
  now_ = now;
  ticker_ = Ticker(setup.game->def().tick_rate, ticker_.deadline());
  state_->change_game(setup);
}

void Room::leave_world(const content::Game& next) {
  snapshot_.capture(*state_);
  if (recorder_) recorder_->leave_world(snapshot_, next);
  for (const auto& peer : peers_) peer->leave_world(next.hash);
  world_memory_.clear();
  snapshot_ = WorldSnapshot(next);
  context_->output->post(MapChanged{id_, next.map_name});
}

void Room::enter_world() {
  snapshot_.capture(*state_);
  if (recorder_) recorder_->record(snapshot_);
  for (const auto& peer : peers_) peer->enter_world(snapshot_, now_);
}

void Room::on_world_loaded(Peer& peer, const WorldLoaded& loaded, net::Time now) {
  snapshot_.capture(*state_);
  peer.on_world_loaded(loaded, snapshot_, now);
}

void Room::report_errors() {
  const std::optional<std::string>& failure = state_->failure();
  const std::string& reload_error = context_->reload_error;
  if (failure == reported_failure_ && reload_error == reported_reload_error_) return;
  if (failure && failure != reported_failure_) context_->output->post(MatchPaused{id_, *failure});
  reported_failure_ = failure;
  reported_reload_error_ = reload_error;
  error_frame_ = error_frame(reload_error.empty() ? failure.value_or("") : reload_error, failure.has_value());
  for (const auto& peer : peers_) peer->send_frame(error_frame_);
}

void Room::release(const Peer& peer, bool keep_seat) {
  const PlayerId player = peer.player();
  std::erase_if(peers_, [&](const auto& each) { return each.get() == &peer; });
  if (player != PlayerId::none && !keep_seat) state_->leave(player);
}

void Room::tick(net::Time now) {
  context_->counters.tick_lateness.observe(now - ticker_.deadline());
  context_->counters.skipped_ticks.add(static_cast<std::uint64_t>(ticker_.take(now)));
  context_->counters.ticks.add();
  now_ = now;

  prefetch_all(peer_memory_);
  for (const auto& peer : peers_) peer->before_tick(now);
  report_errors();
  if (state_->failure()) {
    for (const auto& peer : peers_) peer->keep_alive(now);
    return;
  }
  prefetch_all(world_memory_);
  state_->tick();
  context_->counters.drop(Drop::shot, state_->world().refused_shots());
  if (number(state_->world().tick()) % ticks_between_memory_lists == 0) list_hot_memory();
  if (number(state_->world().tick()) % state_->world().def().snapshot_interval() != 0) return;
  prefetch_all(peer_memory_);
  snapshot_.capture(*state_);
  for (const auto& peer : peers_) peer->send_snapshot(snapshot_, now);
  if (recorder_) recorder_->record(snapshot_);
  snapshot_.forget_changes();
}

// Following these pointers is cheap now, while the tick has left them in the cache.
void Room::list_hot_memory() {
  const sim::BodyStore& store = state_->world().store();
  peer_memory_.clear();
  world_memory_.clear();
  if (store.active().size() > max_prefetched_bodies) return;
  for (const auto& peer : peers_) peer->list_hot_memory(peer_memory_);
  for (const auto& seat : state_->roster().seats()) peer_memory_.push_back(MemoryRange::of(seat));
  store.list_hot_memory(world_memory_);
}

void Room::start_recording() {
  snapshot_.capture(*state_);
  recorder_.emplace(*state_, id_, *context_->output).record(snapshot_);
}

void Room::finish() {
  state_->save_all();
  for (const auto& peer : peers_) peer->send_last_events();
  if (!recorder_) return;
  snapshot_.capture(*state_);
  recorder_->finish(snapshot_);
}

}  // namespace tilewire::match
