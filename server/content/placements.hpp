// Reads a game's kinds, and the bodies and spawn points that its file and its map place.
#pragma once

#include "content/config/config_node.hpp"
#include "content/game.hpp"
#include "content/tiled/map.hpp"

namespace tilewire::content {

/// The teams, buttons, categories and map of `def` must already be filled in.
void read_kinds_and_placements(const ConfigNode& file, const tiled::Map& map, const Extensions& extensions,
                               sim::WorldDef& def, Game& game);

}  // namespace tilewire::content
