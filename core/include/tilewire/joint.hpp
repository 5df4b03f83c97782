// Joints, which tie a body to another body or to the map.
#pragma once

#include <cstdint>
#include <optional>

#include "tilewire/types.hpp"

namespace tilewire {

/// Identifies a joint. A match never reuses an id.
enum class JointId : std::uint32_t { none };

/// What a joint allows. Two bodies that share a hinge, a slider or a weld do not collide with each other.
enum class JointType : std::uint8_t {
  hinge,   ///< The body turns around a pin.
  slider,  ///< The body moves along a line, and does not turn.
  rope,    ///< The two ends are never more than `length` apart.
  spring,  ///< The two ends are pulled and pushed toward `length`.
  weld,    ///< The two move as one.
};

/// How far a body may go from where it was when the joint was made: in degrees clockwise for a hinge, and in
/// tiles along the axis for a slider.
struct JointLimits {
  float least = 0;  ///< The lower limit.
  float most = 0;   ///< The upper limit.

  /// Whether all fields are equal.
  friend bool operator==(const JointLimits&, const JointLimits&) = default;
};

/// Drives a hinge or a slider. With a speed of 0 it is a brake.
struct Motor {
  float speed = 0;  ///< In degrees a second for a hinge, and in tiles a second for a slider.
  /// The most force or torque that it uses. By default this is 1,000 times the body's mass.
  std::optional<float> force{};

  /// Whether all fields are equal.
  friend bool operator==(const Motor&, const Motor&) = default;
};

/// The definition of a new joint. A field that has no effect on its type must be left empty.
struct JointDef {
  JointType type{};  ///< What the joint allows.
  Vec2 at{};         ///< A point on the body, measured from its centre before it is turned.
  BodyId to{};       ///< The other body, or `BodyId::none` for the map.
  /// The other end: a point on the other body, or on the map. By default it is where `at` is now. For a rope
  /// or a spring it is by default the other body's centre, and must be given for the map.
  std::optional<Vec2> anchor{};
  std::optional<JointLimits> limits{};  ///< For a hinge or a slider.
  std::optional<Motor> motor{};         ///< For a hinge or a slider.
  std::optional<Vec2> axis{};           ///< For a slider: its direction on the body. By default (1, 0).
  std::optional<float> length{};        ///< For a rope or a spring. By default, how far apart its ends are.
  std::optional<float> frequency{};     ///< For a spring: its swings in a second. By default 2.
  /// For a spring: 0 swings for ever, and 1 comes to rest without a swing. By default 0.3.
  std::optional<float> damping{};
  std::optional<float> breaks_at{};  ///< The joint breaks under a greater force than this.

  /// Whether all fields are equal.
  friend bool operator==(const JointDef&, const JointDef&) = default;
};

/// A joint as it is now. It is a copy, so it stays valid after the joint is gone.
struct JointView {
  JointId id{};      ///< It is the same on the server and on clients.
  JointType type{};  ///< What the joint allows.
  BodyId body{};     ///< The body that it was made for.
  BodyId to{};       ///< The other body, or `BodyId::none` for the map.
  Vec2 at{};         ///< Its end on `body`, in map coordinates.
  Vec2 anchor{};     ///< Its other end, in map coordinates.
};

}  // namespace tilewire
