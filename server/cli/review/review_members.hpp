// Finds mistakes in the methods and values that scripts name, without running the scripts.
#pragma once

#include "content/game.hpp"

namespace tilewire::cli {

/// Warns of calls of methods that do not exist, and of a match's value that `hud` names as a body's.
void review_members(const content::Game& game, std::span<const sim::Script> scripts,
                    std::vector<std::string>& warnings);

}  // namespace tilewire::cli
