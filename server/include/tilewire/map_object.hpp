// What the map marks.
#pragma once

#include <string>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire {

/// An object of the Tiled map, whether or not it has become a body. Modes use these to mark places.
struct MapObject {
  std::string name{};          ///< As in Tiled.
  std::string type{};          ///< Its class in Tiled.
  std::string layer{};         ///< The name of its object layer.
  Rect bounds{};               ///< The upright rectangle round it, on the map.
  std::vector<Vec2> points{};  ///< The corners of a polygon or a polyline, on the map.
  Values properties{};         ///< True and false are 1 and 0.
};

}  // namespace tilewire
