// Finds mistakes in the names of kinds, teams, buttons and sounds that scripts spell out.
#pragma once

#include "content/game.hpp"

namespace tilewire::cli {

/// Warns of names that the game does not have, and of `between` with two parties that never report a contact.
void review_names(const content::Game& game, std::span<const sim::Script> scripts,
                  std::vector<std::string>& warnings);

}  // namespace tilewire::cli
