// At which point in time a client draws other bodies. The server's lag compensation repeats the calculation.
//
// A client draws its own body at the predicted time, and distant bodies in the past. Near bodies blend
// between the two, because a player would otherwise collide with enemies that are drawn somewhere else.
#pragma once

#include <algorithm>

#include "sim/bodies/body.hpp"

namespace tilewire::sim {

/// A client predicts the bodies that are within this many tiles of its own, now or by the tick that it is
/// predicting.
inline constexpr float simulated_range = 3;

/// The weight of that blend: 1 at the predicted time and 0 in the past. `gap` is the distance from the
/// player's own body.
inline float nearness(const Kind& kind, float gap) {
  if (kind.predict_always) return 1;
  constexpr float near = 0.5F;
  constexpr float far = 2.75F;
  const float share = std::clamp((far - gap) / (far - near), 0.0F, 1.0F);
  return share * share * (3 - 2 * share);
}

/// Whether nothing but the mode and the edge of the map can change a body's course, or remove it early. A
/// client can then extrapolate it to the predicted time, and need not simulate it.
inline bool flies_straight(const BodyProperties& properties, const WorldDef& def) {
  const Kind& kind = def.kinds[properties.kind];
  const bool keeps_velocity = properties.type != BodyType::dynamic || (!kind.move && coasts(kind, def));
  return keeps_velocity && collides_with_nothing(properties.filter) &&
         properties.filter.removed_by == Mask{} && properties.carrier == BodyId::none && kind.parts.empty() &&
         properties.joints.empty() && !is_anchored(kind, properties);
}

}  // namespace tilewire::sim
