#include "sim/bodies/body.hpp"

#include <limits>

#include "sim/bodies/body_ids.hpp"
#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

bool shot_ignores(const Body& shot, const Body& other, Tick now) {
  if (shot.properties.shooter == BodyId::none) return false;
  if (shot.properties.shooter == other.id()) {
    return !shot.kind->hits_owner_after || now - shot.properties.born < *shot.kind->hits_owner_after;
  }
  // Shots that one body fires in the same tick start at the same point, and must not hit each other.
  return shot.properties.shooter == other.properties.shooter && shot.properties.born == other.properties.born;
}

bool ignores(const Body& a, const Body& b, Tick now) {
  return shot_ignores(a, b, now) || a.properties.carrier == b.id() ||
         (a.ghost && b.properties.shooter == BodyId::none);
}

bool holds_rigidly(const Body& body, const Body& other) {
  return std::ranges::any_of(body.properties.joints, [&](const Joint& joint) {
    return joint.def.to == other.id() && joint.is_rigid();
  });
}

}  // namespace

BodyProperties BodyProperties::of(const WorldDef& def, KindIndex kind) {
  const Kind& from = def.kinds[kind];
  return {.kind = kind,
          .filter = from.filter,
          .type = from.type,
          .values = from.values,
          .booleans = from.booleans};
}

void BodyProperties::fired_by(const BodyProperties& source) {
  if (source.filter.team != Team::none) filter.team = source.filter.team;
  shooter = source.id;
  owner = source.player != PlayerId::none ? source.player : source.owner;
}

Filter Body::filter_of(PartIndex part) const {
  if (part == 0) return properties.filter;
  Filter filter = kind->parts[part - 1U].filter;
  filter.team = properties.filter.team;
  return filter;
}

Motion carried_motion(const BodyProperties& properties, float angle, const Kind& carrier,
                      const Motion& carrier_motion) {
  if (!properties.carry_angle)
    return {carrier_motion.position + properties.carry_offset, carrier_motion.velocity, angle};
  return {
      carrier_motion.position + on_grid(turned_with(carrier, carrier_motion.angle, properties.carry_offset)),
      carrier_motion.velocity, angle_on_grid(carrier_motion.angle + *properties.carry_angle)};
}

bool follows_path(const Kind& kind, const BodyProperties& properties) {
  return kind.path && properties.type == BodyType::kinematic && properties.carrier == BodyId::none;
}

bool outlasts_rollback(const BodyProperties& properties) {
  return properties.type == BodyType::fixed && properties.carrier == BodyId::none &&
         properties.player == PlayerId::none && number(properties.id) < first_predicted_id;
}

const Material& Obstacle::material(const WorldDef& def) const {
  static const Material edge{.friction = 0};
  if (body != nullptr) return body->kind->material_of(part);
  return is_edge() ? edge : def.classes[tile_class].material;
}

Relation relate(const Body& body, PartIndex part, const Obstacle& other, const WorldDef& def, Tick now) {
  // Only a named part needs a copy of its filter.
  const auto relate_to = [&](const Filter& filter) {
    return part == 0 ? relate(body.properties.filter, filter) : relate(body.filter_of(part), filter);
  };
  Relation relation;
  if (const Body* another = other.body) {
    if (ignores(body, *another, now) || ignores(*another, body, now)) return {};
    relation =
        other.part == 0 ? relate_to(another->properties.filter) : relate_to(another->filter_of(other.part));
    if (another->properties.carrier != BodyId::none || holds_rigidly(body, *another) ||
        holds_rigidly(*another, body))
      relation.collides = false;
  } else if (body.ghost) {
    return {};
  } else if (other.is_edge()) {
    const Filter filter = body.filter_of(part);
    relation = relate_to_edge(filter);
    // The edge stops even a sensor, so that it stays on the map. For a part, its body sees to that.
    if (part != 0 && collides_with_nothing(filter)) relation.collides = false;
  } else {
    relation = relate_to(def.classes[other.tile_class].filter);
  }
  if (body.properties.carrier != BodyId::none) relation.collides = false;
  return relation;
}

Gap gap(const Body& a, PartIndex part_a, const Body& b, PartIndex part_b, Vec2 shift_a) {
  Gap least{.distance = std::numeric_limits<float>::infinity()};
  const Motion shifted{.position = a.motion.position + shift_a, .angle = a.motion.angle};
  for (const Convex& local_a : a.kind->shape_of(part_a)) {
    const Convex piece_a = place_piece(*a.kind, shifted, part_a, local_a);
    for (const Convex& local_b : b.kind->shape_of(part_b)) {
      const Convex piece_b = b.piece(local_b, part_b);
      if (least.distance > 0 && distance(bounds(piece_a), bounds(piece_b)) > least.distance + 2 * skin)
        continue;
      if (const Gap found = gap(piece_a, piece_b); found.distance < least.distance) least = found;
    }
  }
  return least;
}

}  // namespace tilewire::sim
