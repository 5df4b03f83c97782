// Estimates the memory of a world from its message, so that a world can be refused before it is built.
#pragma once

#include <cstddef>

namespace tilewire::v1 {
class WorldDef;
}

namespace tilewire::net {

/// The bytes that the `sim::WorldDef` of this message would take.
std::size_t decoded_bytes(const v1::WorldDef& world);

}  // namespace tilewire::net
