// The values of a body that the step changes: ammunition, and those that are also a slot of its controller.
// Clients predict them, and everyone else reads them as ordinary values.
#pragma once

#include <span>
#include <vector>

#include "sim/bodies/body.hpp"

namespace tilewire::sim {

bool has_step_values(const Kind& kind);

void copy_slots_to_values(Body& body);
/// Call it for a new body, and when the mode has changed its values.
void copy_values_to_slots(Body& body);

/// Takes 1 from the weapon's ammunition. Returns false, and takes nothing, if there is less.
bool take_ammo(Body& body, const Weapon& weapon);
/// The ammunition of each weapon that needs any.
std::vector<double> ammo_of(const Body& body);
void set_ammo(Body& body, std::span<const double> ammo);

}  // namespace tilewire::sim
