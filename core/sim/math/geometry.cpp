#include "sim/math/geometry.hpp"

#include <algorithm>
#include <limits>

#include "sim/math/units.hpp"

namespace tilewire {

Vec2 direction(float degrees) {
  const float wrapped = std::remainder(degrees, 360.0F);
  if (wrapped == 0) return {1, 0};
  if (std::abs(wrapped) == 180) return {-1, 0};
  if (std::abs(wrapped) == 90) return {0, wrapped / 90};
  return {std::cos(sim::to_radians(wrapped)), std::sin(sim::to_radians(wrapped))};
}

float angle_of(Vec2 v) { return sim::to_degrees(std::atan2(v.y, v.x)); }

namespace sim {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float tolerance = 0.001F;

struct Interval {
  float least = infinity;
  float most = -infinity;

  void add(float value) {
    least = std::min(least, value);
    most = std::max(most, value);
  }
};

Interval project(const Convex& shape, Vec2 axis) {
  Interval interval;
  for (const Vec2 point : shape.points()) interval.add(dot(point, axis));
  return interval;
}

Vec2 face_normal(const Convex& shape, std::size_t face) {
  return -turned(unit(shape.storage[(face + 1) % shape.count] - shape.storage[face]));
}

/// The face of `a` that `b` lies furthest beyond.
Gap best_face(const Convex& a, const Convex& b) {
  Gap best{.distance = -infinity, .normal = {1, 0}};
  for (std::size_t face = 0; a.count > 1 && face < a.count; ++face) {
    const Vec2 normal = face_normal(a, face);
    const float beyond = project(b, normal).least - dot(a.storage[face], normal);
    if (beyond > best.distance) best = {.distance = beyond, .normal = normal};
  }
  return best;
}

/// The middle of the segment along which the two shapes face each other.
Vec2 contact_point(const Convex& a, const Convex& b, Vec2 normal) {
  const Vec2 along = turned(normal);
  const auto front = [&](const Convex& shape, Vec2 axis) {
    const float furthest = project(shape, axis).most;
    Interval stretch;
    for (const Vec2 point : shape.points()) {
      if (dot(point, axis) > furthest - skin) stretch.add(dot(point, along));
    }
    return stretch;
  };
  const Interval of_a = front(a, normal);
  const Interval of_b = front(b, -normal);
  const float middle = (std::max(of_a.least, of_b.least) + std::min(of_a.most, of_b.most)) / 2;
  const float depth = (project(a, normal).most + a.radius + project(b, normal).least - b.radius) / 2;
  return along * middle + normal * depth;
}

float core_radius(const Convex& shape) { return shape.count == 1 ? shape.radius : 0; }

std::optional<RayImpact> ray_at_circle(const Convex& circle, Vec2 from, Vec2 heading) {
  const Vec2 to_centre = circle.storage[0] - from;
  if (length(to_centre) <= circle.radius) return RayImpact{0, -heading};
  const float aside = cross(heading, to_centre);
  if (dot(to_centre, heading) < 0 || std::abs(aside) > circle.radius) return std::nullopt;
  const float way = dot(to_centre, heading) - std::sqrt(circle.radius * circle.radius - aside * aside);
  return RayImpact{way, unit(heading * way - to_centre)};
}

std::optional<RayImpact> ray_at_line(const Convex& line, Vec2 from, Vec2 heading) {
  const Vec2 along = line.storage[1] - line.storage[0];
  const float slant = cross(heading, along);
  if (slant == 0) return std::nullopt;
  const float way = cross(line.storage[0] - from, along) / slant;
  const float share = cross(line.storage[0] - from, heading) / slant;
  if (way < 0 || share < 0 || share > 1) return std::nullopt;
  return RayImpact{way, face_normal(line, slant > 0 ? 1 : 0)};
}

std::optional<RayImpact> ray_at_polygon(const Convex& polygon, Vec2 from, Vec2 heading) {
  RayImpact entry{0, -heading};
  float exit = infinity;
  for (std::size_t face = 0; face < polygon.count; ++face) {
    const Vec2 normal = face_normal(polygon, face);
    const float inside_by = dot(polygon.storage[face] - from, normal);
    const float rate = dot(heading, normal);
    if (rate == 0 && inside_by < 0) return std::nullopt;
    if (rate > 0) exit = std::min(exit, inside_by / rate);
    if (rate < 0 && inside_by / rate > entry.distance) entry = {inside_by / rate, normal};
  }
  return entry.distance <= exit ? std::optional(entry) : std::nullopt;
}

}  // namespace

Convex Convex::circle(Vec2 centre, float radius) {
  return {.storage = {centre}, .count = 1, .radius = radius};
}

Convex Convex::box(const Rect& r) {
  return {.storage = {Vec2{r.x, r.y}, {r.right(), r.y}, {r.right(), r.bottom()}, {r.x, r.bottom()}},
          .count = 4};
}

Convex Convex::polygon(std::span<const Vec2> points) {
  Convex shape{.count = std::min(points.size(), max_convex_points)};
  std::ranges::copy(points.first(shape.count), shape.storage.begin());
  if (signed_area(shape.points()) < 0) std::ranges::reverse(shape.points());
  return shape;
}

Rect joined(const Rect& a, const Rect& b) {
  const float x = std::min(a.x, b.x);
  const float y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

float distance(const Rect& a, const Rect& b) {
  return length({std::max({0.0F, a.x - b.right(), b.x - a.right()}),
                 std::max({0.0F, a.y - b.bottom(), b.y - a.bottom()})});
}

Rect bounds(std::span<const Vec2> points) {
  if (points.empty()) return {};
  Interval x;
  Interval y;
  for (const Vec2 point : points) {
    x.add(point.x);
    y.add(point.y);
  }
  return {x.least, y.least, x.most - x.least, y.most - y.least};
}

Rect bounds(const Convex& shape) { return grown(bounds(shape.points()), core_radius(shape)); }

Rect bounds(const Shape& shape) {
  Rect all = shape.empty() ? Rect{} : bounds(shape.front());
  for (const Convex& part : shape) all = joined(all, bounds(part));
  return all;
}

float signed_area(std::span<const Vec2> points) {
  float twice = 0;
  for (std::size_t i = 2; i < points.size(); ++i)
    twice += cross(points[i - 1] - points[0], points[i] - points[0]);
  return twice / 2;
}

float area(const Shape& shape) {
  float total = 0;
  for (const Convex& part : shape) {
    total += signed_area(part.points()) + std::numbers::pi_v<float> * core_radius(part) * core_radius(part);
  }
  return total;
}

float thickness(const Shape& shape) {
  float least = infinity;
  for (const Convex& part : shape) {
    if (part.count == 1) least = std::min(least, 2 * part.radius);
    for (std::size_t face = 0; part.count > 1 && face < part.count; ++face) {
      const Interval across = project(part, face_normal(part, face));
      least = std::min(least, across.most - across.least);
    }
  }
  return least;
}

float turning_radius(const Shape& shape) {
  float most = 0;
  for (const Convex& part : shape) {
    for (const Vec2 point : part.points()) most = std::max(most, length(point));
  }
  return most;
}

Convex placed(Convex shape, Vec2 at, float degrees) {
  const Vec2 heading = degrees == 0 ? Vec2{1, 0} : direction(degrees);
  for (Vec2& point : shape.points()) point = at + rotated(point, heading);
  return shape;
}

Gap gap(const Convex& a, const Convex& b) {
  // Far from the origin, floats are too coarse for exact normals, so the pair is moved to the origin first.
  const Vec2 origin = a.storage[0];
  const Convex near_a = placed(a, -origin, 0);
  const Convex near_b = placed(b, -origin, 0);

  Gap result = best_face(near_a, near_b);
  if (const Gap other = best_face(near_b, near_a); other.distance > result.distance) {
    result = {.distance = other.distance, .normal = -other.normal};
  }
  const bool faces_decide = a.count + b.count > 3 && result.distance < 0;
  if (!faces_decide) {
    const Vec2 way = shortest_vector(near_a, near_b);
    const bool corner = length(way) > result.distance + tolerance / 10;
    if (corner) result = {.distance = length(way), .normal = way == Vec2{} ? result.normal : unit(way)};
  }
  result.distance -= a.radius + b.radius;
  result.point = origin + contact_point(near_a, near_b, result.normal);
  return result;
}

bool intersect(const Convex& a, const Convex& b) {
  const float skins = a.radius - core_radius(a) + b.radius - core_radius(b);
  return gap(a, b).distance + skins < -tolerance;
}

std::optional<RayImpact> cast_ray(const Convex& shape, Vec2 from, Vec2 heading, float range) {
  std::optional<RayImpact> impact;
  switch (shape.count) {
    case 1: impact = ray_at_circle(shape, from, heading); break;
    case 2: impact = ray_at_line(shape, from, heading); break;
    default: impact = ray_at_polygon(shape, from, heading);
  }
  return impact && impact->distance <= range ? impact : std::nullopt;
}

}  // namespace sim
}  // namespace tilewire
