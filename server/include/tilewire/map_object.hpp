// The objects of a Tiled map, as a mode sees them.
#pragma once

#include <cstdint>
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
  /// Its custom properties, with those that it inherits. True and false become 1 and 0. An object reference
  /// is the `id` of that object, or 0 for none. A member of a class is named "outer.inner". A list is its
  /// number of items, and the items are named "list.0", "list.1" and so on.
  Values properties{};
  std::int64_t id = 0;                  ///< Its id in Tiled. It is 0 in an old map that has no ids.
  std::vector<std::string> booleans{};  ///< The names of the properties that are true or false in Tiled.
};

}  // namespace tilewire
