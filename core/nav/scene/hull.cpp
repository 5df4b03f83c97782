#include "nav/scene/hull.hpp"

#include <algorithm>
#include <limits>

namespace tilewire::nav {
namespace {

/// The radius of the circle around the body's position that holds the shape.
float outer_radius(const sim::Shape& shape) {
  float most = 0;
  for (const sim::Convex& piece : shape) {
    for (const Vec2 point : piece.points())
      most = std::max(most, length(point) + (piece.count == 1 ? piece.radius : 0));
  }
  return most;
}

}  // namespace

Hull Hull::of(const sim::Kind& kind) {
  Rect box = sim::bounds(kind.shape);
  float radius = outer_radius(kind.shape);
  bool is_round = kind.is_round() || (kind.shape_turns() && !kind.stands);
  for (const sim::Part& part : kind.parts) {
    if (sim::collides_with_nothing(part.filter)) continue;
    const Rect own = sim::bounds(part.shape);
    box = sim::joined(box, sim::joined(own, {-own.right(), own.y, own.width, own.height}));
    radius = std::max(radius, outer_radius(part.shape));
    is_round = !kind.stands;
  }
  if (is_round) return {.radius = radius};
  return {.offset = box.centre(), .half = {box.width / 2, box.height / 2}};
}

// This is the separating axis test.
Clearance clearance(const Hull& hull, Vec2 from, Vec2 to, const sim::Convex& obstacle, float enough) {
  const float radii = hull.radius + (obstacle.count == 1 ? obstacle.radius : 0);
  const Vec2 middle = (from + to) / 2;
  const Vec2 half_way = (to - from) / 2;
  Clearance best{.distance = -std::numeric_limits<float>::infinity()};
  const auto separates = [&](Vec2 axis) {
    if (axis == Vec2{}) return false;
    float least = std::numeric_limits<float>::infinity();
    float most = -least;
    for (const Vec2 point : obstacle.points()) {
      least = std::min(least, dot(point - middle, axis));
      most = std::max(most, dot(point - middle, axis));
    }
    const float own = std::abs(dot(half_way, axis)) + std::abs(axis.x) * hull.half.x +
                      std::abs(axis.y) * hull.half.y + radii;
    if (least - own > best.distance) best = {least - own, -axis};
    if (-most - own > best.distance) best = {-most - own, axis};
    return best.distance > enough;
  };

  if (separates({1, 0}) || separates({0, 1}) || separates(sim::turned(unit(half_way)))) return best;
  for (std::size_t i = 0; obstacle.count > 1 && i < obstacle.count; ++i) {
    const Vec2 face = obstacle.storage[(i + 1) % obstacle.count] - obstacle.storage[i];
    if (face.x != 0 && face.y != 0 && separates(sim::turned(unit(face)))) return best;
  }
  if (radii == 0) return best;
  for (const Vec2 end : {from, to}) {
    for (const Vec2 point : obstacle.points()) {
      const Vec2 way = point - end;
      const Vec2 inside{std::clamp(way.x, -hull.half.x, hull.half.x),
                        std::clamp(way.y, -hull.half.y, hull.half.y)};
      if (separates(unit(way - inside))) return best;
    }
  }
  return best;
}

}  // namespace tilewire::nav
