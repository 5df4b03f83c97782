#include "match/game/queries.hpp"

#include <algorithm>

namespace tilewire::match {
namespace {

bool finds(const sim::BodyStore& store, const QueryFilter& query, const sim::Obstacle& thing) {
  if (thing.body != nullptr && (thing.body == query.as || !query.finds_bodies)) return false;
  if (thing.is_edge()) return !query.only || query.only->edge;
  const sim::Filter& filter =
      thing.body != nullptr ? thing.body->properties.filter : store.def().classes[thing.tile_class].filter;
  if (query.only) {
    const bool ally = query.as != nullptr && sim::allied(query.as->properties.filter.team, filter.team);
    return query.only->meets(filter.category, ally);
  }
  return query.as != nullptr ? store.relation(*query.as, thing).collides : !filter.sensor;
}

std::optional<sim::RayImpact> ray_at_body(const sim::Body& body, const sim::Motion& motion, Vec2 from,
                                          Vec2 heading, float range) {
  std::optional<sim::RayImpact> nearest;
  for (const sim::Convex& local : body.kind->shape) {
    const sim::Convex part = sim::placed(local, motion.position, body.kind->shape_turns() ? motion.angle : 0);
    const auto impact = sim::cast_ray(part, from, heading, nearest ? nearest->distance : range);
    if (impact && (!body.kind->material.one_way || (impact->distance > 0 && sim::faces_up(impact->normal))))
      nearest = impact;
  }
  return nearest;
}

/// The bodies that may be within `margin` of a ray, sorted by id.
std::vector<sim::Body*> bodies_along(const sim::BodyStore& store, Vec2 from, Vec2 heading, float range,
                                     float margin) {
  // One box around a long diagonal ray would hold the whole map, so each stretch of it has its own.
  constexpr float shortest_stretch = 16;
  const float stretch = std::max(shortest_stretch, 2 * margin);
  std::vector<sim::Body*> all;
  std::vector<sim::Body*> near;
  for (int i = 0; static_cast<float>(i) * stretch <= range; ++i) {
    const float start = static_cast<float>(i) * stretch;
    const std::array ends{from + heading * start, from + heading * std::min(start + stretch, range)};
    store.physics().near(sim::grown(sim::bounds(ends), margin + sim::skin), near);
    all.insert(all.end(), near.begin(), near.end());
  }
  std::ranges::sort(all, {}, &sim::Body::id);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

}  // namespace

std::vector<BodyId> find_overlapping(const sim::BodyStore& store, const sim::Convex& shape,
                                     const QueryFilter& filter) {
  std::vector<sim::Body*> near;
  store.physics().near(sim::bounds(shape), near);
  std::vector<BodyId> found;
  for (sim::Body* body : near) {
    const auto overlaps = [&](const sim::Convex& part) { return sim::intersect(shape, body->piece(part)); };
    if (finds(store, filter, {.body = body}) && std::ranges::any_of(body->kind->shape, overlaps))
      found.push_back(body->id());
  }
  return found;
}

std::optional<RayResult> cast_ray(const sim::BodyStore& store, const LagCompensator& lag_compensator,
                                  Vec2 from, Vec2 heading, float range, const QueryFilter& filter) {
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
    if (finds(store, filter, {.tile_class = tile_class})) classes |= sim::class_bit(tile_class);
  }
  if (const auto tile = store.tiles().cast_ray(from, heading, range, classes))
    offer(tile->impact, {.tile_class = tile->tile_class}, {tile->cell});
  if (finds(store, filter, {})) {
    for (const sim::Convex& wall : store.physics().walls())
      offer(sim::cast_ray(wall, from, heading, range), {});
  }

  // Box2D's broad phase has only the present positions, so the search is as wide as a body can be rewound.
  for (sim::Body* body :
       bodies_along(store, from, heading, range, lag_compensator.max_displacement(filter.view))) {
    if (!finds(store, filter, {.body = body})) continue;
    const auto poses = filter.as != nullptr ? lag_compensator.rewind(store, *filter.as, filter.view, *body)
                                            : std::array{body->motion, body->motion};
    for (const sim::Motion& pose : poses)
      offer(ray_at_body(*body, pose, from, heading, range), {.body = body});
  }
  return nearest;
}

net::RayEvent trace_weapon(const sim::BodyStore& store, const LagCompensator& lag_compensator,
                           const sim::FiredRay& ray, const QueryFilter& filter) {
  const float range = filter.as->kind->weapons[ray.weapon].ray;
  const std::optional<RayResult> found =
      cast_ray(store, lag_compensator, ray.from, ray.heading, range, filter);
  net::RayEvent event{sim::Identity::of(filter.as->properties), ray.weapon, ray.from,
                      ray.from + ray.heading * (found ? found->impact.distance : range)};
  if (found) {
    event.hit = found->hit;
    event.cells = found->cells;
  }
  return event;
}

}  // namespace tilewire::match
