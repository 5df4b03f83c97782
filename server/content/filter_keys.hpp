// The keys that say who meets whom, and what their surface is like. Tile classes and kinds share them.
#pragma once

#include <array>

#include "content/config/config_node.hpp"
#include "sim/def/definition.hpp"

namespace tilewire::content {

inline constexpr std::array<std::string_view, 7> filter_keys{"category", "collides", "contacts",    "group",
                                                             "team",     "sensor",   "reports_edge"};
inline constexpr std::array<std::string_view, 4> surface_keys{"friction", "restitution", "one_way", "spring"};

/// The names of the categories that these tables use, or none if they use integers. Refuses a mixture.
/// `declared` are tile classes and kinds, and `overrides` are single bodies.
std::vector<std::string> collect_categories(std::span<const ConfigNode> declared,
                                            std::span<const ConfigNode> overrides);

sim::Mask read_mask(const ConfigNode& node, const sim::WorldDef& def);
Team read_team(const ConfigNode& node, const sim::WorldDef& def);
/// The filter of a tile class or a kind of this name, before any of its keys.
sim::Filter default_filter(const ConfigNode& table, const sim::WorldDef& def);
/// Applies the keys that the table has, `removed_by` too.
void read_filter(const ConfigNode& table, const sim::WorldDef& def, sim::Filter& filter);
void read_surface(const ConfigNode& table, const sim::Filter& filter, sim::Surface& surface);

}  // namespace tilewire::content
