#include "sim/store/shape_cast.hpp"

#include <algorithm>
#include <vector>

namespace tilewire::sim {
namespace {

/// A body at rest overlaps a surface's skin by this much. That is enough for Box2D to keep a contact, and too
/// little for it to push the body out.
constexpr float resting_overlap = 0.004F;
constexpr float hit_tolerance = 0.001F;
/// A body that approaches a surface at a flatter angle than this (as a sine) is moving along it.
constexpr float min_approach = 0.02F;
constexpr float max_back_off = 0.05F;
constexpr int max_advances = 16;

struct Impact {
  float distance = 0;
  Vec2 normal{};
  /// The distance between the skins at the hit. It is far below 0 only if the shapes overlapped from the
  /// start.
  float separation = 0;
};

float skin_of(const Convex& shape) { return shape.count == 1 ? 0 : shape.radius; }

// This is conservative advancement. It sweeps the shapes without their skins, so that a body which rests on
// one tile does not hit the corner of the next. At the end it backs off to where the skins touch.
std::optional<Impact> sweep(const Convex& moving, const Convex& target, Vec2 heading, float range) {
  const float skins = skin_of(moving) + skin_of(target);
  float travelled = 0;
  for (int advance = 0; advance < max_advances && travelled <= range + max_back_off; ++advance) {
    const Gap found = gap(placed(moving, heading * travelled, 0), target);
    const float approach = dot(heading, found.normal);
    if (approach < min_approach) break;
    const float clearance = found.distance + skins;
    if (clearance >= hit_tolerance) {
      travelled += clearance / approach;
      continue;
    }
    const float distance = travelled - std::min(max_back_off, -(found.distance + resting_overlap) / approach);
    if (distance > range) break;
    return Impact{distance, -found.normal, found.distance};
  }
  return std::nullopt;
}

/// At a seam, two tiles are hit at once. The more upward normal is then that of the surface, and not of a
/// hidden side.
bool comes_before(const Impact& impact, const CastHit& other) {
  const bool tie = std::abs(impact.distance - other.distance) < hit_tolerance;
  return tie ? impact.normal.y < other.normal.y : impact.distance < other.distance;
}

}  // namespace

std::optional<CastHit> cast_body(const BodyStore& store, Body& body, Vec2 from, Vec2 heading, float range) {
  const Rect start = moved(body.bounds(), from - body.motion.position);
  const Rect swept = grown(joined(start, moved(start, heading * range)), max_back_off);
  std::optional<CastHit> first;
  const auto test = [&](const Convex& target, const Obstacle& obstacle) {
    for_each_piece(
        *body.kind, {.position = from, .angle = body.motion.angle}, [&](PartIndex part, const Convex& piece) {
          const auto found = sweep(piece, target, heading, range);
          if (!found || !store.is_solid({&body, obstacle, -found->normal, found->separation, part})) return;
          if (!first || comes_before(*found, *first)) first = {found->distance, found->normal, obstacle};
        });
  };

  ClassSet stopping = 0;
  for (PartIndex part = 0; part < body.kind->part_count(); ++part)
    stopping |= store.tiles().stopping(body.filter_of(part));
  for (const TilePiece& piece : store.tiles().pieces(swept, stopping))
    test(piece.shape, {.tile_class = piece.tile_class});
  for (const Convex& wall : store.physics().walls()) {
    if (overlap(bounds(wall), swept)) test(wall, {});
  }
  thread_local std::vector<Body*> near;
  store.physics().near(swept, near);
  for (Body* other : near) {
    if (other == &body || other->driven()) continue;
    const bool has_parts = !body.kind->parts.empty() || !other->kind->parts.empty();
    if (!has_parts && !store.relation(body, {.body = other}).collides) continue;
    for_each_piece(*other->kind, other->motion, [&](PartIndex part, const Convex& piece) {
      if (overlap(bounds(piece), swept)) test(piece, {.body = other, .part = part});
    });
  }
  return first;
}

}  // namespace tilewire::sim
