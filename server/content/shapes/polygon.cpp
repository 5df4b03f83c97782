#include "content/shapes/polygon.hpp"

#include <algorithm>

#include "sim/def/validation.hpp"
#include "sim/math/clipper_grid.hpp"
#include "sim/math/units.hpp"

namespace tilewire::content {
namespace {

using Ring = std::vector<Vec2>;

constexpr float weld_distance = 0.008F;

Ring welded(std::span<const Vec2> points) {
  Ring ring;
  for (const Vec2 point : points) {
    if (ring.empty() || length(point - ring.back()) >= weld_distance) ring.push_back(point);
  }
  return ring;
}

/// Splits a polygon into clockwise rings that do not intersect themselves. Holes are filled.
std::vector<Ring> simple_rings(std::span<const Vec2> points) {
  ClipperLib::Path path;
  for (const Vec2 point : points) path.push_back(sim::to_clipper(point));
  ClipperLib::Paths paths;
  ClipperLib::SimplifyPolygon(path, paths, ClipperLib::pftNonZero);
  ClipperLib::CleanPolygons(paths, weld_distance * sim::clipper_scale / 4);
  std::vector<Ring> rings;
  for (const ClipperLib::Path& simple : paths) {
    if (simple.size() < 3 || !ClipperLib::Orientation(simple)) continue;
    Ring ring;
    for (const ClipperLib::IntPoint& point : simple) ring.push_back(sim::from_clipper(point));
    rings.push_back(welded(ring));
  }
  return rings;
}

/// Whether `count` vertices, starting at `first`, form a convex part that contains none of the ring's other
/// vertices.
bool can_cut(const Ring& ring, std::size_t first, std::size_t count) {
  const auto corner = [&](std::size_t i) { return ring[(first + i) % ring.size()]; };
  const auto side = [&](std::size_t i) { return corner((i + 1) % count) - corner(i); };
  for (std::size_t i = 0; i < count; ++i) {
    if (sim::cross(side(i), side((i + 1) % count)) <= 0) return false;
    if (sim::cross(side(i), corner(0) - corner(i)) < 0) return false;
  }
  for (std::size_t other = count; other < ring.size(); ++other) {
    bool inside = true;
    for (std::size_t i = 0; inside && i < count; ++i)
      inside = sim::cross(side(i), corner(other) - corner(i)) >= 0;
    if (inside) return false;
  }
  return true;
}

/// Ear clipping, with each ear grown for as long as it stays convex.
void clip_ears(Ring ring, sim::Shape& parts) {
  for (std::size_t misses = 0; ring.size() >= 3 && misses < ring.size();) {
    std::size_t count = 2;
    while (count < std::min(ring.size(), sim::max_convex_points) && can_cut(ring, 0, count + 1)) ++count;
    if (count > 2) {
      const sim::Convex part = sim::Convex::polygon(std::span(ring).first(count));
      if (sim::is_sound(part)) parts.push_back(part);
      ring.erase(ring.begin() + 1, ring.begin() + static_cast<std::ptrdiff_t>(count) - 1);
      misses = 0;
    } else {
      ++misses;
    }
    std::rotate(ring.begin(), ring.begin() + 1, ring.end());
  }
}

bool usable(std::span<const Vec2> points) {
  return points.size() <= max_outline_points &&
         std::ranges::all_of(points, [](Vec2 p) { return sim::in_world(p); });
}

}  // namespace

sim::Shape split_polygon(std::span<const Vec2> points) {
  if (points.size() < 3 || !usable(points)) return {};
  if (const sim::Convex whole = sim::Convex::polygon(points);
      points.size() <= sim::max_convex_points && sim::is_sound(whole)) {
    return {whole};
  }
  sim::Shape parts;
  for (Ring& ring : simple_rings(points)) clip_ears(std::move(ring), parts);
  return parts;
}

sim::Shape split_polyline(std::span<const Vec2> points) {
  if (!usable(points)) return {};
  const Ring line = welded(points);
  sim::Shape parts;
  for (std::size_t i = 1; i < line.size(); ++i)
    parts.push_back(sim::Convex::polygon(std::span(line).subspan(i - 1, 2)));
  return parts;
}

}  // namespace tilewire::content
