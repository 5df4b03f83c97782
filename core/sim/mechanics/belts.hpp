// Moves crates and other loose bodies with the `push` of the surface under them, in a world that is seen from
// above. Under gravity, friction does that. Controllers add the push themselves.
#pragma once

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

/// Call it before the physics step.
void carry_on_belts(BodyStore& store);

}  // namespace tilewire::sim
