// Finds and reads the Tiled project that a map belongs to.
#pragma once

#include "content/tiled/element.hpp"

namespace tilewire::content::tiled {

struct Project {
  /// Empty if the map has no project that can be read.
  std::filesystem::path file{};
  /// Its children are the project's classes.
  Element root{};
};

/// Reads the nearest `.tiled-project` file in the map's folder or above it. A map does not name its project,
/// so a project that cannot be read gives a warning, and not an error.
Project read_project(const std::filesystem::path& map_file, std::vector<std::string>& warnings);

}  // namespace tilewire::content::tiled
