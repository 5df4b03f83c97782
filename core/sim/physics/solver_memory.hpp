// Reads a body's `SolverState` out of Box2D, and writes it back in a rollback.
#pragma once

#include <span>

#include "sim/physics/body_loader.hpp"

namespace tilewire::sim {

SolverState read_solver_state(const Body& body);
/// The bodies must be in their places, and have their joints.
void write_solver_states(b2World& world, BodyLoader& loader,
                         std::span<const std::pair<Body*, const SolverState*>> states);

}  // namespace tilewire::sim
