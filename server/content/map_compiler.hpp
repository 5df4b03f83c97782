// Converts a Tiled map into the grid, tiles and art that the server and the clients use.
#pragma once

#include <span>

#include "content/assets.hpp"
#include "content/game.hpp"
#include "content/tiled/map.hpp"

namespace tilewire::content {

MapSummary summarize(const tiled::Map& map);

/// Does not assign tile classes or add the scenery. The images go to `assets`.
sim::Map compile_map(const tiled::Map& source, Assets& assets);

/// The image layers, and the tile objects that have no class and that no kind or spawn has `claimed`.
/// `overhead` names the layers and groups that are drawn over the bodies.
std::vector<sim::Scenery> compile_scenery(const tiled::Map& source, const std::vector<bool>& claimed,
                                          std::span<const std::string> overhead, Assets& assets);

}  // namespace tilewire::content
