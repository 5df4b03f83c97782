// Where a tile lies in its cell, as Tiled draws it. It may be flipped, and an oversized tile extends up and
// to the right.
#pragma once

#include "sim/def/definition.hpp"

namespace tilewire::sim {

/// What the tile's picture covers, if it stands in cell (0, 0).
Rect tile_area(const Map& map, Gid gid);

/// Mirrors a part of a tile of this size: across the diagonal first, then left to right, then top to bottom.
Convex flipped(Convex part, Gid gid, Vec2 size);

/// Appends the tile's own shapes, or else its whole area, moved by `corner`.
void append_tile_shape(const Map& map, Gid gid, Vec2 corner, Shape& out);

/// The area that any tile of the map can cover, for cell (0, 0).
Rect reach_of_tiles(const Map& map);

}  // namespace tilewire::sim
