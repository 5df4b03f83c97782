// The public `Match`. Each method checks its arguments, and forwards to a part of the `MatchState`.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "match/api/arguments.hpp"
#include "match/game/match_state.hpp"
#include "match/game/navigation.hpp"
#include "match/game/spawn_finder.hpp"
#include "net/codec/utf8.hpp"
#include "sim/math/units.hpp"

namespace tilewire {
namespace {

sim::QueryFilter filter_of(const Query& query, const match::MatchState& state) {
  return {query.as != BodyId::none ? &state.bodies().at(query.as) : nullptr,
          query.only ? std::optional(match::checked_mask(*query.only, state.world().def())) : std::nullopt};
}

std::vector<Body> handles(match::MatchState& state, const std::vector<BodyId>& ids) {
  std::vector<Body> bodies;
  bodies.reserve(ids.size());
  for (const BodyId id : ids) bodies.push_back(state.match().body(id));
  return bodies;
}

std::uint32_t layer_named(const sim::Map& map, const std::string& name) {
  std::vector<std::string> names(map.layers.size());
  std::ranges::transform(map.layers, names.begin(), &sim::TileLayer::name);
  return static_cast<std::uint32_t>(sim::require_name("tile layer", name, names));
}

std::uint32_t sound_named(const sim::WorldDef& def, std::string_view name) {
  const auto found = std::ranges::find(def.sounds, name, &sim::Sound::name);
  if (found != def.sounds.end()) return static_cast<std::uint32_t>(found - def.sounds.begin());
  std::vector<std::string> names(def.sounds.size());
  std::ranges::transform(def.sounds, names.begin(), &sim::Sound::name);
  throw Error("play_sound: " + sim::unknown_name("sound", name, names));
}

}  // namespace

const std::string& Match::name() const { return state_->name(); }
const std::string& Match::map() const { return state_->game().map_name; }
Level Match::level() const { return Level(state_->world().store().tiles()); }
Tick Match::tick() const { return state_->world().tick(); }
const Status& Match::status() const { return state_->rounds().status(); }

std::vector<MapObject> Match::objects(std::string_view type) const {
  std::vector<MapObject> found;
  std::ranges::copy_if(state_->game().objects, std::back_inserter(found),
                       [&](const MapObject& o) { return type.empty() || o.type == type; });
  return found;
}

const MapObject* Match::object(std::int64_t id) const {
  const content::Game& game = state_->game();
  const auto found = game.object_indices.find(id);
  return found != game.object_indices.end() ? &game.objects[found->second] : nullptr;
}

std::optional<Body> Match::body_of(const MapObject& object) const {
  const BodyId id = state_->bodies().made_from(this->object(object.id));
  return id != BodyId::none ? std::optional(body(id)) : std::nullopt;
}

Body Match::body(BodyId id) const { return {*state_, id}; }

std::vector<Body> Match::bodies(std::string_view kind) const {
  if (!kind.empty()) state_->world().def().kind_named(kind);
  const sim::BodyStore& store = state_->world().store();
  std::vector<Body> found;
  for (const sim::Body* each : kind.empty() ? store.bodies() : store.bodies_of_kind(std::string(kind)))
    found.push_back(body(each->id()));
  return found;
}

std::optional<Body> Match::tagged(std::int64_t tag) const {
  const BodyId id = state_->bodies().tagged(tag);
  return id != BodyId::none ? std::optional(body(id)) : std::nullopt;
}

std::optional<Player> Match::player(PlayerId id) const {
  return state_->roster().seats().contains(id) ? std::optional(Player(*state_, id)) : std::nullopt;
}

std::vector<Player> Match::players() const {
  std::vector<Player> all;
  all.reserve(state_->roster().seats().size());
  for (const auto& [id, seat] : state_->roster().seats()) {
    if (seat.welcomed) all.emplace_back(*state_, id);
  }
  return all;
}

Vec2 Match::free_place(std::string_view kind, const Rect& area) {
  if (!sim::in_world(area))
    throw Error("free_place: the rectangle is not made of numbers, or has a negative size");
  const sim::WorldDef& def = state_->world().def();
  sim::BodyProperties properties = sim::BodyProperties::of(def, def.kind_named(kind));
  // A sensor such as a coin does not collide with walls, but no player could reach it inside one.
  properties.filter.sensor = false;
  return match::find_spawn({{.area = area}}, state_->world().store(), properties, state_->random()).position;
}

Body Match::spawn(const BodyDef& def) {
  const sim::WorldDef& game = state_->world().def();
  sim::BodyProperties properties = sim::BodyProperties::of(game, game.kind_named(def.kind));
  properties.tag = def.tag;
  if (def.shooter != BodyId::none) {
    properties.fired_by(state_->bodies().at(def.shooter).properties);
    // No weapon has this number, so no client takes the body for a shot that it has predicted.
    properties.weapon = sim::max_weapons;
  }
  if (def.team != Team::none) properties.filter.team = match::checked_team(def.team, game, "spawn");
  const sim::Motion motion{match::checked_point(def.at, "spawn"),
                           match::checked_velocity(def.velocity, game, "spawn"),
                           match::checked_angle(def.angle, "spawn")};
  return body(state_->spawn(std::move(properties), motion));
}

void Match::remove(const Body& body) { state_->remove_body(body.id(), Removal::by_mode); }

void Match::remove(const Party& party) {
  state_->remove_body(party.id(), Removal::by_mode);
  for (const Cell cell : party.cells()) clear_tile(cell, party.kind());
}

bool Match::set_tile(const TileDef& def) {
  const sim::BodyStore& store = state_->world().store();
  const sim::ClassIndex tile_class = store.def().class_named(def.tile_class);
  const content::ClassUsage& usual = state_->game().class_usage[tile_class];
  const sim::TileChange change{{def.layer ? layer_named(store.def().map, *def.layer) : usual.layer, def.cell},
                               {def.gid.value_or(usual.gid), tile_class}};
  if (!change.place.lies_on(store.def().map))
    throw Error(fmt::format("set_tile: the cell ({}, {}) is outside the map", def.cell.x, def.cell.y));

  // Tiles collide only at their outline, so a tile that appeared on top of a body would trap it.
  for (const sim::Convex& part : store.tiles().shape_of(change)) {
    for (const BodyId id : match::find_overlapping(store, part, {.only = sim::Mask::of(sim::all_bits)})) {
      const sim::Body& inside = state_->bodies().at(id);
      const bool resting = sim::gap(sim::Convex::box(inside.shape_bounds()), part).distance > -4 * sim::skin;
      if (inside.dynamic() && !resting && store.relation(inside, {.tile_class = tile_class}).collides)
        return false;
    }
  }
  state_->set_tile(change);
  return true;
}

void Match::clear_tile(Cell cell, std::string_view tile_class) {
  const sim::TileMap& tiles = state_->world().store().tiles();
  const sim::ClassIndex index = tiles.def().class_named(tile_class);
  for (std::uint32_t layer = 0; layer < tiles.def().map.layers.size(); ++layer) {
    if (tiles.at({layer, cell}).tile_class == index) state_->set_tile({{layer, cell}, {}});
  }
}

std::vector<Body> Match::overlapping(const Rect& area, const Query& query) const {
  if (!sim::in_world(area))
    throw Error("overlapping: the rectangle is not made of numbers, or has a negative size");
  const sim::Convex box = sim::Convex::box(
      Rect::around(area.centre(), {std::max(area.width, sim::skin), std::max(area.height, sim::skin)}));
  return handles(*state_, match::find_overlapping(state_->world().store(), box, filter_of(query, *state_)));
}

std::vector<Body> Match::overlapping(Vec2 centre, float radius, const Query& query) const {
  if (!(radius >= 0 && radius <= sim::world_limit))
    throw Error("overlapping: the radius is negative, or is not a number");
  const sim::Convex circle = sim::Convex::circle(match::checked_point(centre, "overlapping"), radius);
  return handles(*state_,
                 match::find_overlapping(state_->world().store(), circle, filter_of(query, *state_)));
}

std::optional<RayHit> Match::cast_ray(Vec2 from, Vec2 to, const Query& query) const {
  const Vec2 way = match::checked_point(to, "cast_ray") - match::checked_point(from, "cast_ray");
  if (length(way) == 0) return std::nullopt;
  const sim::Ray ray{from, unit(way), length(way)};
  const sim::QueryFilter filter = filter_of(query, *state_);
  const auto found = sim::cast_ray(state_->world().store(), ray, filter, state_->rewind_for(filter.as));
  return found ? std::optional(sim::hit_of(*found, ray, state_->world().def())) : std::nullopt;
}

TimerId Match::after(Seconds delay, std::function<void()> action) {
  return state_->timers().add(tick() + match::checked_ticks(delay, state_->world().def(), "after"), 0,
                              std::move(action));
}

TimerId Match::every(Seconds period, std::function<void()> action) {
  const std::int32_t ticks = match::checked_ticks(period, state_->world().def(), "every");
  return state_->timers().add(tick() + ticks, ticks, std::move(action));
}

void Match::cancel(TimerId timer) { state_->timers().cancel(timer); }
double Match::random(double least, double most) { return state_->random().between(least, most); }

double Match::number(std::string_view name) const { return number_in(state_->values().all(), name); }
std::string Match::text(std::string_view name) const { return text_in(state_->values().all(), name); }

void Match::set(std::string_view name, Value value) {
  match::checked_values({}, name, value);
  state_->values().set(name, std::move(value));
}

const Values& Match::values(const InternalKey& /*key*/) const { return state_->values().all(); }

const std::vector<std::string>& Match::booleans(const InternalKey& /*key*/) const {
  return state_->values().booleans();
}

void Match::set_boolean(const InternalKey& /*key*/, std::string_view name, bool value) {
  state_->values().set(match::checked_text(name, "set"), value ? 1.0 : 0.0, true);
}

void Match::erase(std::string_view name) { state_->values().erase(name); }

Way Match::way_to(const Body& body, Vec2 target, const WayOptions& options) {
  if (!state_->bodies().at(body.id()).kind->move) throw Error("way_to: the body's kind has no `move`");
  return state_->navigation().way_to(body.id(), match::checked_point(target, "way_to"), options);
}

void Match::load_map(std::string_view name) { state_->load_map(name); }

void Match::send(const Message& message) { send(Team::none, message); }

void Match::send(Team team, const Message& message) {
  net::check_message(message);
  state_->publish(message, PlayerId::none, match::checked_team(team, state_->world().def(), "send"));
}

// Long text is no error, because it is often made of names that the mode has no control over.
void Match::announce(std::string_view text) {
  if (!net::is_utf8(text)) throw Error("announce: the text must be UTF-8");
  state_->publish(net::AnnouncementEvent{net::shortened(text, net::AnnouncementEvent::max_bytes)});
}

bool Match::has_sound(std::string_view name) const {
  return std::ranges::count(state_->world().def().sounds, name, &sim::Sound::name) > 0;
}

void Match::play_sound(std::string_view name) {
  state_->publish(net::PlaySoundEvent{sound_named(state_->world().def(), name)});
}

void Match::play_sound(std::string_view name, Vec2 at) {
  state_->publish(
      net::PlaySoundEvent{sound_named(state_->world().def(), name), match::checked_point(at, "play_sound")});
}

void Match::add_score(Team team, std::int64_t points) {
  state_->add_score(match::checked_team(team, state_->world().def(), "add_score"), points);
}

void Match::add_score(PlayerId player, std::int64_t points) {
  if (state_->roster().seats().contains(player) && status().phase != Phase::result)
    state_->roster().add_score(player, points);
}

void Match::submit_score(std::string_view board, const Player& player, double score) {
  if (!std::isfinite(score)) throw Error("submit_score: the score must be a finite number");
  const match::Seat& seat = state_->roster().at(player.id());
  state_->storage().leaderboards().submit(board, seat.identity, {seat.info.name, score});
}

void Match::top(std::string_view board, int count,
                std::function<void(const std::vector<LeaderboardEntry>& entries)> on_entries) {
  if (count < 1 || count > max_top_entries)
    throw Error(fmt::format("top: the count must be from 1 to {}, not {}", max_top_entries, count));
  if (!on_entries) throw Error("top: there is no function for the entries");
  state_->storage().leaderboards().ask_top(board, count, std::move(on_entries));
}

void Match::end_round(Team winner, std::string_view reason) {
  state_->end_round(match::checked_team(winner, state_->world().def(), "end_round"), PlayerId::none,
                    match::checked_text(reason, "end_round"));
}

void Match::end_round(PlayerId winner, std::string_view reason) {
  const std::optional<Player> seated = player(winner);
  state_->end_round(seated ? seated->team() : Team::none, winner, match::checked_text(reason, "end_round"));
}

}  // namespace tilewire
