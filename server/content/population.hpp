// Reads a game's kinds, and the bodies and spawn points that its file and its map place.
#pragma once

#include "content/datum.hpp"
#include "content/game.hpp"
#include "content/tiled/map.hpp"

namespace tilewire::content {

/// The entries of a table or list in the game file, or none if it is left out.
std::span<const Datum> entries_of(const Datum& file, std::string_view key);
std::span<const Datum> list_of(const Datum& file, std::string_view key);

/// `def` must have its teams, buttons, categories and map.
void populate(const Datum& file, const tiled::Map& map, sim::WorldDef& def, Game& game);

}  // namespace tilewire::content
