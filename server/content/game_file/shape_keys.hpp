// Reads the shape of a kind, and its `parts`.
#pragma once

#include "content/config/config_node.hpp"
#include "sim/def/definition.hpp"

namespace tilewire::content {

std::vector<Vec2> read_points(const ConfigNode& list, std::size_t least, std::size_t most);
/// Sets the kind's `shape` and `outline`. `otherwise` is the shape of its Tiled object.
void read_shape(const ConfigNode& table, const sim::Shape& otherwise, sim::Kind& kind);
/// The kind's filter must have been read.
void read_parts(const ConfigNode& table, const sim::WorldDef& def, sim::Kind& kind);

}  // namespace tilewire::content
