#include "sim/movement/doorways.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "sim/store/shape_cast.hpp"

namespace tilewire::sim {
namespace {

constexpr float wall_reach = 0.05F;
/// A body fits an opening that is this much too narrow on each side, because it is built a little smaller.
constexpr float fit_tolerance = 0.01F;

/// What something covers along an axis.
struct Span {
  float start = 0;
  float end = 0;
};

Span span_of(const Rect& rect, Vec2 axis) {
  const float centre = dot(rect.centre(), axis);
  const float half = std::abs(dot({rect.width, rect.height}, axis)) / 2;
  return {centre - half, centre + half};
}

/// The fixed, solid parts in an area, sorted by where they start along an axis. The list is valid until the
/// next call.
const std::vector<Span>& walls_in(const BodyStore& store, const Body& body, const Rect& area,
                                  ClassSet classes, Vec2 axis) {
  thread_local std::vector<Span> walls;
  thread_local std::vector<Body*> near;
  walls.clear();
  for (const TilePiece& piece : store.tiles().pieces(area, classes))
    walls.push_back(span_of(bounds(piece.shape), axis));
  store.physics().near_non_dynamic(area, near);
  for (Body* other : near) {
    for_each_piece(*other->kind, other->motion, [&](PartIndex part, const Convex& piece) {
      if (!other->kind->material_of(part).one_way && overlap(bounds(piece), area) &&
          store.relation(body, {.body = other, .part = part}).collides)
        walls.push_back(span_of(bounds(piece), axis));
    });
  }
  std::ranges::sort(walls, {}, &Span::start);
  return walls;
}

}  // namespace

bool is_against_wall(const BodyStore& store, Body& body, Vec2 toward) {
  const std::optional<CastHit> hit = cast_body(store, body, body.motion.position, toward, wall_reach);
  return hit && !hit->obstacle.dynamic();
}

// This runs in every tick for every body that slides along a wall, so it uses only bounding boxes.
std::optional<Doorway> find_doorway(const BodyStore& store, Body& body, Vec2 toward, Vec2 travel) {
  const Vec2 along = unit(travel);
  const float step = length(travel);
  const Rect own = body.shape_bounds();
  const Span fit = span_of(own, along);
  // A rectangle just beyond the body's face, between two positions along the wall.
  const auto strip = [&](float from, float to) {
    const float face = span_of(own, toward).end;
    return bounds(
        std::array{along * from + toward * (face + skin), along * to + toward * (face + wall_reach)});
  };

  // Most often a tile lies across the body's middle, and will still do so after this tick.
  const ClassSet classes = store.tiles().stopping(body.properties.filter) & ~store.compiled().one_way();
  const float middle = (fit.start + fit.end + step) / 2;
  const bool stays_in_front = step < fit.end - fit.start - 2 * fit_tolerance;
  if (stays_in_front && !store.tiles().pieces(strip(middle, middle), classes).empty()) return std::nullopt;

  const std::vector<Span>& walls =
      walls_in(store, body, strip(fit.start - 2 * step, fit.end + 3 * step), classes, along);
  const auto blocks = [&](const Span& wall, float shift) {
    return wall.start < fit.end + shift - fit_tolerance && wall.end > fit.start + shift + fit_tolerance;
  };
  const auto blocked_at = [&](float shift) {
    return std::ranges::any_of(walls, [&](const Span& wall) { return blocks(wall, shift); });
  };
  float distance = 0;
  for (const Span& wall : walls) {
    if (blocks(wall, distance)) distance = wall.end - fit.start;
  }
  const bool wall_behind = distance > 0 || blocked_at(-step) || blocked_at(-2 * step);
  if (distance > step || !wall_behind) return std::nullopt;
  return Doorway{distance, blocked_at(distance + step) || blocked_at(distance + 2 * step)};
}

}  // namespace tilewire::sim
