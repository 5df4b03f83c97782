// Draws a game's collision shapes, surfaces, joints and spawn points as SVG.
#pragma once

#include <string>

#include "content/game.hpp"

namespace tilewire::cli {

std::string draw_svg(const content::Game& game);

}  // namespace tilewire::cli
