// A game's definition as the bytes that clients and recordings get.
#pragma once

#include <string>
#include <string_view>

#include "sim/def/definition.hpp"

namespace tilewire::net {

std::string pack_world(const sim::WorldDef& def);
/// Throws an `Error` for damaged bytes. `sim::CompiledWorld` checks the values.
sim::WorldDef unpack_world(std::string_view packed);

}  // namespace tilewire::net
