// Makes a platformer follow the terrain, for the bodies whose controller has set `following` in this tick.
//
// To the solver, every slope is a ramp that turns speed into height. A runner would fly off each crest, and
// could run up cliffs. So terrain may lift such a body only while the body walks on it: a face that is too
// steep stops it like a wall, and after the physics step it is snapped back to the ground. Springs, bounces
// and moving bodies still launch it.
#pragma once

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

/// Call it after the body's controller. It takes away the part of the velocity that would push up a steep
/// face.
void begin_following_terrain(const BodyStore& store, Body& body);
/// Call it for each solid contact during the physics step. A body that the contact launches stops following.
void check_for_launch(const SolverContact& contact, const WorldDef& def);
/// Call it after `round_motion`. It puts the bodies back on the ground that they were walking on.
void finish_following_terrain(BodyStore& store);

}  // namespace tilewire::sim
