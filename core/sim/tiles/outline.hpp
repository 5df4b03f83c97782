// Merges tiles into outlines, so that bodies do not catch on the seams between tiles (ghost collisions).
//
// One outline goes around all the tile classes that a body collides with, so there is no edge between two of
// them either.
#pragma once

#include <vector>

#include "sim/tiles/tile_map.hpp"

namespace tilewire::sim {

/// One edge of an outline. The solid side is on its right, as seen on the screen.
struct OutlineEdge {
  Vec2 before{};  ///< The ghost vertex that Box2D uses to smooth the corner.
  Vec2 from{};
  Vec2 to{};
  Vec2 after{};
  ClassIndex tile_class = no_class;

  Vec2 normal() const { return -turned(unit(to - from)); }
};

/// How far an edge may reach out of the area that it was traced for.
inline constexpr float outline_overhang = 0.75F;
/// How far outside the area a tile can still change the result.
inline constexpr float outline_margin = 2;

/// The edges of the union of these classes that belong to an area. The edges of neighbouring areas join
/// without a gap, and their ghost vertices agree.
std::vector<OutlineEdge> trace_outline(const TileMap& tiles, const Rect& area, ClassSet classes);

/// The walkable top of each tile, also where another tile rests on it. Tops that meet are joined, so that
/// they have no seam. One-way tiles use this, because a body can be inside them.
std::vector<OutlineEdge> trace_tops(const TileMap& tiles, const Rect& area, ClassSet classes);

/// The edges of each tile on its own.
std::vector<OutlineEdge> trace_each_tile(const TileMap& tiles, const Rect& area, ClassSet classes);

}  // namespace tilewire::sim
