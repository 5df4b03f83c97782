// Warns of keys for a game's look that are valid, but probably do not do what was meant.
#pragma once

#include "content/config/config_node.hpp"
#include "content/game.hpp"
#include "content/tiled/map.hpp"

namespace tilewire::content {

/// The game must be complete, with its packed world.
void warn_of_presentation(const ConfigNode& file, const tiled::Map& source, Game& game);

}  // namespace tilewire::content
