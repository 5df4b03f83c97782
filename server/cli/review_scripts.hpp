// Finds mistakes in a game's Lua that loading it does not find.
#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace tilewire::cli {

/// Plays the game for a few seconds, and looks up the names that its scripts spell out. Returns warnings.
std::vector<std::string> review_scripts(const LoadedGame& loaded);

}  // namespace tilewire::cli
