// A picture of what the server will collide with.
#pragma once

#include <string>

#include "content/game.hpp"

namespace tilewire::cli {

std::string draw_svg(const content::Game& game);

}  // namespace tilewire::cli
