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

}  // namespace

Motion Motion::rounded() const {
  return {on_grid(position), on_grid(velocity), angle_on_grid(angle), from_turn_steps(to_turn_steps(spin))};
}

Motion between(const Motion& from, const Motion& to, float share) {
  return {lerp(from.position, to.position, share), lerp(from.velocity, to.velocity, share),
          lerp_angle(from.angle, to.angle, share), to.spin};
}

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

Rect bounds(const Kind& kind, const Motion& motion) {
  if (motion.angle == 0 || !kind.shape_turns() || kind.is_round())
    return moved(kind.outline, motion.position);
  Rect all = bounds(placed(kind.shape.front(), motion.position, motion.angle));
  for (const Convex& part : kind.shape)
    all = joined(all, bounds(placed(part, motion.position, motion.angle)));
  return all;
}

Rect Body::bounds() const { return sim::bounds(*kind, motion); }

bool follows_path(const Kind& kind, const BodyProperties& properties) {
  return kind.path && properties.type == BodyType::kinematic && properties.carrier == BodyId::none;
}

bool outlasts_rollback(const BodyProperties& properties) {
  return properties.type == BodyType::fixed && properties.carrier == BodyId::none &&
         properties.player == PlayerId::none && number(properties.id) < first_predicted_id;
}

const Material& Obstacle::material(const WorldDef& def) const {
  static const Material edge{.friction = 0};
  if (body != nullptr) return body->kind->material;
  return is_edge() ? edge : def.classes[tile_class].material;
}

Relation relate(const Body& body, const Obstacle& other, const WorldDef& def, Tick now) {
  Relation relation;
  if (other.body != nullptr) {
    if (ignores(body, *other.body, now) || ignores(*other.body, body, now)) return {};
    relation = relate(body.properties.filter, other.body->properties.filter);
    if (other.body->properties.carrier != BodyId::none) relation.collides = false;
  } else if (body.ghost) {
    return {};
  } else if (other.is_edge()) {
    relation = relate_to_edge(body.properties.filter);
  } else {
    relation = relate(body.properties.filter, def.classes[other.tile_class].filter);
  }
  if (body.properties.carrier != BodyId::none) relation.collides = false;
  return relation;
}

Gap gap(const Body& a, const Body& b, Vec2 shift_a) {
  Gap least{.distance = std::numeric_limits<float>::infinity()};
  for (const Convex& local_a : a.kind->shape) {
    const Convex part_a = placed(local_a, a.motion.position + shift_a, a.shape_angle());
    for (const Convex& local_b : b.kind->shape) {
      const Convex part_b = b.piece(local_b);
      if (least.distance > 0 && distance(bounds(part_a), bounds(part_b)) > least.distance + 2 * skin)
        continue;
      if (const Gap found = gap(part_a, part_b); found.distance < least.distance) least = found;
    }
  }
  return least;
}

}  // namespace tilewire::sim
