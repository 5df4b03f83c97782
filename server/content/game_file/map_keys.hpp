// Reads `map`, `maps` or `size`, and decides what of the game file holds for each map.
#pragma once

#include <deque>
#include <filesystem>
#include <string>

#include "content/config/config_node.hpp"
#include "content/tiled/map.hpp"

namespace tilewire::content {

struct MapSource {
  /// As the game file gives it, or "" for a `size`.
  std::string name{};
  tiled::Map map{};
  /// The game file without the spawns and bodies of other maps.
  ConfigNode file{};
};

/// The maps refer to each other, so they must stay where they are.
std::deque<MapSource> read_map_sources(const ConfigNode& file, const std::filesystem::path& path);
/// Removes a kind's `path` and `joints`, if they name an object that only another map has.
ConfigNode without_keys_for_other_maps(ConfigNode kind, const tiled::Map& map);

}  // namespace tilewire::content
