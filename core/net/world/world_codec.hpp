// Serializes and compresses a game's definition, for clients and recordings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/def/definition.hpp"

namespace tilewire::net {

std::string pack_world(const sim::WorldDef& def);
/// The content of its images and then of its sounds, which several maps can share.
std::vector<std::string*> files_of(sim::WorldDef& def);
/// Throws an `Error` if the bytes are damaged, and `TooLarge` if the world would take more memory than
/// `max_bytes`. The values in it are checked later, by `sim::CompiledWorld`.
sim::WorldDef unpack_world(std::string_view packed, std::size_t max_bytes);

}  // namespace tilewire::net
