// Convex shapes, with the distance, overlap and ray queries that are needed outside Box2D's solver.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire::sim {

/// Box2D keeps this margin around every polygon and edge.
inline constexpr float skin = 0.01F;
inline constexpr std::size_t max_convex_points = 8;

/// A circle (one point), a line (two) or a convex polygon, clockwise on the screen.
struct Convex {
  std::array<Vec2, max_convex_points> storage{};
  std::size_t count = 0;
  float radius = skin;

  static Convex circle(Vec2 centre, float radius);
  static Convex box(const Rect& rect);
  /// The points may be clockwise or counter-clockwise.
  static Convex polygon(std::span<const Vec2> points);

  std::span<const Vec2> points() const { return {storage.data(), count}; }
  std::span<Vec2> points() { return {storage.data(), count}; }
  bool operator==(const Convex&) const = default;
};

/// The parts of one body or tile.
using Shape = std::vector<Convex>;

/// The distance and direction between two shapes.
struct Gap {
  float distance = 0;  ///< Between their skins, and negative where they overlap.
  Vec2 normal{};       ///< From the first to the second.
  Vec2 point{};
};

struct RayImpact {
  float distance = 0;
  Vec2 normal{};
};

constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// A quarter turn clockwise.
constexpr Vec2 turned(Vec2 v) { return {-v.y, v.x}; }
constexpr Vec2 rotated(Vec2 v, Vec2 heading) { return heading * v.x + turned(heading) * v.y; }

constexpr Rect grown(const Rect& r, float by) {
  return {r.x - by, r.y - by, r.width + 2 * by, r.height + 2 * by};
}
constexpr Rect moved(const Rect& r, Vec2 by) { return {r.x + by.x, r.y + by.y, r.width, r.height}; }
constexpr bool overlap(const Rect& a, const Rect& b) {
  return a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom();
}
constexpr bool contains(const Rect& outer, const Rect& inner) {
  return outer.x <= inner.x && outer.y <= inner.y && inner.right() <= outer.right() &&
         inner.bottom() <= outer.bottom();
}
Rect joined(const Rect& a, const Rect& b);
/// The distance between two rectangles, or 0 if they overlap.
float distance(const Rect& a, const Rect& b);

Rect bounds(std::span<const Vec2> points);
/// Without the skin.
Rect bounds(const Convex& shape);
Rect bounds(const Shape& shape);
/// Positive when clockwise on the screen.
float signed_area(std::span<const Vec2> points);
float area(const Shape& shape);
/// The least width of any part, in any direction, without the skin.
float thickness(const Shape& shape);
/// The distance from the origin to the furthest corner, or to the furthest centre of a circle. No point of
/// the outline moves on a wider arc when the shape turns.
float turning_radius(const Shape& shape);

Convex placed(Convex shape, Vec2 at, float degrees);
/// The shortest vector from `a` to `b`, without their radii. physics/distance.cpp implements it with Box2D.
Vec2 shortest_vector(const Convex& a, const Convex& b);
Gap gap(const Convex& a, const Convex& b);
/// Whether they overlap. Shapes that only touch do not.
bool intersect(const Convex& a, const Convex& b);
/// `heading` has length 1. A ray that starts inside hits at once.
std::optional<RayImpact> cast_ray(const Convex& shape, Vec2 from, Vec2 heading, float range);

}  // namespace tilewire::sim
