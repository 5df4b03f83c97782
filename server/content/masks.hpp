// Parses collision masks that are written as category names, in the game file or in a mode.
#pragma once

#include "sim/def/definition.hpp"
#include "sim/def/names.hpp"

namespace tilewire::content {

/// Reads names such as "wall", "enemy:tank" and "edge". Throws an `Error` for one that is not a category.
sim::Mask parse_mask(sim::Names words, sim::Names categories);
/// Reads plain category names.
std::uint64_t parse_category(sim::Names words, sim::Names categories);
/// Makes the filter request these contacts. An integer mask cannot name the edge, so with integer masks the
/// edge setting is left unchanged.
void ask_for_contacts(sim::Filter& filter, sim::Mask mask, const sim::WorldDef& def);

}  // namespace tilewire::content
