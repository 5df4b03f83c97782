// How a client shows other bodies. The server repeats it to judge a ray by what the player saw.
//
// A client draws itself in the future and distant bodies in the past. Between the two it blends, or players
// would run into enemies that are drawn somewhere else.
#pragma once

#include <algorithm>

#include "sim/def/definition.hpp"

namespace tilewire::sim {

/// A client gets the exact state of bodies this near, now or by the time that it is predicting.
inline constexpr float simulated_range = 3;

/// From 1 for a body that is drawn at the predicted time, to 0 for one that is drawn in the past, by the gap
/// between it and the player's own.
inline float nearness(const Kind& kind, float gap) {
  if (kind.predict_always) return 1;
  constexpr float near = 0.5F;
  constexpr float far = 2.75F;
  const float share = std::clamp((far - gap) / (far - near), 0.0F, 1.0F);
  return share * share * (3 - 2 * share);
}

}  // namespace tilewire::sim
