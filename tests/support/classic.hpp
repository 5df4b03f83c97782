// The example game of the docs, on one of the classic tank maps.
#pragma once

#include "support/games.hpp"

namespace tilewire::test {

inline std::string classic_game(const std::string& map = "Round1.tmx") {
  return "map = '" + shared_file("tiled/tankwar/Resources/" + map) + "'\n" + tank_game + R"(
[tiles.wall]
gids = [13, 14, 19, 20]

[tiles.steel]
gids = [5, 6, 11, 12]

[tiles.river]
gids = [15, 16, 21, 22]
collides = ["tank"]

[[spawns]]
team = "red"
area = [0, 0, 26, 2]

[[spawns]]
team = "blue"
area = [0, 24, 26, 2]
)";
}

}  // namespace tilewire::test
