// Looks at the surfaces, weapons and parts of a compiled game as a whole.
#pragma once

#include "content/game.hpp"

namespace tilewire::content {

/// Adds a warning for each of those keys that probably does not do what its author wants.
void warn_of_mechanics(const ConfigNode& file, Game& game);
/// See `Game::newer_key`.
std::string first_newer_key(const sim::WorldDef& def);
/// Whether the built-in controllers have had this key of `move` only since release 0.1.
bool is_newer_move_key(std::string_view key);

}  // namespace tilewire::content
