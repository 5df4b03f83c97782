// Impulses from modes, controllers and weapons.
//
// A controller without inertia sets the velocity anew in each tick, which would undo an impulse. So for such
// a body the impulse is also kept as a knockback, which the controller adds to its velocity while it fades.
#pragma once

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

/// The velocity, slowed down to the most that a tick can carry.
Vec2 within_max_speed(Vec2 velocity, const WorldDef& def);

/// It has no effect on a body that is not dynamic.
void apply_impulse(BodyStore& store, Body& body, Vec2 impulse);
/// Applies the `knockback` of a shot's kind to the body that it has hit in this tick.
void knock_back(BodyStore& store, Body& body, const Body& shot);

Vec2 knockback_velocity(const Body& body);
/// Call it once a tick, after the body's controller.
void fade_knockback(Body& body);

}  // namespace tilewire::sim
