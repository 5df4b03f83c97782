// The simple shape that stands for a body in a search, and its distance from an obstacle.
#pragma once

#include "sim/def/definition.hpp"

namespace tilewire::nav {

/// An upright box, or a circle. The default is a point.
struct Hull {
  /// From the body's position to the hull's centre.
  Vec2 offset{};
  /// Half the size of the box.
  Vec2 half{};
  float radius = 0;

  /// It holds every solid part of the kind, at every angle that the part can have.
  static Hull of(const sim::Kind& kind);
  /// Half the size of its bounding box.
  Vec2 extent() const { return half + Vec2{radius, radius}; }
  bool operator==(const Hull&) const = default;
};

struct Clearance {
  /// Negative where they overlap.
  float distance = 0;
  /// The direction in which the hull gets away from the obstacle.
  Vec2 away{};
};

/// The distance between an obstacle and all that a hull covers on a straight way, without Box2D's skins. It
/// may return early, with any distance above `enough`.
Clearance clearance(const Hull& hull, Vec2 from, Vec2 to, const sim::Convex& obstacle, float enough);

}  // namespace tilewire::nav
