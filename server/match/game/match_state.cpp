#include "match/game/match_state.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "match/game/spawn_finder.hpp"
#include "sim/access.hpp"

namespace tilewire::match {
namespace {

constexpr std::int64_t ticks_between_footprints = 4;

/// The one with the most, or none if several share that.
template <class Id>
Id sole_best(const std::vector<std::pair<std::int64_t, Id>>& scores) {
  if (scores.empty()) return {};
  const auto [most, best] = std::ranges::max(scores);
  return std::ranges::count(scores, most, &std::pair<std::int64_t, Id>::first) == 1 ? best : Id{};
}

}  // namespace

std::unique_ptr<Mode> MatchState::make_mode(const Setup& setup) {
  std::vector<Settings::Entry> entries = setup.rules;
  for (const Settings::Entry& entry : setup.game->settings) {
    if (std::ranges::find(entries, entry.key, &Settings::Entry::key) == entries.end())
      entries.push_back(entry);
  }
  Settings settings(std::move(entries), setup.game->mode_place);
  std::unique_ptr<Mode> mode = setup.mode.create(settings);
  Access::refuse_unread(settings);
  return mode;
}

MatchState::MatchState(Setup setup, Observer observer)
    : game_(setup.game),
      name_(setup.name),
      observer_(std::move(observer)),
      world_(game_->compiled),
      random_(setup.seed),
      lag_compensator_(game_->max_rewind),
      rounds_(*game_),
      match_(Access::make<Match>(*this)),
      announced_status_(rounds_.status()),
      mode_(make_mode(setup)) {
  set_up_round();
}

void MatchState::tick() {
  advance_round();
  apply_inputs();
  world_.step();
  lag_compensator_.record(world_.store());

  handle_contacts();
  handle_rays();
  apply_pending_removals();
  timers_.run(world_.tick());
  respawn_players();
  mode_->on_tick(match_);
  end_on_time();
  // What the mode has just removed or moved has ends of its own.
  handle_contacts();
  announce_changes();
  if (number(world_.tick()) % ticks_between_footprints == 0) note_footprint();
}

void MatchState::note_footprint() {
  footprint_.clear();
  for (const auto& seat : seats_) footprint_.push_back(sim::Stretch::of(seat));
  for (const auto& body : world_.store().bodies()) footprint_.push_back(sim::Stretch::of(*body));
  world_.store().physics().note_footprint(footprint_);
}

void MatchState::prefetch() const {
  for (const sim::Stretch& stretch : footprint_) stretch.fetch();
}

void MatchState::advance_round() {
  const Rounds::Change change = rounds_.advance(world_.tick(), seats_.size());
  if (change == Rounds::Change::new_round) set_up_round();
  if (change != Rounds::Change::none) freeze_players();
}

void MatchState::set_up_round() {
  while (!world_.store().bodies().empty()) discard(world_.store().bodies().back()->id(), Removal::by_mode);
  for (auto& [id, each] : seats_)
    each = {.info = {id, each.info.name, each.info.team},
            .player_join = each.player_join,
            .kicked = each.kicked,
            .announced = each.announced};
  handle_contacts();
  timers_.clear();
  const sim::TileMap& tiles = world_.store().tiles();
  while (!tiles.changes().empty()) {
    const sim::TilePlace place = tiles.changes().begin()->first;
    set_tile({place, tiles.original(place)});
  }

  for (const content::Placement& placement : game_->placements) {
    sim::BodyProperties properties = sim::BodyProperties::of(game_->def(), placement.kind);
    properties.tag = placement.tag;
    const BodyId id = world_.spawn(std::move(properties), placement.motion).id();
    if (placement.object) server_data_[id].object = placement.object;
  }
  mode_->on_start(match_);
  for (const auto& [id, each] : seats_) {
    if (each.body == BodyId::none && !each.respawn) spawn_player(id, std::nullopt, std::nullopt);
  }
}

void MatchState::apply_inputs() {
  for (auto& [id, each] : seats_) {
    if (sim::Body* own = world_.store().find(each.body)) own->rollback.command = each.command;
    each.command = each.command.repeated();
  }
}

void MatchState::handle_contacts() {
  while (std::optional<sim::ContactEvent> event = world_.next_contact()) {
    const Contact contact = event->touch.contact(event->phase, game_->def());
    tell(*std::move(event));
    switch (contact.phase) {
      case ContactPhase::begin: mode_->on_contact_begin(match_, contact); break;
      case ContactPhase::update: mode_->on_contact_update(match_, contact); break;
      case ContactPhase::end: mode_->on_contact_end(match_, contact); break;
    }
  }
}

void MatchState::handle_rays() {
  // All are judged before the mode hears of any, so that two players can shoot each other in one tick.
  std::vector<RayShot> shots;
  for (const sim::FiredRay& ray : world_.rays()) {
    const sim::Body* shooter = world_.store().find(ray.shooter);
    if (shooter == nullptr) continue;
    const sim::Weapon& weapon = shooter->kind->weapons[ray.weapon];
    const auto traced = [&](const QueryFilter& how) {
      const auto found = cast_ray(world_.store(), lag_compensator_, ray.from, ray.heading, weapon.ray, how);
      net::RayEvent game_event{sim::Identity::of(shooter->properties), ray.weapon, ray.from,
                               ray.from + ray.heading * (found ? found->impact.distance : weapon.ray)};
      if (found) std::tie(game_event.hit, game_event.cells) = std::pair{found->hit, found->cells};
      return game_event;
    };
    QueryFilter how = query_filter(ray.shooter, weapon.hits);
    const net::RayEvent game_event = traced(how);
    how.finds_bodies = false;
    const bool hit_a_body = game_event.hit && game_event.hit->id != BodyId::none;
    observer_.addressed({.game_event = {world_.tick(), game_event},
                         .unseen = hit_a_body ? std::optional(traced(how)) : std::nullopt});
    shots.push_back(game_event.shot(game_->def()));
  }
  for (const RayShot& shot : shots) {
    const bool target_gone =
        shot.hit && shot.hit->is_body() && world_.store().find(shot.hit->id()) == nullptr;
    mode_->on_ray(match_, target_gone ? RayShot{shot.shooter, shot.weapon, shot.from, shot.to} : shot);
  }
}

void MatchState::apply_pending_removals() {
  for (const BodyId id : world_.pending_removals()) {
    const sim::Body* pending_removals = world_.store().find(id);
    if (pending_removals != nullptr && pending_removals->pending_removal)
      remove(id, *pending_removals->pending_removal);
  }
  for (const BodyId id : world_.crushed()) {
    if (world_.store().find(id) != nullptr && mode_->on_crushed(match_, match_.body(id)))
      remove(id, Removal::crushed);
  }
  handle_contacts();
}

void MatchState::respawn_players() {
  for (const auto& [id, each] : seats_) {
    if (each.body == BodyId::none && each.respawn && *each.respawn <= world_.tick())
      spawn_player(id, std::nullopt, std::nullopt);
  }
}

void MatchState::end_on_time() {
  if (!rounds_.time_is_up(world_.tick())) return;
  mode_->on_time_up(match_);
  std::vector<std::pair<std::int64_t, Team>> teams;
  std::vector<std::pair<std::int64_t, PlayerId>> players;
  for (const Team team : match_.level().teams()) teams.emplace_back(rounds_.status().score(team), team);
  for (const auto& [id, each] : seats_) players.emplace_back(each.info.score, id);
  end_round(sole_best(teams), teams.empty() ? sole_best(players) : PlayerId::none, "time");
}

void MatchState::announce_changes() {
  for (auto& [id, each] : seats_) {
    if (each.announced != each.info) tell(net::PlayerEvent{*(each.announced = each.info)});
  }
  for (const std::string& key : changed_values_)
    tell(net::ValueEvent{key, values_.contains(key) ? std::optional(values_.at(key)) : std::nullopt});
  changed_values_.clear();
  if (announced_status_ != rounds_.status()) tell(announced_status_ = rounds_.status());
}

PlayerId MatchState::join(PlayerJoin player_join) {
  const PlayerId id{++last_player_};
  const Team team = player_join.team != Team::none ? player_join.team : smallest_team();
  const std::string shown =
      player_join.name.empty() ? fmt::format("player {}", number(id)) : player_join.name;
  const std::optional<Vec2> at = player_join.at;
  Seat& taken = seats_[id] = {.info = {id, shown, team}, .player_join = std::move(player_join)};
  tell(net::PlayerEvent{*(taken.announced = taken.info)});
  mode_->on_join(match_, Player(*this, id));
  if (taken.body == BodyId::none && !taken.respawn) spawn_player(id, std::nullopt, at);
  return id;
}

void MatchState::leave(PlayerId player) {
  mode_->on_leave(match_, Player(*this, player));
  take_body(seat(player));
  tell(net::PlayerEvent{seat(player).info, true});
  seats_.erase(player);
}

void MatchState::deliver(PlayerId player, const Message& message) {
  mode_->on_message(match_, Player(*this, player), message);
}

void MatchState::set_input(PlayerId player, const sim::Command& command, net::View view) {
  Seat& own = seat(player);
  own.command = command;
  own.view = view;
}

void MatchState::set_filter(BodyId id, const sim::Filter& filter) {
  sim::BodyProperties properties = body(id).properties;
  properties.filter = filter;
  world_.set_properties(body(id), std::move(properties));
}

Audience MatchState::audience(BodyId body, std::string_view value) const {
  const auto server_data = server_data_.find(body);
  if (server_data == server_data_.end()) return Audience::everyone;
  const auto found = server_data->second.audiences.find(value);
  return found == server_data->second.audiences.end() ? Audience::everyone : found->second;
}

sim::Body& MatchState::body(BodyId id) {
  sim::Body* found = world_.store().find(id);
  if (found != nullptr) return *found;
  throw Error(id == BodyId::none ? "this is not a body: ask `is_body` first"
                                 : fmt::format("body {} is gone: ask `exists` first", number(id)));
}

Seat& MatchState::seat(PlayerId id) {
  const auto found = seats_.find(id);
  if (found == seats_.end()) throw Error(fmt::format("player {} has left: ask `exists` first", number(id)));
  return found->second;
}

Team MatchState::smallest_team() const {
  const std::vector<Team> teams = match_.level().teams();
  const auto size_of = [&](Team team) {
    return std::ranges::count(seats_, team, [](const auto& entry) { return entry.second.info.team; });
  };
  return teams.empty() ? Team::none : std::ranges::min(teams, {}, size_of);
}

BodyId MatchState::spawn_player(PlayerId player, std::optional<sim::KindIndex> kind, std::optional<Vec2> at) {
  Seat& own = seat(player);
  take_body(own);
  own.respawn.reset();
  if (kind) own.player_join.kind = kind;
  if (!own.player_join.kind && game_->player_kinds.empty()) return BodyId::none;

  sim::BodyProperties properties = sim::BodyProperties::of(
      game_->def(), own.player_join.kind ? *own.player_join.kind : game_->player_kinds.front());
  properties.player = player;
  rounds_.restrain(properties);
  if (own.info.team != Team::none) properties.filter.team = own.info.team;
  const sim::Motion motion =
      at ? sim::Motion{.position = *at}
         : find_spawn(spawns_for(*game_, properties.filter.team), world_.store(), properties, random_);
  const BodyId id = own.body = world_.spawn(std::move(properties), motion).id();
  mode_->on_spawn(match_, match_.body(id));
  return id;
}

void MatchState::remove(BodyId id, Removal why) {
  if (world_.store().find(id) == nullptr || !being_removed_.insert(id).second) return;
  if (const auto own = seats_.find(body(id).properties.player);
      own != seats_.end() && own->second.body == id) {
    own->second.body = BodyId::none;
    if (game_->respawn) own->second.respawn = world_.tick() + *game_->respawn;
  }
  mode_->on_remove(match_, match_.body(id), why);
  discard(id, why);
  being_removed_.erase(id);
}

void MatchState::discard(BodyId id, Removal why) {
  observer_.removal(id, why);
  world_.remove(body(id));
  server_data_.erase(id);
}

void MatchState::take_body(Seat& own) {
  remove(own.body, Removal::by_mode);
  // A mode may answer every removal with a new body, so it is not told of this one's.
  if (own.body != BodyId::none) discard(std::exchange(own.body, BodyId::none), Removal::by_mode);
}

void MatchState::set_tile(const sim::TileChange& change) {
  if (world_.store().tiles().at(change.place) == change.tile) return;
  world_.set_tile(change);
  tell(change);
}

void MatchState::end_round(Team team, PlayerId player, std::string_view reason) {
  if (!rounds_.end(world_.tick(), team, player, std::string(reason))) return;
  freeze_players();
  RoundResult result{name_, rounds_.status(), world_.tick()};
  for (const auto& [id, each] : seats_) result.players.push_back({each.info, each.player_join.account});
  observer_.result(result);
}

void MatchState::freeze_players() {
  for (const auto& [id, each] : seats_) {
    if (each.body == BodyId::none) continue;
    sim::BodyProperties properties = body(each.body).properties;
    rounds_.restrain(properties);
    world_.set_properties(body(each.body), std::move(properties));
  }
}

void MatchState::tell(decltype(net::GameEvent::content) content, PlayerId only_player, Team only_team) {
  observer_.addressed({{world_.tick(), std::move(content)}, only_player, only_team});
}

QueryFilter MatchState::query_filter(BodyId as, std::optional<sim::Mask> only) {
  QueryFilter how{.as = as != BodyId::none ? &body(as) : nullptr, .only = only};
  if (how.as == nullptr) return how;
  if (const auto own = seats_.find(how.as->properties.player); own != seats_.end())
    how.view = own->second.view;
  return how;
}

}  // namespace tilewire::match
