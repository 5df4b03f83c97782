// Reads the keys that say how a match is run: its mode, players, rounds, bots, chat and leaderboards.
#pragma once

#include "content/game.hpp"

namespace tilewire::content {

/// The world's tick rate and teams must have been read.
void read_match(const ConfigNode& file, sim::WorldDef& def, Game& game);

}  // namespace tilewire::content
