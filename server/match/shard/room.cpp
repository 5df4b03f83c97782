#include "match/shard/room.hpp"

namespace tilewire::match {
namespace {

constexpr std::int64_t ticks_between_memory_lists = 4;

/// Whether the mode has sent it. A baseline does not make up for such an event.
bool is_from_mode(const net::GameEvent& event) {
  return std::holds_alternative<Message>(event.content) ||
         std::holds_alternative<net::PlaySoundEvent>(event.content) ||
         std::holds_alternative<net::AnnouncementEvent>(event.content);
}

}  // namespace

Room::Room(ShardContext& context, MatchId id, const MatchState::Setup& setup, net::Time first_tick)
    : context_(&context),
      id_(id),
      ticker_(setup.game->def().tick_rate, first_tick),
      snapshot_(setup.game->def()) {
  MatchState::Observer observer{
      .on_event = [this](const AddressedEvent& addressed) { publish(addressed); },
      .on_removal =
          [this](BodyId body, Removal why) {
            snapshot_.note_removal(body, {state_ ? state_->world().tick() : Tick{}, why});
          },
      .on_result = [this](const RoundResult& result) { context_->output->post(result); }};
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

Peer& Room::admit(const Admit& admit, PlayerId inherited, net::Time now) {
  admitting_ = true;
  const PlayerId player =
      inherited == PlayerId::none && admit.player ? state_->join(*admit.player) : inherited;
  admitting_ = false;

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
  snapshot_.capture(state_->world().store());
  peer.attach(stream, stream_kind, snapshot_, now);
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

  for (const MemoryRange& range : hot_memory_) range.prefetch();
  for (const auto& peer : peers_) peer->before_tick(now);
  state_->tick();
  context_->counters.drop(Drop::shot, state_->world().refused_shots());
  if (number(state_->world().tick()) % ticks_between_memory_lists == 0) list_hot_memory();
  if (number(state_->world().tick()) % state_->world().def().snapshot_interval() != 0) return;
  snapshot_.capture(state_->world().store());
  for (const auto& peer : peers_) peer->send_snapshot(snapshot_, now);
  if (recorder_) recorder_->record(snapshot_);
  snapshot_.forget_removals();
}

// Following these pointers is cheap now, while the tick has left them in the cache.
void Room::list_hot_memory() {
  const sim::BodyStore& store = state_->world().store();
  hot_memory_.clear();
  for (const auto& seat : state_->roster().seats()) hot_memory_.push_back(MemoryRange::of(seat));
  for (const auto& body : store.bodies()) hot_memory_.push_back(MemoryRange::of(*body));
  store.physics().list_hot_memory(hot_memory_);
}

void Room::start_recording() {
  snapshot_.capture(state_->world().store());
  recorder_.emplace(*state_, id_, *context_->output).record(snapshot_);
}

void Room::finish() {
  for (const auto& peer : peers_) peer->send_last_events();
  if (!recorder_) return;
  snapshot_.capture(state_->world().store());
  recorder_->finish(snapshot_);
}

}  // namespace tilewire::match
