// Warns where a game file does not fit one of its maps.
#pragma once

#include "content/game.hpp"

namespace tilewire::content {

/// Warns of each map that has no tile in any class, or no spawn, while another map has.
void warn_of_unmatched_maps(const ConfigNode& file, std::span<const Game* const> maps,
                            std::vector<std::string>& warnings);

/// Warns if an entry of `[[bodies]]` is well outside the map.
void warn_of_body_outside(const ConfigNode& table, const Placement& placement, const sim::WorldDef& def,
                          Game& game);

/// `outside the map (40 by 30). Positions are in tiles`
std::string outside_the_map(const sim::Map& map);

}  // namespace tilewire::content
