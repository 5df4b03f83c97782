// A rope bridge, for the tests of joints and of their prediction.
#pragma once

#include <fmt/core.h>

#include <string>

#include "support/games.hpp"

namespace tilewire::test {

/// A platformer game with 12 planks in a row, which are hinged to each other and at both ends to the map.
inline GamePtr bridge_game(double first_x, double y, const Rows& rows) {
  std::string planks;
  for (int i = 0; i < 12; ++i) {
    planks += fmt::format(
        "{{ kind = 'plank', tag = {}, at = [{}, {}], joints = [{{ type = 'hinge', at = [-0.5, 0]{} }}{}] }},",
        i + 1, first_x + i, y, i > 0 ? fmt::format(", to = {}", i) : "",
        i == 11 ? ", { type = 'hinge', at = [0.5, 0] }" : "");
  }
  return game_of(fmt::format(R"(player = "hero"
    gravity = [0, 20]
    tiles.wall = {{}}
    kinds.hero = {{ box = [0.8, 1], move = {{ type = "platformer", max_speed = 5, jump_speed = 8 }} }}
    kinds.plank = {{ box = [1, 0.2], collides = ["hero"] }}
    bodies = [{}])",
                             planks),
                 rows);
}

}  // namespace tilewire::test
