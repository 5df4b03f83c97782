// What ties Box2D's objects to ours, and the conversions between the two. Only the physics includes this.
#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_collision.h>
#include <box2d/b2_fixture.h>

#include <vector>

#include "sim/bodies/body.hpp"

namespace tilewire::sim {

/// Names one outline of the map. A body meets only the outlines that were traced for it.
struct OutlineKey {
  enum class Style : std::uint8_t { merged, tops_only, each_tile };

  ClassSet classes = 0;
  Style style = Style::merged;

  auto operator<=>(const OutlineKey&) const = default;
};

/// Every fixture points at one of these.
struct FixtureTag {
  Obstacle obstacle{};
  OutlineKey outline{};
};

/// Chunks of the map, ends included.
struct ChunkRange {
  Cell first{};
  Cell last{-1, -1};

  bool operator==(const ChunkRange&) const = default;
};

struct Proxy {
  b2Body* body = nullptr;
  FixtureTag tag{};
  std::vector<OutlineKey> outlines{};
  ChunkRange chunks{};
};

inline b2Vec2 to_box2d(Vec2 v) { return {v.x, v.y}; }
inline Vec2 from_box2d(b2Vec2 v) { return {v.x, v.y}; }

const FixtureTag& tag_of(b2Fixture& fixture);
void attach(b2Body& body, const b2Shape& shape, const Surface& surface, const FixtureTag& tag);
void attach(b2Body& body, const Convex& part, const Surface& surface, const FixtureTag& tag);
/// Spreads the kind's mass evenly over its shape.
void set_mass(b2Body& body, const Kind& kind);

/// The manifold that the solver would get. The normal points from `a` to `b`.
struct Overlap {
  bool touching = false;
  Vec2 normal{};
  float separation = 0;
};
Overlap overlap_of(const b2Manifold& manifold, const b2Shape& a, const b2Transform& at_a, const b2Shape& b,
                   const b2Transform& at_b);
Overlap collide(const b2Shape& a, const b2Transform& at_a, const b2Shape& b, const b2Transform& at_b);

/// Whether two straight-sided shapes meet corner to corner by their skins alone, and will slide clear. The
/// solver would stop them dead, as at the seam between two platforms.
bool only_grazing(b2Fixture& a, b2Fixture& b, Vec2 normal, float dt);

}  // namespace tilewire::sim
