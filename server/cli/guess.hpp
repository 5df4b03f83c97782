// Writes a first game file for a map, from the conventions that most maps follow.
#pragma once

#include <string>

#include "content/tiled/map.hpp"

namespace tilewire::cli {

/// A commented game file that compiles. It names the map by `reference`, from the file `game_file`.
std::string guess_game(const content::tiled::Map& map, const std::string& reference,
                       const std::filesystem::path& game_file);

}  // namespace tilewire::cli
