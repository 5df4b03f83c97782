// Once a veto has let two bodies overlap, they go on passing through each other until they are apart again.
// Otherwise the solver would push them out of each other as soon as the veto changed its answer.
#pragma once

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

/// Does nothing unless a veto objects to this contact.
void start_passing_if_vetoed(const BodyStore& store, const SolverContact& contact);
/// Ends the passing of the pairs that are now apart.
void end_finished_passes(BodyStore& store);

}  // namespace tilewire::sim
