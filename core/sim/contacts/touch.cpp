#include "sim/contacts/touch.hpp"

#include <algorithm>

namespace tilewire::sim {

PairKey PairKey::of(const Body& body, const Obstacle& other) {
  if (other.body == nullptr) return {.body = body.id(), .tile_class = other.tile_class};
  return {.body = std::min(body.id(), other.body->id()), .other = std::max(body.id(), other.body->id())};
}

Identity Identity::of(const BodyProperties& properties) {
  return {properties.id,     properties.kind,  no_class,      properties.filter.team,
          properties.player, properties.owner, properties.tag};
}

Identity Identity::of(const Obstacle& obstacle, const WorldDef& def) {
  if (obstacle.body != nullptr) return of(obstacle.body->properties);
  if (obstacle.is_edge()) return {};
  return {.tile_class = obstacle.tile_class, .team = def.classes[obstacle.tile_class].filter.team};
}

Party Identity::party(const WorldDef& def, std::vector<Cell> cells) const {
  std::string name = "edge";
  if (id != BodyId::none) name = def.kinds[kind].name;
  if (tile_class != no_class) name = def.classes[tile_class].name;
  return Party({std::move(name), id, team, player, owner, tag, std::move(cells)});
}

Contact Touch::contact(ContactPhase phase, const WorldDef& def) const {
  return {phase, a.party(def), b.party(def, cells), solid, point, normal, impulse};
}

}  // namespace tilewire::sim
