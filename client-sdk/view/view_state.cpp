#include "view/view_state.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace tilewire::sdk {

void ViewState::enter_world(std::shared_ptr<const sim::CompiledWorld> compiled, Tick tick) {
  if (tiles) {
    end_contacts(tick);
    // These refer to the sounds and the cells of the old world.
    std::erase_if(events, [](const Event& event) {
      return event.as<SoundEvent>() != nullptr || event.as<TileChanged>() != nullptr ||
             event.as<WorldChanged>() != nullptr;
    });
    events.emplace(events.begin(), tick, WorldChanged{});
    bodies.clear();
    joint_owners.clear();
    ++world_number;
  }
  tiles.emplace(std::move(compiled));
}

void ViewState::apply(const net::GameEvent& event) {
  std::visit([&](const auto& content) { handle(event.tick, content); }, event.content);
}

void ViewState::handle(Tick tick, const sim::ContactEvent& event) {
  const auto open = contacts.find(event.touch.key);
  if ((event.phase == ContactPhase::begin) != (open == contacts.end())) return;
  if (event.phase == ContactPhase::update && tick <= open->second.first) return;
  if (event.phase == ContactPhase::end) {
    contacts.erase(open);
  } else {
    contacts[event.touch.key] = {tick, event.touch};
  }
  events.emplace_back(tick, event.touch.contact(event.phase, def()));
}

void ViewState::handle(Tick tick, const sim::TileChange& change) {
  const bool was_predicted = predicted_tiles.settle(change.place) && change.tile == sim::PlacedTile{};
  if (!was_predicted) change_tile(tick, change);
}

void ViewState::show_broken_tiles(Tick tick, const BrokenTiles& broken) {
  for (const sim::TileChange& change : predicted_tiles.follow(broken, tiles.value()))
    change_tile(tick, change);
}

void ViewState::change_tile(Tick tick, const sim::TileChange& change) {
  const auto name = [&](sim::PlacedTile tile) {
    return tile.tile_class == sim::no_class ? "" : def().classes[tile.tile_class].name;
  };
  sim::TileMap& map = tiles.value();
  events.emplace_back(tick, TileChanged{change.place.cell, name(map.at(change.place)), name(change.tile)});
  map.set(change);
}

void ViewState::handle(Tick tick, const Message& message) { events.emplace_back(tick, message); }

void ViewState::handle(Tick tick, const net::RayEvent& ray) {
  events.emplace_back(tick, ray.shot(def()));
  const bool predicted = predicted_player != PlayerId::none && ray.shooter.player == predicted_player;
  const std::tuple shot{tick, ray.shooter.id, ray.weapon};
  if (std::exchange(last_ray_, shot) != shot && !predicted && ray.shooter.id != BodyId::none)
    play(tick, def().kinds[ray.shooter.kind].sounds.ray, ray.from);
}

void ViewState::handle(Tick tick, const net::PlayerEvent& event) {
  const auto found = std::ranges::lower_bound(players, event.player.id, {}, &PlayerInfo::id);
  const bool known = found != players.end() && found->id == event.player.id;
  if (known && event.left) {
    events.emplace_back(tick, PlayerLeft{event.player});
    players.erase(found);
  } else if (known) {
    *found = event.player;
  } else if (!event.left) {
    events.emplace_back(tick, PlayerJoined{event.player});
    players.insert(found, event.player);
  }
}

void ViewState::handle(Tick tick, const net::ValueEvent& event) {
  const auto old = values.find(event.name);
  if (event.value == (old != values.end() ? std::optional(old->second) : std::nullopt)) return;
  events.emplace_back(tick, ValueChanged{event.name, event.value.value_or(0.0), !event.value});
  if (event.value) values.insert_or_assign(event.name, *event.value);
  if (!event.value) values.erase(old);
}

void ViewState::handle(Tick tick, const Status& new_status) {
  const bool between_rounds = status.phase == Phase::result || status.phase == Phase::waiting;
  if (between_rounds && status.phase != new_status.phase) round_began_ = tick;
  if (status != new_status) events.emplace_back(tick, status = new_status);
}

void ViewState::handle(Tick tick, const net::PlaySoundEvent& event) {
  events.emplace_back(tick, SoundEvent{event.sound, event.position});
}

void ViewState::handle(Tick tick, const net::AnnouncementEvent& event) {
  events.emplace_back(tick, Announcement{event.text});
}

void ViewState::play(Tick tick, std::optional<std::uint32_t> sound, Vec2 position) {
  if (sound) events.emplace_back(tick, SoundEvent{*sound, position});
}

void ViewState::play_removal(Tick tick, sim::KindIndex kind, Vec2 position, Removal why) {
  // A new round's status may arrive after the removals. It has the next tick, and in a recording the removals
  // have the tick of their snapshot.
  const bool result_is_over = status.phase == Phase::result && status.ends && tick >= *status.ends;
  const bool new_round =
      round_began_ && tick + 1 >= *round_began_ && tick - *round_began_ < def().snapshot_interval();
  if (why == Removal::out_of_view || (why == Removal::by_mode && (result_is_over || new_round))) return;
  play(tick, def().kinds[kind].sounds.remove, position);
}

void ViewState::play_own_shot(Tick tick, const sim::Kind& kind, const WeaponFired& fired) {
  const sim::Weapon& weapon = kind.weapons[static_cast<std::size_t>(fired.weapon)];
  play(tick, weapon.spawns ? def().kinds[*weapon.spawns].sounds.spawn : kind.sounds.ray, fired.from);
}

void ViewState::apply_full_state(const std::vector<net::GameEvent>& state, Tick tick) {
  std::set<sim::PairKey> touching;
  std::set<PlayerId> seated;
  Values stale = values;
  predicted_tiles.clear();
  for (const net::GameEvent& event : state) {
    if (const auto* contact = std::get_if<sim::ContactEvent>(&event.content))
      touching.insert(contact->touch.key);
    if (const auto* entry = std::get_if<net::PlayerEvent>(&event.content)) seated.insert(entry->player.id);
    if (const auto* value = std::get_if<net::ValueEvent>(&event.content)) stale.erase(value->name);
  }
  for (const auto& [key, open] : std::map(contacts)) {
    if (!touching.contains(key)) handle(tick, sim::ContactEvent{ContactPhase::end, open.second});
  }
  for (const PlayerInfo& player : std::vector(players)) {
    if (!seated.contains(player.id)) handle(tick, net::PlayerEvent{player, true});
  }
  for (const auto& entry : stale) handle(tick, net::ValueEvent{entry.first});
  for (const sim::TileChange& change : tile_changes_to_reach(tiles.value(), state)) handle(tick, change);
  for (const net::GameEvent& event : state) {
    if (!std::holds_alternative<sim::TileChange>(event.content)) apply(event);
  }
}

// The limits are doubled because the events of one tick come in any order, so additions may be applied before
// removals.
bool ViewState::exceeds_limits() const {
  constexpr std::size_t max_contacts = std::size_t{1} << 20;
  return contacts.size() > max_contacts || players.size() > 2 * sim::max_players ||
         values.size() > 2 * sim::max_match_values;
}

std::optional<std::size_t> ViewState::index_of(BodyId id) const {
  const auto found = std::ranges::partition_point(
      bodies, [&](const BodyView& body) { return body.id != BodyId::none && body.id < id; });
  if (id == BodyId::none || found == bodies.end() || found->id != id) return std::nullopt;
  return static_cast<std::size_t>(found - bodies.begin());
}

void ViewState::end_contacts(Tick tick) {
  while (!contacts.empty())
    handle(tick, sim::ContactEvent{ContactPhase::end, contacts.begin()->second.second});
}

std::vector<sim::TileChange> tile_changes_to_reach(const sim::TileMap& tiles,
                                                   const std::vector<net::GameEvent>& state) {
  std::map<sim::TilePlace, sim::PlacedTile> wanted;
  for (const auto& [where, tile] : tiles.changes()) wanted[where] = tiles.original(where);
  for (const net::GameEvent& event : state) {
    if (const auto* change = std::get_if<sim::TileChange>(&event.content))
      wanted[change->place] = change->tile;
  }
  std::vector<sim::TileChange> changes;
  for (const auto& [where, tile] : wanted) {
    if (tiles.at(where) != tile) changes.push_back({where, tile});
  }
  return changes;
}

BodyView make_body_view(const sim::BodyProperties& properties, const sim::WorldDef& def) {
  return {.id = properties.id,
          .key = number(properties.id),
          .kind = def.kinds[properties.kind].name,
          .look = properties.kind,
          .team = properties.filter.team,
          .player = properties.player,
          .owner = properties.owner,
          .carrier = properties.carrier,
          .tag = properties.tag,
          .type = properties.type,
          .values = &properties.values};
}

void set_motion(BodyView& view, const sim::Motion& motion, const sim::WorldDef& def) {
  view.position = motion.position;
  view.velocity = motion.velocity;
  view.angle = std::abs(motion.angle) > 180 ? std::remainder(motion.angle, 360.0F) : motion.angle;
  view.bounds = sim::shape_bounds(def.kinds[view.look], motion);
}

}  // namespace tilewire::sdk
