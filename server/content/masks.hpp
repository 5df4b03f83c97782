// Masks as people write them, in the game file or in a mode.
#pragma once

#include "sim/def/definition.hpp"
#include "sim/def/names.hpp"

namespace tilewire::content {

/// Reads names such as "wall", "enemy:tank" and "edge". Throws an `Error` for one that is not a category.
sim::Mask parse_mask(sim::Names words, sim::Names categories);
/// Reads plain category names.
std::uint64_t parse_category(sim::Names words, sim::Names categories);
/// Has the filter ask for these contacts. An integer mask cannot name the edge, so it leaves that as it was.
void ask_for_contacts(sim::Filter& filter, sim::Mask mask, const sim::WorldDef& def);

}  // namespace tilewire::content
