// Queries about the ground under a body.
#pragma once

#include <optional>

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

/// The rise over the run of the steepest walkable ground, which is a little over 45 degrees.
inline constexpr float steepest_gradient = 1.03F;
/// A body that moves away from the ground faster than this has jumped or been thrown, and does not stand on
/// it.
inline constexpr float take_off_speed = 0.5F;

/// The velocity that gravity adds to a body in one physics step.
inline Vec2 gravity_step(const Body& body, const WorldDef& def) {
  return def.gravity * (body.kind->gravity_scale * def.dt());
}

/// What the body stands on: a surface no steeper than 45 degrees, or two steeper ones that it is wedged
/// between. If there are several, this is the one that rises most toward `heading`, or the flattest if that
/// is 0. Its velocity includes the `push` of a belt.
std::optional<Ground> find_ground(BodyStore& store, Body& body, float heading);

/// See `DrivenBody::surface`.
Surface surface_under(BodyStore& store, Body& body);

/// The y at which the body would rest on walkable ground, if it were lowered from `from` by up to `range`.
std::optional<float> resting_height(const BodyStore& store, Body& body, Vec2 from, float range);

/// How fast the slope below the body rises while the body moves at this horizontal speed. It is 0 over flat
/// or falling ground, at a step, and where a wall is in the way.
float slope_rise(const BodyStore& store, Body& body, float speed_x);

}  // namespace tilewire::sim
