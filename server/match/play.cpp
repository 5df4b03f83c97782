#include "match/play.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "match/spawn_finder.hpp"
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

std::unique_ptr<Mode> Play::make_mode(const Setup& setup) {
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

Play::Play(Setup setup, Observer observer)
    : game_(setup.game),
      name_(setup.name),
      observer_(std::move(observer)),
      world_(game_->rules),
      random_(setup.seed),
      history_(game_->max_rewind),
      rounds_(*game_),
      match_(Access::make<Match>(*this)),
      announced_status_(rounds_.status()),
      mode_(make_mode(setup)) {
  set_up_round();
}

void Play::tick() {
  advance_round();
  apply_inputs();
  world_.step();
  history_.record(world_.stage());

  handle_contacts();
  handle_rays();
  remove_doomed();
  timers_.run(world_.tick());
  respawn_players();
  mode_->on_tick(match_);
  end_on_time();
  // What the mode has just removed or moved has ends of its own.
  handle_contacts();
  announce_changes();
  if (number(world_.tick()) % ticks_between_footprints == 0) note_footprint();
}

void Play::note_footprint() {
  footprint_.clear();
  for (const auto& seat : seats_) footprint_.push_back(sim::Stretch::of(seat));
  for (const auto& body : world_.stage().bodies()) footprint_.push_back(sim::Stretch::of(*body));
  world_.stage().physics().note_footprint(footprint_);
}

void Play::prefetch() const {
  for (const sim::Stretch& stretch : footprint_) stretch.fetch();
}

void Play::advance_round() {
  const Rounds::Change change = rounds_.advance(world_.tick(), seats_.size());
  if (change == Rounds::Change::new_round) set_up_round();
  if (change != Rounds::Change::none) freeze_players();
}

void Play::set_up_round() {
  while (!world_.stage().bodies().empty()) discard(world_.stage().bodies().back()->id(), Removal::by_mode);
  for (auto& [id, each] : seats_)
    each = {.info = {id, each.info.name, each.info.team},
            .entrant = each.entrant,
            .kicked = each.kicked,
            .announced = each.announced};
  handle_contacts();
  timers_.clear();
  const sim::TileMap& tiles = world_.stage().tiles();
  while (!tiles.changes().empty()) {
    const sim::TilePlace place = tiles.changes().begin()->first;
    set_tile({place, tiles.original(place)});
  }

  for (const content::Placement& placement : game_->placements) {
    sim::Facts facts = sim::Facts::of(game_->def(), placement.kind);
    facts.tag = placement.tag;
    const BodyId id = world_.spawn(std::move(facts), placement.motion).id();
    if (placement.object) annexes_[id].object = placement.object;
  }
  mode_->on_start(match_);
  for (const auto& [id, each] : seats_) {
    if (each.body == BodyId::none && !each.respawn) spawn_player(id, std::nullopt, std::nullopt);
  }
}

void Play::apply_inputs() {
  for (auto& [id, each] : seats_) {
    if (sim::Body* own = world_.stage().find(each.body)) own->memory.command = each.command;
    each.command = each.command.repeated();
  }
}

void Play::handle_contacts() {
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

void Play::handle_rays() {
  // All are judged before the mode hears of any, so that two players can shoot each other in one tick.
  std::vector<RayShot> shots;
  for (const sim::FiredRay& ray : world_.rays()) {
    const sim::Body* shooter = world_.stage().find(ray.shooter);
    if (shooter == nullptr) continue;
    const sim::Weapon& weapon = shooter->kind->weapons[ray.weapon];
    const auto traced = [&](const Probe& how) {
      const auto found = cast_ray(world_.stage(), history_, ray.from, ray.heading, weapon.ray, how);
      net::RayNews news{sim::Identity::of(shooter->facts), ray.weapon, ray.from,
                        ray.from + ray.heading * (found ? found->impact.distance : weapon.ray)};
      if (found) std::tie(news.hit, news.cells) = std::pair{found->hit, found->cells};
      return news;
    };
    Probe how = probe(ray.shooter, weapon.hits);
    const net::RayNews news = traced(how);
    how.finds_bodies = false;
    const bool hit_a_body = news.hit && news.hit->id != BodyId::none;
    observer_.notice(
        {.news = {world_.tick(), news}, .unseen = hit_a_body ? std::optional(traced(how)) : std::nullopt});
    shots.push_back(news.shot(game_->def()));
  }
  for (const RayShot& shot : shots) {
    const bool target_gone =
        shot.hit && shot.hit->is_body() && world_.stage().find(shot.hit->id()) == nullptr;
    mode_->on_ray(match_, target_gone ? RayShot{shot.shooter, shot.weapon, shot.from, shot.to} : shot);
  }
}

void Play::remove_doomed() {
  for (const BodyId id : world_.doomed()) {
    const sim::Body* doomed = world_.stage().find(id);
    if (doomed != nullptr && doomed->doom) remove(id, *doomed->doom);
  }
  for (const BodyId id : world_.crushed()) {
    if (world_.stage().find(id) != nullptr && mode_->on_crushed(match_, match_.body(id)))
      remove(id, Removal::crushed);
  }
  handle_contacts();
}

void Play::respawn_players() {
  for (const auto& [id, each] : seats_) {
    if (each.body == BodyId::none && each.respawn && *each.respawn <= world_.tick())
      spawn_player(id, std::nullopt, std::nullopt);
  }
}

void Play::end_on_time() {
  if (!rounds_.time_is_up(world_.tick())) return;
  mode_->on_time_up(match_);
  std::vector<std::pair<std::int64_t, Team>> teams;
  std::vector<std::pair<std::int64_t, PlayerId>> players;
  for (const Team team : match_.level().teams()) teams.emplace_back(rounds_.status().score(team), team);
  for (const auto& [id, each] : seats_) players.emplace_back(each.info.score, id);
  end_round(sole_best(teams), teams.empty() ? sole_best(players) : PlayerId::none, "time");
}

void Play::announce_changes() {
  for (auto& [id, each] : seats_) {
    if (each.announced != each.info) tell(net::PlayerNews{*(each.announced = each.info)});
  }
  for (const std::string& key : changed_values_)
    tell(net::ValueNews{key, values_.contains(key) ? std::optional(values_.at(key)) : std::nullopt});
  changed_values_.clear();
  if (announced_status_ != rounds_.status()) tell(announced_status_ = rounds_.status());
}

PlayerId Play::join(Entrant entrant) {
  const PlayerId id{++last_player_};
  const Team team = entrant.team != Team::none ? entrant.team : smallest_team();
  const std::string shown = entrant.name.empty() ? fmt::format("player {}", number(id)) : entrant.name;
  const std::optional<Vec2> at = entrant.at;
  Seat& taken = seats_[id] = {.info = {id, shown, team}, .entrant = std::move(entrant)};
  tell(net::PlayerNews{*(taken.announced = taken.info)});
  mode_->on_join(match_, Player(*this, id));
  if (taken.body == BodyId::none && !taken.respawn) spawn_player(id, std::nullopt, at);
  return id;
}

void Play::leave(PlayerId player) {
  mode_->on_leave(match_, Player(*this, player));
  take_body(seat(player));
  tell(net::PlayerNews{seat(player).info, true});
  seats_.erase(player);
}

void Play::deliver(PlayerId player, const Message& message) {
  mode_->on_message(match_, Player(*this, player), message);
}

void Play::set_input(PlayerId player, const sim::Command& command, net::View view) {
  Seat& own = seat(player);
  own.command = command;
  own.view = view;
}

void Play::set_filter(BodyId id, const sim::Filter& filter) {
  sim::Facts facts = body(id).facts;
  facts.filter = filter;
  world_.restate(body(id), std::move(facts));
}

Audience Play::audience(BodyId body, std::string_view value) const {
  const auto annex = annexes_.find(body);
  if (annex == annexes_.end()) return Audience::everyone;
  const auto found = annex->second.audiences.find(value);
  return found == annex->second.audiences.end() ? Audience::everyone : found->second;
}

sim::Body& Play::body(BodyId id) {
  sim::Body* found = world_.stage().find(id);
  if (found != nullptr) return *found;
  throw Error(id == BodyId::none ? "this is not a body: ask `is_body` first"
                                 : fmt::format("body {} is gone: ask `exists` first", number(id)));
}

Seat& Play::seat(PlayerId id) {
  const auto found = seats_.find(id);
  if (found == seats_.end()) throw Error(fmt::format("player {} has left: ask `exists` first", number(id)));
  return found->second;
}

Team Play::smallest_team() const {
  const std::vector<Team> teams = match_.level().teams();
  const auto size_of = [&](Team team) {
    return std::ranges::count(seats_, team, [](const auto& entry) { return entry.second.info.team; });
  };
  return teams.empty() ? Team::none : std::ranges::min(teams, {}, size_of);
}

BodyId Play::spawn_player(PlayerId player, std::optional<sim::KindIndex> kind, std::optional<Vec2> at) {
  Seat& own = seat(player);
  take_body(own);
  own.respawn.reset();
  if (kind) own.entrant.kind = kind;
  if (!own.entrant.kind && game_->player_kinds.empty()) return BodyId::none;

  sim::Facts facts =
      sim::Facts::of(game_->def(), own.entrant.kind ? *own.entrant.kind : game_->player_kinds.front());
  facts.player = player;
  rounds_.restrain(facts);
  if (own.info.team != Team::none) facts.filter.team = own.info.team;
  const sim::Motion motion =
      at ? sim::Motion{.position = *at}
         : find_spawn(spawns_for(*game_, facts.filter.team), world_.stage(), facts, random_);
  const BodyId id = own.body = world_.spawn(std::move(facts), motion).id();
  mode_->on_spawn(match_, match_.body(id));
  return id;
}

void Play::remove(BodyId id, Removal why) {
  if (world_.stage().find(id) == nullptr || !being_removed_.insert(id).second) return;
  if (const auto own = seats_.find(body(id).facts.player); own != seats_.end() && own->second.body == id) {
    own->second.body = BodyId::none;
    if (game_->respawn) own->second.respawn = world_.tick() + *game_->respawn;
  }
  mode_->on_remove(match_, match_.body(id), why);
  discard(id, why);
  being_removed_.erase(id);
}

void Play::discard(BodyId id, Removal why) {
  observer_.removal(id, why);
  world_.remove(body(id));
  annexes_.erase(id);
}

void Play::take_body(Seat& own) {
  remove(own.body, Removal::by_mode);
  // A mode may answer every removal with a new body, so it is not told of this one's.
  if (own.body != BodyId::none) discard(std::exchange(own.body, BodyId::none), Removal::by_mode);
}

void Play::set_tile(const sim::TileChange& change) {
  if (world_.stage().tiles().at(change.place) == change.tile) return;
  world_.set_tile(change);
  tell(change);
}

void Play::end_round(Team team, PlayerId player, std::string_view reason) {
  if (!rounds_.end(world_.tick(), team, player, std::string(reason))) return;
  freeze_players();
  RoundResult result{name_, rounds_.status(), world_.tick()};
  for (const auto& [id, each] : seats_) result.players.push_back({each.info, each.entrant.account});
  observer_.result(result);
}

void Play::freeze_players() {
  for (const auto& [id, each] : seats_) {
    if (each.body == BodyId::none) continue;
    sim::Facts facts = body(each.body).facts;
    rounds_.restrain(facts);
    world_.restate(body(each.body), std::move(facts));
  }
}

void Play::tell(decltype(net::News::content) content, PlayerId only_player, Team only_team) {
  observer_.notice({{world_.tick(), std::move(content)}, only_player, only_team});
}

Probe Play::probe(BodyId as, std::optional<sim::Mask> only) {
  Probe how{.as = as != BodyId::none ? &body(as) : nullptr, .only = only};
  if (how.as == nullptr) return how;
  if (const auto own = seats_.find(how.as->facts.player); own != seats_.end()) how.view = own->second.view;
  return how;
}

}  // namespace tilewire::match
