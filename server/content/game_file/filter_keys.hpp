// Reads the game file's keys for collision filters and surfaces, which tile classes and kinds share.
#pragma once

#include <array>

#include "content/config/config_node.hpp"
#include "sim/def/definition.hpp"

namespace tilewire::content {

inline constexpr std::array<std::string_view, 7> filter_keys{"category", "collides", "contacts",    "group",
                                                             "team",     "sensor",   "reports_edge"};
inline constexpr std::array<std::string_view, 4> material_keys{"friction", "restitution", "one_way",
                                                               "spring"};

/// The names of the categories that these tables use, or an empty list if they use integer masks. Throws if
/// they mix the two. `declared` holds the tile classes and kinds, and `overrides` holds individual bodies.
std::vector<std::string> collect_categories(std::span<const ConfigNode> declared,
                                            std::span<const ConfigNode> overrides);

sim::Mask read_mask(const ConfigNode& node, const sim::WorldDef& def);
Team read_team(const ConfigNode& node, const sim::WorldDef& def);
/// The filter that this tile class or kind has before any of its keys are applied.
sim::Filter default_filter(const ConfigNode& table, const sim::WorldDef& def);
/// Applies the table's filter keys, including `removed_by`.
void read_filter(const ConfigNode& table, const sim::WorldDef& def, sim::Filter& filter);
void read_material(const ConfigNode& table, const sim::Filter& filter, sim::Material& material);

}  // namespace tilewire::content
