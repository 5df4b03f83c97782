// Reads a game's kinds, and the bodies and spawn points that its file and its map place.
#pragma once

#include "content/assets.hpp"
#include "content/config/config_node.hpp"
#include "content/game.hpp"
#include "content/tiled/map.hpp"

namespace tilewire::content {

/// The teams, buttons, categories and map of `def` must already be filled in. Returns for each of the map's
/// objects whether a kind or a spawn has claimed it.
std::vector<bool> read_kinds_and_placements(const ConfigNode& file, const tiled::Map& map,
                                            const Extensions& extensions, Assets& assets, sim::WorldDef& def,
                                            Game& game);

}  // namespace tilewire::content
