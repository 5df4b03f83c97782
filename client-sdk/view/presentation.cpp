#include "view/presentation.hpp"

#include <algorithm>
#include <set>

namespace tilewire::sdk {

void Presentation::apply(const net::News& news) {
  std::visit([&](const auto& content) { take(news.tick, content); }, news.content);
}

void Presentation::take(Tick tick, const sim::ContactEvent& event) {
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

void Presentation::take(Tick tick, const sim::TileChange& change) {
  const auto name = [&](sim::PlacedTile tile) {
    return tile.tile_class == sim::no_class ? "" : def().classes[tile.tile_class].name;
  };
  sim::TileMap& map = tiles.value();
  events.emplace_back(tick, TileChanged{change.place.cell, name(map.at(change.place)), name(change.tile)});
  map.set(change);
}

void Presentation::take(Tick tick, const Message& message) { events.emplace_back(tick, message); }

void Presentation::take(Tick tick, const net::RayNews& ray) { events.emplace_back(tick, ray.shot(def())); }

void Presentation::take(Tick tick, const net::PlayerNews& news) {
  const auto found = std::ranges::lower_bound(players, news.player.id, {}, &PlayerInfo::id);
  const bool known = found != players.end() && found->id == news.player.id;
  if (known && news.left) {
    events.emplace_back(tick, PlayerLeft{news.player});
    players.erase(found);
  } else if (known) {
    *found = news.player;
  } else if (!news.left) {
    events.emplace_back(tick, PlayerJoined{news.player});
    players.insert(found, news.player);
  }
}

void Presentation::take(Tick tick, const net::ValueNews& news) {
  const auto old = values.find(news.name);
  if (news.value == (old != values.end() ? std::optional(old->second) : std::nullopt)) return;
  events.emplace_back(tick, ValueChanged{news.name, news.value.value_or(0.0), !news.value});
  if (news.value) values.insert_or_assign(news.name, *news.value);
  if (!news.value) values.erase(old);
}

void Presentation::take(Tick tick, const Status& news) {
  if (status != news) events.emplace_back(tick, status = news);
}

void Presentation::adopt(const std::vector<net::News>& state, Tick tick) {
  std::set<sim::PairKey> touching;
  std::set<PlayerId> seated;
  Values stale = values;
  for (const net::News& news : state) {
    if (const auto* event = std::get_if<sim::ContactEvent>(&news.content)) touching.insert(event->touch.key);
    if (const auto* entry = std::get_if<net::PlayerNews>(&news.content)) seated.insert(entry->player.id);
    if (const auto* value = std::get_if<net::ValueNews>(&news.content)) stale.erase(value->name);
  }
  for (const auto& [key, open] : std::map(contacts)) {
    if (!touching.contains(key)) take(tick, sim::ContactEvent{ContactPhase::end, open.second});
  }
  for (const PlayerInfo& player : std::vector(players)) {
    if (!seated.contains(player.id)) take(tick, net::PlayerNews{player, true});
  }
  for (const auto& entry : stale) take(tick, net::ValueNews{entry.first});
  for (const sim::TileChange& change : tile_changes_toward(tiles.value(), state)) take(tick, change);
  for (const net::News& news : state) {
    if (!std::holds_alternative<sim::TileChange>(news.content)) apply(news);
  }
}

// A tick's news comes in any order, so for a moment there may be both those that come and those that go.
bool Presentation::overgrown() const {
  constexpr std::size_t max_contacts = std::size_t{1} << 20;
  return contacts.size() > max_contacts || players.size() > 2 * sim::max_players ||
         values.size() > 2 * sim::max_match_values;
}

void Presentation::end_contacts(Tick tick) {
  while (!contacts.empty()) take(tick, sim::ContactEvent{ContactPhase::end, contacts.begin()->second.second});
}

std::vector<sim::TileChange> tile_changes_toward(const sim::TileMap& tiles,
                                                 const std::vector<net::News>& state) {
  std::map<sim::TilePlace, sim::PlacedTile> wanted;
  for (const auto& [where, tile] : tiles.changes()) wanted[where] = tiles.original(where);
  for (const net::News& news : state) {
    if (const auto* change = std::get_if<sim::TileChange>(&news.content))
      wanted[change->place] = change->tile;
  }
  std::vector<sim::TileChange> changes;
  for (const auto& [where, tile] : wanted) {
    if (tiles.at(where) != tile) changes.push_back({where, tile});
  }
  return changes;
}

BodyView describe(const sim::Facts& facts, const sim::WorldDef& def) {
  return {.id = facts.id,
          .key = number(facts.id),
          .kind = def.kinds[facts.kind].name,
          .look = facts.kind,
          .team = facts.filter.team,
          .player = facts.player,
          .owner = facts.owner,
          .carrier = facts.carrier,
          .tag = facts.tag,
          .type = facts.type,
          .values = &facts.values};
}

void place(BodyView& view, const sim::Motion& motion, const sim::WorldDef& def) {
  view.position = motion.position;
  view.velocity = motion.velocity;
  view.angle = std::abs(motion.angle) > 180 ? std::remainder(motion.angle, 360.0F) : motion.angle;
  view.bounds = sim::bounds(def.kinds[view.look], motion);
}

}  // namespace tilewire::sdk
