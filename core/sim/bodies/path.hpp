// A platform's place is a function of the tick, so it never drifts and never needs to be sent.
#pragma once

#include "sim/bodies/body.hpp"

namespace tilewire::sim {

/// How far from its start a body has come, this many ticks after its birth.
Vec2 path_offset(const Path& path, double ticks, int tick_rate);

/// The motion of a body that `is_anchored`, at a tick or between two.
Motion anchored_motion(const WorldDef& def, const BodyProperties& properties, double tick);

}  // namespace tilewire::sim
