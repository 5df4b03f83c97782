// Reads a game's kinds, and the bodies and spawn points that its file and its map place.
#pragma once

#include "content/config/config_node.hpp"
#include "content/game.hpp"
#include "content/tiled/map.hpp"

namespace tilewire::content {

/// `def` must have its teams, buttons, categories and map.
void populate(const ConfigNode& file, const tiled::Map& map, sim::WorldDef& def, Game& game);

}  // namespace tilewire::content
