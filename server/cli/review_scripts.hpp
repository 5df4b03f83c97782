// Finds mistakes in a game's Lua that loading it does not find.
#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace tilewire::cli {

struct ScriptReview {
  std::vector<std::string> warnings{};
  /// The first line of the error that has ended the trial match, or "". It is among the warnings too.
  std::string error{};
};

/// Plays the game for a few seconds, and looks up the names that its scripts spell out.
ScriptReview review_scripts(const LoadedGame& loaded);

}  // namespace tilewire::cli
