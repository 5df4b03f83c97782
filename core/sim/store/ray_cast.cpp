#include "sim/store/ray_cast.hpp"

#include <algorithm>

namespace tilewire::sim {
namespace {

/// The bodies that may be within `margin` of a ray, sorted by id.
std::vector<Body*> bodies_along(const BodyStore& store, const Ray& ray, float margin) {
  // One box around a long diagonal ray would hold the whole map, so each stretch of it has its own.
  constexpr float shortest_stretch = 16;
  const float stretch = std::max(shortest_stretch, 2 * margin);
  std::vector<Body*> all;
  std::vector<Body*> near;
  for (int i = 0; static_cast<float>(i) * stretch <= ray.range; ++i) {
    const float start = static_cast<float>(i) * stretch;
    const std::array ends{ray.point_at(start), ray.point_at(std::min(start + stretch, ray.range))};
    store.physics().near(grown(bounds(ends), margin + skin), near);
    all.insert(all.end(), near.begin(), near.end());
  }
  std::ranges::sort(all, {}, &Body::id);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

}  // namespace

bool QueryFilter::finds(const BodyStore& store, const Obstacle& thing) const {
  if (thing.body != nullptr && (thing.body == as || (accepts != nullptr && !accepts(*thing.body))))
    return false;
  if (thing.is_edge()) return !only || only->edge;
  const Filter filter = thing.body != nullptr ? thing.body->filter_of(thing.part)
                                              : store.def().classes[thing.tile_class].filter;
  if (only)
    return only->meets(filter.category, as != nullptr && allied(as->properties.filter.team, filter.team));
  return as != nullptr ? store.relation(*as, thing).collides : !filter.sensor;
}

std::optional<RayResult> cast_ray_at(const BodyStore& store, Ray ray, const QueryFilter& filter, Body& body,
                                     const Motion& pose) {
  std::optional<RayResult> nearest;
  for (PartIndex part = 0; part < body.kind->part_count(); ++part) {
    const Obstacle target{.body = &body, .part = part};
    if (!filter.finds(store, target)) continue;
    for (const Convex& local : body.kind->shape_of(part)) {
      const auto impact =
          cast_ray(place_piece(*body.kind, pose, part, local), ray.from, ray.heading, ray.range);
      const bool one_way = body.kind->material_of(part).one_way;
      if (!impact || (one_way && (impact->distance == 0 || !faces_up(impact->normal)))) continue;
      nearest = {.hit = target, .impact = *impact};
      ray.range = impact->distance;
    }
  }
  return nearest;
}

std::optional<RayResult> cast_ray(const BodyStore& store, Ray ray, const QueryFilter& filter,
                                  const Rewind& rewind) {
  std::optional<RayResult> nearest;
  const auto offer = [&](std::optional<RayResult> found) {
    if (!found || (nearest && found->impact.distance >= ray.range)) return;
    ray.range = found->impact.distance;
    nearest = std::move(found);
  };

  ClassSet classes = 0;
  for (std::size_t i = 0; i < store.def().classes.size(); ++i) {
    const auto tile_class = static_cast<ClassIndex>(i);
    if (filter.finds(store, {.tile_class = tile_class})) classes |= class_bit(tile_class);
  }
  if (const auto tile = store.tiles().cast_ray(ray.from, ray.heading, ray.range, classes))
    offer(RayResult{{.tile_class = tile->tile_class}, {tile->cell}, tile->impact});
  for (const Convex& wall : store.physics().walls()) {
    const auto impact =
        filter.finds(store, {}) ? cast_ray(wall, ray.from, ray.heading, ray.range) : std::nullopt;
    if (impact) offer(RayResult{.impact = *impact});
  }

  // Box2D's broad phase has only the present positions, so the search is as wide as a body can be rewound.
  for (Body* body : bodies_along(store, ray, rewind.max_displacement)) {
    if (!rewind.poses) {
      offer(cast_ray_at(store, ray, filter, *body, body->motion));
      continue;
    }
    for (const Motion& pose : rewind.poses(*body)) offer(cast_ray_at(store, ray, filter, *body, pose));
  }
  return nearest;
}

}  // namespace tilewire::sim
