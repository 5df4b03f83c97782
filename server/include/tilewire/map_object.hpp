// The objects of a Tiled map, as a mode sees them.
#pragma once

#include <string>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire {

/// An object of the Tiled map, whether or not it has become a body. Modes use these to mark places.
struct MapObject {
  std::string name{};          ///< Its name in Tiled.
  std::string type{};          ///< Its class in Tiled.
  std::string layer{};         ///< The name of its object layer.
  Rect bounds{};               ///< Its axis-aligned bounding box, in map coordinates.
  std::vector<Vec2> points{};  ///< The vertices of a polygon or a polyline, in map coordinates.
  Values properties{};         ///< Its custom properties. True and false become 1 and 0.
};

}  // namespace tilewire
