#include "sim/contacts/touch.hpp"

namespace tilewire::sim {

PairKey PairKey::of(const Body& body, const Obstacle& other, PartIndex part) {
  if (other.body == nullptr) return {.body = body.id(), .tile_class = other.tile_class, .part = part};
  if (body.id() < other.body->id())
    return {.body = body.id(), .other = other.body->id(), .part = part, .other_part = other.part};
  return {.body = other.body->id(), .other = body.id(), .part = other.part, .other_part = part};
}

Identity Identity::of(const BodyProperties& properties, PartIndex part) {
  return {properties.id,     properties.kind,  no_class,       properties.filter.team,
          properties.player, properties.owner, properties.tag, part};
}

Identity Identity::of(const Obstacle& obstacle, const WorldDef& def) {
  if (obstacle.body != nullptr) return of(obstacle.body->properties, obstacle.part);
  if (obstacle.is_edge()) return {};
  return {.tile_class = obstacle.tile_class, .team = def.classes[obstacle.tile_class].filter.team};
}

Party Identity::party(const WorldDef& def, std::vector<Cell> cells) const {
  std::string name = "edge";
  if (id != BodyId::none) name = def.kinds[kind].name;
  if (tile_class != no_class) name = def.classes[tile_class].name;
  return Party({std::move(name), id, team, player, owner, tag, std::move(cells),
                part > 0 ? def.kinds[kind].parts[part - 1U].name : ""});
}

RayHit hit_of(const RayResult& result, const Ray& ray, const WorldDef& def) {
  return {Identity::of(result.hit, def).party(def, result.cells), ray.point_at(result.impact.distance),
          result.impact.normal, result.impact.distance};
}

Contact Touch::contact(ContactPhase phase, const WorldDef& def) const {
  return {phase, a.party(def), b.party(def, cells), solid, point, normal, impulse};
}

}  // namespace tilewire::sim
