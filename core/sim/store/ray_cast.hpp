// Ray casts that respect the collision filters, for controllers, modes and weapons.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

/// What a query may find. With neither `as` nor `only`, that is everything except sensors.
struct QueryFilter {
  /// The query finds what this body collides with, unless `only` is set.
  const Body* as = nullptr;
  std::optional<Mask> only{};
  /// If set, it finds only the bodies that this accepts.
  bool (*accepts)(const Body&) = nullptr;

  bool finds(const BodyStore& store, const Obstacle& thing) const;
};

/// Lets a query find bodies where they were, and not where they are.
struct Rewind {
  /// The places at which a body is tested. Without this function, it is tested where it is.
  std::function<std::array<Motion, 2>(const Body&)> poses{};
  /// How far from a body those can be.
  float max_displacement = 0;
};

struct Ray {
  Vec2 from{};
  /// It has length 1.
  Vec2 heading{};
  float range = 0;

  Vec2 point_at(float distance) const { return from + heading * distance; }
};

struct RayResult {
  Obstacle hit{};
  /// For tiles, the one cell that was hit.
  std::vector<Cell> cells{};
  RayImpact impact{};
};

/// The first tile, closed edge or body on a ray.
std::optional<RayResult> cast_ray(const BodyStore& store, Ray ray, const QueryFilter& filter,
                                  const Rewind& rewind = {});
/// The same for one body, which is tested at `pose`.
std::optional<RayResult> cast_ray_at(const BodyStore& store, Ray ray, const QueryFilter& filter, Body& body,
                                     const Motion& pose);

}  // namespace tilewire::sim
