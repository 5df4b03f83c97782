#include "support/games.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace tilewire::test {

const char* const tank_game = R"(
teams = ["red", "blue"]
player = "tank"
buttons = ["fire"]

[kinds.tank]
box = [1.8, 1.8]
move = { type = "top-down", speed = 6, directions = 4 }
weapons = [{ button = "fire", spawns = "shell", speed = 20, cooldown = 0.5 }]
values = { health = 3 }

[kinds.shell]
circle = 0.15
bullet = true
contacts = ["wall", "steel", "edge", "enemy:tank", "enemy:shell"]
removed_by = ["wall", "steel", "edge", "enemy:tank", "enemy:shell"]
)";

const char* const tank_tiles = R"(
[tiles.wall]
[tiles.steel]
[tiles.river]
collides = ["tank"]
)";

std::string tmx(const Rows& rows, const std::string& extra) {
  constexpr std::string_view legend = "#%~\"=^o/\\";
  std::string cells;
  for (const std::string& row : rows) {
    for (const char letter : row) cells += std::to_string(legend.find(letter) + 1) + ",";
  }
  cells.pop_back();
  return fmt::format(
      R"(<map version="1.10" orientation="orthogonal" width="{0}" height="{1}" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="test" tilewidth="16" tileheight="16" tilecount="9" columns="9">
  <tile id="0" type="wall"/><tile id="1" type="steel"/><tile id="2" type="river"/><tile id="3" type="grass"/>
  <tile id="4" type="ledge"/><tile id="5" type="spring"/><tile id="6" type="coin"/>
  <tile id="7" type="wall"><objectgroup><object x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
  <tile id="8" type="wall"><objectgroup><object x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 </tileset>
 <layer name="ground" width="{0}" height="{1}"><data encoding="csv">{2}</data></layer>
 {3}
</map>)",
      rows.front().size(), rows.size(), cells, extra);
}

GamePtr game_of(const std::string& toml, const Rows& rows, const Extensions& extensions) {
  if (rows.empty()) return content::compile_game(toml, "game.toml", extensions);
  const Scratch scratch;
  scratch.write("map.tmx", tmx(rows));
  return content::compile_game("map = \"map.tmx\"\n" + toml, scratch.path("game.toml"), extensions);
}

std::string source_file(const std::string& name) { return TILEWIRE_SOURCE_DIR "/" + name; }

GamePtr shipped_game(const std::string& name) {
  return content::load_game(source_file("maps/" + name + "/game.toml"));
}

std::string shared_file(const std::string& name) {
  const char* folder = std::getenv("TILEWIRE_SHARED_DIR");
  return folder == nullptr || *folder == '\0' ? "" : (std::filesystem::absolute(folder) / name).string();
}

testing::AssertionResult near(Vec2 actual, Vec2 expected, double tolerance) {
  if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << actual << " is not within " << tolerance << " of " << expected;
}

}  // namespace tilewire::test
