#include "sim/bodies/pose.hpp"

#include <algorithm>

#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

/// A motor's force for each unit of its body's mass, by default.
constexpr float default_motor_strength = 1000;

bool faces_left(float facing) { return std::abs(facing) > 90; }

Vec2 point_on(const Kind& kind, const Motion& motion, Vec2 local) {
  return motion.position + rotated(local, direction(shape_angle(kind, motion)));
}

}  // namespace

Motion Motion::rounded() const {
  return {on_grid(position), on_grid(velocity), angle_on_grid(angle), from_turn_steps(to_turn_steps(spin))};
}

Motion between(const Motion& from, const Motion& to, float share) {
  return {lerp(from.position, to.position, share), lerp(from.velocity, to.velocity, share),
          lerp_angle(from.angle, to.angle, share), to.spin};
}

Vec2 turned_with(const Kind& kind, float facing, Vec2 offset) {
  if (!kind.side_on) return rotated(offset, direction(facing));
  return {faces_left(facing) ? -offset.x : offset.x, offset.y};
}

Convex place_piece(const Kind& kind, const Motion& motion, PartIndex part, const Convex& local) {
  if (part == 0) return placed(local, motion.position, shape_angle(kind, motion));
  if (!kind.side_on) return placed(local, motion.position, motion.angle);
  Convex piece = local;
  for (Vec2& point : piece.points()) point = motion.position + turned_with(kind, motion.angle, point);
  // A mirror image must be made clockwise again.
  if (faces_left(motion.angle)) std::ranges::reverse(piece.points());
  return piece;
}

Rect measure_bounds(const Kind& kind, const Motion& motion, PartIndex parts) {
  Rect all = bounds(place_piece(kind, motion, 0, kind.shape.front()));
  for (PartIndex part = 0; part < parts; ++part) {
    for (const Convex& local : kind.shape_of(part))
      all = joined(all, bounds(place_piece(kind, motion, part, local)));
  }
  return all;
}

Joint make_joint(JointId id, const JointDef& def, const Kind& kind, const Motion& motion, const Kind* other,
                 const Motion& other_motion) {
  const float other_angle = other != nullptr ? shape_angle(*other, other_motion) : 0;
  Joint joint{id, def, angle_on_grid(shape_angle(kind, motion) - other_angle)};
  // With no anchor yet, the other end is the other body's centre, or the map's origin.
  const JointView ends = view_of(joint, {}, kind, motion, other, other_motion);
  const Vec2 apart = ends.at - ends.anchor;
  if (!def.anchor) joint.def.anchor = joint.is_rigid() ? rotated(apart, direction(-other_angle)) : Vec2{};
  if (!def.length && !joint.is_rigid())
    joint.def.length =
        static_cast<float>(std::clamp<double>(length(apart), joint_length.least, joint_length.most));
  joint.def.motor = with_default_force(def.motor, kind);
  return joint;
}

std::optional<Motor> with_default_force(std::optional<Motor> motor, const Kind& kind) {
  if (motor && !motor->force) motor->force = default_motor_strength * kind.mass;
  return motor;
}

JointView view_of(const Joint& joint, BodyId body, const Kind& kind, const Motion& motion, const Kind* other,
                  const Motion& other_motion) {
  const Vec2 anchor = joint.def.anchor.value_or(Vec2{});
  return {.id = joint.id,
          .type = joint.def.type,
          .body = body,
          .to = joint.def.to,
          .at = point_on(kind, motion, joint.def.at),
          .anchor = other != nullptr ? point_on(*other, other_motion, anchor) : anchor};
}

}  // namespace tilewire::sim
