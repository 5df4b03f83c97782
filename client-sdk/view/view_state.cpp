#include "view/view_state.hpp"

#include <algorithm>
#include <set>

namespace tilewire::sdk {

void ViewState::apply(const net::GameEvent& game_event) {
  std::visit([&](const auto& content) { take(game_event.tick, content); }, game_event.content);
}

void ViewState::take(Tick tick, const sim::ContactEvent& event) {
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

void ViewState::take(Tick tick, const sim::TileChange& change) {
  const auto name = [&](sim::PlacedTile tile) {
    return tile.tile_class == sim::no_class ? "" : def().classes[tile.tile_class].name;
  };
  sim::TileMap& map = tiles.value();
  events.emplace_back(tick, TileChanged{change.place.cell, name(map.at(change.place)), name(change.tile)});
  map.set(change);
}

void ViewState::take(Tick tick, const Message& message) { events.emplace_back(tick, message); }

void ViewState::take(Tick tick, const net::RayEvent& ray) { events.emplace_back(tick, ray.shot(def())); }

void ViewState::take(Tick tick, const net::PlayerEvent& game_event) {
  const auto found = std::ranges::lower_bound(players, game_event.player.id, {}, &PlayerInfo::id);
  const bool known = found != players.end() && found->id == game_event.player.id;
  if (known && game_event.left) {
    events.emplace_back(tick, PlayerLeft{game_event.player});
    players.erase(found);
  } else if (known) {
    *found = game_event.player;
  } else if (!game_event.left) {
    events.emplace_back(tick, PlayerJoined{game_event.player});
    players.insert(found, game_event.player);
  }
}

void ViewState::take(Tick tick, const net::ValueEvent& game_event) {
  const auto old = values.find(game_event.name);
  if (game_event.value == (old != values.end() ? std::optional(old->second) : std::nullopt)) return;
  events.emplace_back(tick, ValueChanged{game_event.name, game_event.value.value_or(0.0), !game_event.value});
  if (game_event.value) values.insert_or_assign(game_event.name, *game_event.value);
  if (!game_event.value) values.erase(old);
}

void ViewState::take(Tick tick, const Status& game_event) {
  if (status != game_event) events.emplace_back(tick, status = game_event);
}

void ViewState::adopt(const std::vector<net::GameEvent>& state, Tick tick) {
  std::set<sim::PairKey> touching;
  std::set<PlayerId> seated;
  Values stale = values;
  for (const net::GameEvent& game_event : state) {
    if (const auto* event = std::get_if<sim::ContactEvent>(&game_event.content))
      touching.insert(event->touch.key);
    if (const auto* entry = std::get_if<net::PlayerEvent>(&game_event.content))
      seated.insert(entry->player.id);
    if (const auto* value = std::get_if<net::ValueEvent>(&game_event.content)) stale.erase(value->name);
  }
  for (const auto& [key, open] : std::map(contacts)) {
    if (!touching.contains(key)) take(tick, sim::ContactEvent{ContactPhase::end, open.second});
  }
  for (const PlayerInfo& player : std::vector(players)) {
    if (!seated.contains(player.id)) take(tick, net::PlayerEvent{player, true});
  }
  for (const auto& entry : stale) take(tick, net::ValueEvent{entry.first});
  for (const sim::TileChange& change : tile_changes_toward(tiles.value(), state)) take(tick, change);
  for (const net::GameEvent& game_event : state) {
    if (!std::holds_alternative<sim::TileChange>(game_event.content)) apply(game_event);
  }
}

// A tick's news comes in any order, so for a moment there may be both those that come and those that go.
bool ViewState::overgrown() const {
  constexpr std::size_t max_contacts = std::size_t{1} << 20;
  return contacts.size() > max_contacts || players.size() > 2 * sim::max_players ||
         values.size() > 2 * sim::max_match_values;
}

void ViewState::end_contacts(Tick tick) {
  while (!contacts.empty()) take(tick, sim::ContactEvent{ContactPhase::end, contacts.begin()->second.second});
}

std::vector<sim::TileChange> tile_changes_toward(const sim::TileMap& tiles,
                                                 const std::vector<net::GameEvent>& state) {
  std::map<sim::TilePlace, sim::PlacedTile> wanted;
  for (const auto& [where, tile] : tiles.changes()) wanted[where] = tiles.original(where);
  for (const net::GameEvent& game_event : state) {
    if (const auto* change = std::get_if<sim::TileChange>(&game_event.content))
      wanted[change->place] = change->tile;
  }
  std::vector<sim::TileChange> changes;
  for (const auto& [where, tile] : wanted) {
    if (tiles.at(where) != tile) changes.push_back({where, tile});
  }
  return changes;
}

BodyView describe(const sim::BodyProperties& properties, const sim::WorldDef& def) {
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

void place(BodyView& view, const sim::Motion& motion, const sim::WorldDef& def) {
  view.position = motion.position;
  view.velocity = motion.velocity;
  view.angle = std::abs(motion.angle) > 180 ? std::remainder(motion.angle, 360.0F) : motion.angle;
  view.bounds = sim::bounds(def.kinds[view.look], motion);
}

}  // namespace tilewire::sdk
