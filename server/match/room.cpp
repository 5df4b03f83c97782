#include "match/room.hpp"

namespace tilewire::match {

Room::Room(ShardContext& context, MatchId id, Play::Setup setup, net::Time first_tick)
    : context_(&context),
      id_(id),
      ticker_(setup.game->def().tick_rate, first_tick),
      scene_(setup.game->def()) {
  Play::Observer observer{.notice = [this](const Notice& notice) { publish(notice); },
                          .removal =
                              [this](BodyId body, Removal why) {
                                scene_.note_removal(body, {play_ ? play_->world().tick() : Tick{}, why});
                              },
                          .result = [this](const RoundResult& result) { context_->outlet->post(result); }};
  play_ = std::make_unique<Play>(std::move(setup), std::move(observer));
  context_->outlet->post(StatusChanged{id_, play_->rounds().status()});
}

void Room::publish(const Notice& notice) {
  const auto* contact = std::get_if<sim::ContactEvent>(&notice.news.content);
  if (!play_ || (contact != nullptr && contact->phase == ContactPhase::update)) return;
  if (admitting_ && std::holds_alternative<Message>(notice.news.content)) greetings_.push_back(notice);
  const Bulletin bulletin(notice, *play_);
  net::Item shared;
  for (const auto& peer : peers_) peer->hear(bulletin, shared);
  if (recorder_) recorder_->hear(bulletin);
  tell_lobby(notice.news);
}

void Room::tell_lobby(const net::News& news) {
  if (const auto* status = std::get_if<Status>(&news.content))
    context_->outlet->post(StatusChanged{id_, *status});
  const auto* entry = std::get_if<net::PlayerNews>(&news.content);
  if (entry == nullptr) return;
  for (const auto& peer : peers_) {
    if (peer->player() == entry->player.id) context_->outlet->post(Seated{peer->connection(), entry->player});
  }
}

const Peer* Room::peer_of(const std::string& account) const {
  for (const auto& peer : peers_) {
    const bool seated = !account.empty() && peer->player() != PlayerId::none;
    if (seated && play_->seats().at(peer->player()).entrant.account == account) return peer.get();
  }
  return nullptr;
}

Peer& Room::admit(const Admit& admit, PlayerId inherited, net::Time now) {
  admitting_ = true;
  const PlayerId player =
      inherited == PlayerId::none && admit.entrant ? play_->join(*admit.entrant) : inherited;
  admitting_ = false;

  Peer& peer = *peers_.emplace_back(std::make_unique<Peer>(*context_, *play_, admit, player, now));
  attach(peer, admit.stream, now);
  for (const Notice& notice : std::exchange(greetings_, {})) {
    net::Item item;
    peer.hear(Bulletin(notice, *play_), item);
  }
  if (player != PlayerId::none)
    context_->outlet->post(Seated{admit.connection, play_->seats().at(player).info});
  return peer;
}

void Room::attach(Peer& peer, StreamId stream, net::Time now) {
  scene_.capture(play_->world().stage());
  peer.attach(stream, scene_, now);
}

void Room::release(const Peer& peer, bool keep_seat) {
  const PlayerId player = peer.player();
  std::erase_if(peers_, [&](const auto& each) { return each.get() == &peer; });
  if (player != PlayerId::none && !keep_seat) play_->leave(player);
}

void Room::tick(net::Time now) {
  context_->counters.tick_lateness.observe(now - ticker_.deadline());
  context_->counters.skipped_ticks.add(static_cast<std::uint64_t>(ticker_.take(now)));
  context_->counters.ticks.add();

  for (const auto& peer : peers_) sim::Stretch::of(*peer).fetch();
  for (const auto& peer : peers_) peer->prefetch();
  play_->prefetch();
  for (const auto& peer : peers_) peer->before_tick(now);
  play_->tick();
  if (number(play_->world().tick()) % play_->world().def().snapshot_interval() != 0) return;
  scene_.capture(play_->world().stage());
  for (std::size_t i = 0; i < peers_.size(); ++i) {
    if (i + 1 < peers_.size()) peers_[i + 1]->prefetch_replica();
    peers_[i]->send_snapshot(scene_, now);
  }
  if (recorder_) recorder_->record(scene_);
  scene_.forget_removals();
}

void Room::start_recording() {
  scene_.capture(play_->world().stage());
  recorder_.emplace(*play_, id_, *context_->outlet).record(scene_);
}

void Room::finish() {
  for (const auto& peer : peers_) peer->send_last_events();
  if (!recorder_) return;
  scene_.capture(play_->world().stage());
  recorder_->finish(scene_);
}

}  // namespace tilewire::match
