#include "match/queries.hpp"

#include <algorithm>

namespace tilewire::match {
namespace {

bool finds(const sim::Stage& stage, const Probe& probe, const sim::Obstacle& thing) {
  if (thing.body != nullptr && (thing.body == probe.as || !probe.finds_bodies)) return false;
  if (thing.is_edge()) return !probe.only || probe.only->edge;
  const sim::Filter& filter =
      thing.body != nullptr ? thing.body->facts.filter : stage.def().classes[thing.tile_class].filter;
  if (probe.only)
    return probe.only->meets(filter.category,
                             probe.as != nullptr && sim::allied(probe.as->facts.filter.team, filter.team));
  return probe.as != nullptr ? stage.relation(*probe.as, thing).collides : !filter.sensor;
}

std::optional<sim::RayImpact> ray_at_body(const sim::Body& body, const sim::Motion& motion, Vec2 from,
                                          Vec2 heading, float range) {
  std::optional<sim::RayImpact> nearest;
  for (const sim::Convex& local : body.kind->shape) {
    const sim::Convex part = sim::placed(local, motion.position, body.kind->shape_turns() ? motion.angle : 0);
    const auto impact = sim::cast_ray(part, from, heading, nearest ? nearest->distance : range);
    if (impact && (!body.kind->surface.one_way || (impact->distance > 0 && sim::faces_up(impact->normal))))
      nearest = impact;
  }
  return nearest;
}

}  // namespace

std::vector<BodyId> find_overlapping(const sim::Stage& stage, const sim::Convex& shape, const Probe& probe) {
  std::vector<sim::Body*> near;
  stage.physics().near(sim::bounds(shape), near);
  std::vector<BodyId> found;
  for (sim::Body* body : near) {
    const auto overlaps = [&](const sim::Convex& part) { return sim::intersect(shape, body->part(part)); };
    if (finds(stage, probe, {.body = body}) && std::ranges::any_of(body->kind->shape, overlaps))
      found.push_back(body->id());
  }
  return found;
}

std::optional<RayResult> cast_ray(const sim::Stage& stage, const History& history, Vec2 from, Vec2 heading,
                                  float range, const Probe& probe) {
  std::optional<RayResult> nearest;
  const auto offer = [&](const std::optional<sim::RayImpact>& impact, const sim::Obstacle& thing,
                         std::vector<Cell> cells = {}) {
    if (!impact || (nearest && impact->distance >= range)) return;
    nearest = {sim::Identity::of(thing, stage.def()), std::move(cells), *impact};
    range = impact->distance;
  };

  sim::ClassSet classes = 0;
  for (std::size_t i = 0; i < stage.def().classes.size(); ++i) {
    const auto tile_class = static_cast<sim::ClassIndex>(i);
    if (finds(stage, probe, {.tile_class = tile_class})) classes |= sim::class_bit(tile_class);
  }
  if (const auto tile = stage.tiles().cast_ray(from, heading, range, classes))
    offer(tile->impact, {.tile_class = tile->tile_class}, {tile->cell});
  if (finds(stage, probe, {})) {
    for (const sim::Convex& wall : sim::edge_walls(stage.def()))
      offer(sim::cast_ray(wall, from, heading, range), {});
  }

  // Box2D's tree knows only the present, so every body is tried.
  for (const auto& body : stage.bodies()) {
    if (!finds(stage, probe, {.body = body.get()})) continue;
    const auto poses = probe.as != nullptr ? history.seen(stage, *probe.as, probe.view, *body)
                                           : std::array{body->motion, body->motion};
    for (const sim::Motion& pose : poses)
      offer(ray_at_body(*body, pose, from, heading, range), {.body = body.get()});
  }
  return nearest;
}

}  // namespace tilewire::match
