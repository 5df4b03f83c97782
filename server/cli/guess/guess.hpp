// Writes a first game file for a map, from the conventions that most maps follow.
#pragma once

#include <string>

#include "content/tiled/map.hpp"

namespace tilewire::cli {

/// Returns the text of a valid game file, with comments. `game_file` is where it will be saved, and
/// `reference` is the path of the map as the game file will state it.
std::string guess_game(const content::tiled::Map& map, const std::string& reference,
                       const std::filesystem::path& game_file);

}  // namespace tilewire::cli
