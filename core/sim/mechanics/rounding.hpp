// The step that rounds motion to the grid that snapshots use. A client that rolls back to a snapshot then
// starts from exactly the state that the server had.
#pragma once

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

/// Also puts platforms exactly on their paths, and bodies that a contact removes back at that contact.
void round_motion(BodyStore& store);

}  // namespace tilewire::sim
