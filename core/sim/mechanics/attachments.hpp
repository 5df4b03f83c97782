// The step that moves attached bodies with their carriers.
#pragma once

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

/// Call it after the bodies that are not attached have reached their final places for this tick.
void move_attached_bodies(BodyStore& store);

}  // namespace tilewire::sim
