// How the built-in controllers speed up and slow down on a surface.
#pragma once

#include <limits>

#include "tilewire/types.hpp"

namespace tilewire::sim {

/// The acceleration or drag of a controller that has no inertia.
inline constexpr float instant = std::numeric_limits<float>::max();
/// Where grip counts, such a controller reaches its speed in this time, before that is applied.
inline constexpr float seconds_to_speed = 0.1F;

/// An acceleration or a drag on a surface. `speed` is the controller's top speed.
inline float with_grip(float rate, float speed, const Surface& surface) {
  if (surface.grip == 1) return rate;
  return (rate == instant ? speed / seconds_to_speed : rate) * surface.grip;
}

inline Vec2 moved_toward(Vec2 from, Vec2 to, float most) {
  return length(to - from) <= most ? to : from + unit(to - from) * most;
}

}  // namespace tilewire::sim
