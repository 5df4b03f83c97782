// The motion of anchored bodies. A platform's position is a function of the tick, so it never drifts and is
// never sent.
#pragma once

#include "sim/bodies/body.hpp"

namespace tilewire::sim {

/// The offset from the start of a path, this many ticks after the body was created.
Vec2 path_offset(const Path& path, double ticks, int tick_rate);

/// The motion of a body that `is_anchored`, at a tick or between two.
Motion anchored_motion(const WorldDef& def, const BodyProperties& properties, double tick);

/// Sets `anchor` and `anchor_angle`, so that an anchored body has this motion at this tick. Clears them for
/// any other.
void set_anchor(BodyProperties& properties, const Motion& motion, const WorldDef& def, Tick tick);

}  // namespace tilewire::sim
