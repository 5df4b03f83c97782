// Converts a Tiled map into the grid, tiles and art that the server and the clients use.
#pragma once

#include "content/game.hpp"
#include "content/tiled/map.hpp"

namespace tilewire::content {

inline constexpr std::size_t max_image_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_art_bytes = std::size_t{64} << 20;

MapSummary summarize(const tiled::Map& map);

/// Does not assign tile classes. Adds a line to `left_out` for each image that clients will not get.
sim::Map compile_map(const tiled::Map& source, std::vector<std::string>& left_out);

}  // namespace tilewire::content
