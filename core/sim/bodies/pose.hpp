// Where a body's shape, its parts and the points on it are, for a given motion.
#pragma once

#include "sim/def/definition.hpp"

namespace tilewire::sim {

struct Motion {
  Vec2 position{};
  Vec2 velocity{};
  float angle = 0;
  float spin = 0;  ///< In degrees a second.

  Motion rounded() const;
  bool operator==(const Motion&) const = default;
};

/// Interpolates between two motions. `share` runs from 0 to 1.
Motion between(const Motion& from, const Motion& to, float share);

/// The angle of the body's own shape, which is that of its body in Box2D.
inline float shape_angle(const Kind& kind, const Motion& motion) {
  return kind.shape_turns() ? motion.angle : 0;
}

/// Turns an offset as a body faces. For a body that is seen from the side, this mirrors it.
Vec2 turned_with(const Kind& kind, float facing, Vec2 offset);
/// One convex piece of a part, in map coordinates.
Convex place_piece(const Kind& kind, const Motion& motion, PartIndex part, const Convex& local);

/// Calls `visit(part, piece)` with each convex piece of each part, in map coordinates.
template <class Visit>
void for_each_piece(const Kind& kind, const Motion& motion, Visit visit) {
  for (PartIndex part = 0; part < kind.part_count(); ++part) {
    for (const Convex& local : kind.shape_of(part)) visit(part, place_piece(kind, motion, part, local));
  }
}

/// The bounding box of so many of the body's parts, found from their corners.
Rect measure_bounds(const Kind& kind, const Motion& motion, PartIndex parts);

// The step asks for these many times for each body, so their usual case is inline.

/// The bounding box of the body's own shape.
inline Rect shape_bounds(const Kind& kind, const Motion& motion) {
  if (motion.angle == 0 || !kind.shape_turns() || kind.is_round())
    return moved(kind.outline, motion.position);
  return measure_bounds(kind, motion, 1);
}
/// The bounding box of all its parts.
inline Rect bounds(const Kind& kind, const Motion& motion) {
  if (kind.parts.empty()) return shape_bounds(kind, motion);
  return joined(shape_bounds(kind, motion), measure_bounds(kind, motion, kind.part_count()));
}

// In these, `other` is null for the map.

/// Makes a joint from where its two bodies are, and fills in the defaults.
Joint make_joint(JointId id, const JointDef& def, const Kind& kind, const Motion& motion, const Kind* other,
                 const Motion& other_motion);
std::optional<Motor> with_default_force(std::optional<Motor> motor, const Kind& kind);
/// Where a joint's ends are.
JointView view_of(const Joint& joint, BodyId body, const Kind& kind, const Motion& motion, const Kind* other,
                  const Motion& other_motion);

}  // namespace tilewire::sim
