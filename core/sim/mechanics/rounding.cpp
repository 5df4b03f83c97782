#include "sim/mechanics/rounding.hpp"

#include <cmath>

#include "sim/bodies/path.hpp"
#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

/// A body without a controller is not rounded while it is slower than this, because rounding would keep
/// stacks awake. Its `SolverState` then has its exact motion.
constexpr float settling_speed = 0.25F;
constexpr float settling_spin = 15;

/// Rounding a small velocity to the nearest step would undo the damping, and the body would never stop.
Vec2 round_toward_zero(Vec2 v) {
  return Vec2{std::trunc(v.x * steps_per_tile), std::trunc(v.y * steps_per_tile)} / steps_per_tile;
}

}  // namespace

void round_motion(BodyStore& store) {
  for (Body* each : store.active()) {
    Body& body = *each;
    Motion& motion = body.motion;
    if (body.type() == BodyType::fixed) continue;
    if (body.pending_removal) motion.position = body.removal_position;
    const bool settling = length(motion.velocity) < settling_speed && std::abs(motion.spin) < settling_spin;
    if (follows_path(body)) {
      motion = anchored_motion(store.def(), body.properties, as_double(store.tick()));
    } else if (settling && !body.driven() && !body.pending_removal) {
      Physics::keep_unrounded(body);
      continue;
    } else {
      if (body.kind->damping > 0) motion.velocity = round_toward_zero(motion.velocity);
      motion = motion.rounded();
    }
    if (body.pending_removal || follows_path(body)) {
      store.physics().adjust(body);
    } else {
      store.physics().round(body);
    }
  }
}

}  // namespace tilewire::sim
