// Reads the game file's keys for collision filters and materials, which tile classes, kinds and parts share.
#pragma once

#include <array>

#include "content/config/config_node.hpp"
#include "sim/def/definition.hpp"

namespace tilewire::content {

inline constexpr std::array<std::string_view, 7> filter_keys{"category", "collides", "contacts",    "group",
                                                             "team",     "sensor",   "reports_edge"};
inline constexpr std::array<std::string_view, 5> material_keys{"friction", "restitution", "one_way",
                                                               "surface", "spring"};

/// The names of the categories that these tables use, or an empty list if they use integer masks. Throws if
/// they mix the two. `owners` holds the tile classes and kinds, and `overrides` holds individual bodies.
/// The tables of their `parts` count too.
std::vector<std::string> collect_categories(std::span<const ConfigNode> owners,
                                            std::span<const ConfigNode> overrides);

sim::Mask read_mask(const ConfigNode& node, const sim::WorldDef& def);
Team read_team(const ConfigNode& node, const sim::WorldDef& def);
/// The filter that this tile class or kind has before any of its keys are applied.
sim::Filter default_filter(const ConfigNode& table, const sim::WorldDef& def);
/// Applies the table's filter keys, including `removed_by`.
void read_filter(const ConfigNode& table, const sim::WorldDef& def, sim::Filter& filter);
void read_material(const ConfigNode& table, const sim::WorldDef& def, const sim::Filter& filter,
                   sim::Material& material);
/// The tables in a kind's `parts`, each with its name as its key.
std::vector<ConfigNode> part_tables(const ConfigNode& kind);
float read_speed(const ConfigNode& node, const sim::WorldDef& def);
Vec2 read_velocity(const ConfigNode& node, const sim::WorldDef& def);

}  // namespace tilewire::content
