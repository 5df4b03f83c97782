// What `init` guesses when a map's names point in several directions.
#include <fmt/core.h>

#include "support/process.hpp"

namespace tilewire::test {
namespace {

/// A layer of 4 by 2 cells. Tile 1 is plain, tile 2 has the class "wall", and tile 3 the class "PlayerStart".
std::string named_layer(const std::string& name, const std::string& cells) {
  return fmt::format(R"(<layer name="{}"><data encoding="csv">{}</data></layer>)", name, cells);
}

class InitGuesses : public testing::Test {
 protected:
  GamePtr init(const std::string& content) const {
    const std::string map = scratch.write(
        "level.tmx", R"(<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
          <tileset firstgid="1"><tile id="1" type="wall"/><tile id="2" type="PlayerStart"/></tileset>)" +
                         content + "</map>");
    return content::load_game(scratch.write("game.toml", run({"tilewire-server", "init", map}).out));
  }

  std::size_t solid_tiles(const std::string& content) const {
    const GamePtr game = init(content);
    std::size_t count = 0;
    for (std::size_t i = 0; i < game->class_usage.size(); ++i)
      count += game->def().classes[i].filter.sensor ? 0 : game->class_usage[i].tiles;
    return count;
  }

  /// The positions in the list of the names that become spawns.
  std::vector<int> spawns(const std::vector<std::string>& names) const {
    std::string objects;
    for (std::size_t i = 0; i < names.size(); ++i)
      objects += fmt::format(R"(<object name="{}" x="{}"/>)", names[i], i * 16);
    const GamePtr game = init("<objectgroup>" + objects + "</objectgroup>");
    std::vector<int> chosen;
    for (const content::Spawn& spawn : game->spawns) chosen.push_back(static_cast<int>(spawn.area.x));
    return chosen;
  }

  Scratch scratch;
};

TEST_F(InitGuesses, TheStrongestEvidenceOfWhatIsSolidWinsAlone) {
  const std::string three = "1,1,1,0,0,0,0,0";
  const std::string one = "0,0,0,0,0,0,0,1";
  for (const char* art : {"back_wall", "Walls", "blocks", "platforms", "no collision", "NonSolid"})
    EXPECT_EQ(solid_tiles(named_layer(art, three) + named_layer("collision", one)), 1U) << art;
  EXPECT_EQ(solid_tiles(named_layer("art", "2,2,2,0,0,0,0,0") + named_layer("Solid", one)), 1U);
  EXPECT_EQ(solid_tiles(named_layer("walls", three) + "<group name='Collisions'>" + named_layer("a", one) +
                        "</group>"),
            1U);
  EXPECT_EQ(solid_tiles(named_layer("walls", three) + named_layer("a", "0,0,0,0,0,0,0,2")), 1U);
  EXPECT_EQ(solid_tiles(named_layer("BackWall", three) + named_layer("walls", one)), 1U);
  EXPECT_EQ(solid_tiles("<group name='background'>" + named_layer("a wall", three) + "</group>" +
                        named_layer("walls", one)),
            1U);
  EXPECT_EQ(solid_tiles(named_layer("walls", three) + named_layer("collision", "0,0,0,0,0,0,0,0")), 3U);
  EXPECT_EQ(solid_tiles(named_layer("walls", three) + named_layer("obstacles", one)), 4U);
  const auto marked = [](const char* property, const std::string& layer) {
    return fmt::format(R"(<group><properties><property name="{}" value="true"/></properties>{}</group>)",
                       property, layer);
  };
  EXPECT_EQ(solid_tiles(marked("blocks_light", named_layer("a", three)) +
                        marked("collides", named_layer("b", one))),
            1U);
  const std::string box = R"(<object width="16" height="16"/></objectgroup>)";
  EXPECT_EQ(solid_tiles(named_layer("walls", three) + "<objectgroup name='collision'>" + box), 0U);
  EXPECT_EQ(
      init("<objectgroup name='walls'>" + box + "<objectgroup name='collision'>" + box)->placements.size(),
      1U);
}

TEST_F(InitGuesses, ALayerThatLeavesNoRoomIsLeftOutAlone) {
  EXPECT_EQ(solid_tiles(named_layer("wall 1", "1,1,1,1,1,1,1,1") + named_layer("wall 2", "0,0,0,0,0,0,0,1")),
            1U);
  EXPECT_EQ(solid_tiles(named_layer("wall 1", "0,0,0,0,0,0,0,1") + named_layer("wall 2", "1,1,1,1,1,1,1,0")),
            1U);
}

TEST_F(InitGuesses, OnlyANameThatMeansASpawnIsOne) {
  EXPECT_EQ(spawns({"start talking", "player house", "enemySpawnPoint", "restart"}), std::vector<int>{});
  EXPECT_EQ(spawns({"start talking", "Start", "spawnpoint 2"}), (std::vector{1, 2}));
  EXPECT_EQ(spawns({"spawn", "player-start", "spawn from cave"}), std::vector{1});
  EXPECT_EQ(spawns({"start talking", "spawn from cave"}), std::vector{1});
  EXPECT_EQ(init(named_layer("marks", "0,3,0,0,0,0,0,0"))->spawns.at(0).area, (Rect{1, 0, 1, 1}));
}

}  // namespace
}  // namespace tilewire::test
