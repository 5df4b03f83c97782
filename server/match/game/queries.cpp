#include "match/game/queries.hpp"

#include <algorithm>

namespace tilewire::match {
namespace {

bool finds(const sim::BodyStore& store, const QueryFilter& query_filter, const sim::Obstacle& thing) {
  if (thing.body != nullptr && (thing.body == query_filter.as || !query_filter.finds_bodies)) return false;
  if (thing.is_edge()) return !query_filter.only || query_filter.only->edge;
  const sim::Filter& filter =
      thing.body != nullptr ? thing.body->properties.filter : store.def().classes[thing.tile_class].filter;
  if (query_filter.only)
    return query_filter.only->meets(
        filter.category,
        query_filter.as != nullptr && sim::allied(query_filter.as->properties.filter.team, filter.team));
  return query_filter.as != nullptr ? store.relation(*query_filter.as, thing).collides : !filter.sensor;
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

std::vector<BodyId> find_overlapping(const sim::BodyStore& store, const sim::Convex& shape,
                                     const QueryFilter& query_filter) {
  std::vector<sim::Body*> near;
  store.physics().near(sim::bounds(shape), near);
  std::vector<BodyId> found;
  for (sim::Body* body : near) {
    const auto overlaps = [&](const sim::Convex& part) { return sim::intersect(shape, body->part(part)); };
    if (finds(store, query_filter, {.body = body}) && std::ranges::any_of(body->kind->shape, overlaps))
      found.push_back(body->id());
  }
  return found;
}

std::optional<RayResult> cast_ray(const sim::BodyStore& store, const LagCompensator& lag_compensator,
                                  Vec2 from, Vec2 heading, float range, const QueryFilter& query_filter) {
  std::optional<RayResult> nearest;
  const auto offer = [&](const std::optional<sim::RayImpact>& impact, const sim::Obstacle& thing,
                         std::vector<Cell> cells = {}) {
    if (!impact || (nearest && impact->distance >= range)) return;
    nearest = {sim::Identity::of(thing, store.def()), std::move(cells), *impact};
    range = impact->distance;
  };

  sim::ClassSet classes = 0;
  for (std::size_t i = 0; i < store.def().classes.size(); ++i) {
    const auto tile_class = static_cast<sim::ClassIndex>(i);
    if (finds(store, query_filter, {.tile_class = tile_class})) classes |= sim::class_bit(tile_class);
  }
  if (const auto tile = store.tiles().cast_ray(from, heading, range, classes))
    offer(tile->impact, {.tile_class = tile->tile_class}, {tile->cell});
  if (finds(store, query_filter, {})) {
    for (const sim::Convex& wall : sim::edge_walls(store.def()))
      offer(sim::cast_ray(wall, from, heading, range), {});
  }

  // Box2D's tree knows only the present, so every body is tried.
  for (const auto& body : store.bodies()) {
    if (!finds(store, query_filter, {.body = body.get()})) continue;
    const auto poses = query_filter.as != nullptr
                           ? lag_compensator.seen(store, *query_filter.as, query_filter.view, *body)
                           : std::array{body->motion, body->motion};
    for (const sim::Motion& pose : poses)
      offer(ray_at_body(*body, pose, from, heading, range), {.body = body.get()});
  }
  return nearest;
}

}  // namespace tilewire::match
