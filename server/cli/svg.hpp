// Draws a game's collision shapes and spawn points as SVG.
#pragma once

#include <string>

#include "content/game.hpp"

namespace tilewire::cli {

std::string draw_svg(const content::Game& game);

}  // namespace tilewire::cli
