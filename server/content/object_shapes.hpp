// The geometry of Tiled objects, in tiles.
#pragma once

#include "content/tiled/map.hpp"
#include "tilewire/map_object.hpp"

namespace tilewire::content {

struct PosedShape {
  /// Relative to `centre`, and not rotated. Empty for an object of zero size.
  sim::Shape shape{};
  Vec2 centre{};
  float angle = 0;
  /// The size at which the picture of a tile object is drawn.
  Vec2 picture_size{};
};

/// A tile's own collision shapes, relative to its top left corner. The tile is drawn at `scale`.
sim::Shape shape_of_tile(const tiled::Map& map, const tiled::Tile& tile, Vec2 scale = {1, 1});
PosedShape shape_of_object(const tiled::Map& map, const tiled::Object& object);
/// Where a tile object's picture is drawn, before it is rotated around its centre.
Rect picture_area_of(const tiled::Map& map, const tiled::Object& object);
MapObject describe_object(const tiled::Map& map, const tiled::Object& object);

}  // namespace tilewire::content
