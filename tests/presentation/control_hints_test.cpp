// What `Art` says about up and down.
#include "presentation/stage.hpp"

namespace tilewire::test {
namespace {

TEST(ControlHints, SayThatAGameHasLaddersAndWhoDropsThrough) {
  const Onlooker player(content::load_game(source_file("tests/fixtures/workshop/game.toml")));
  EXPECT_TRUE(player.art.has_ladders());
  EXPECT_TRUE(player.art.drops_through(player.body("hero")));
  EXPECT_FALSE(player.art.drops_through(player.body("boss")));
  EXPECT_THROW(player.art.drops_through({.look = 9999}), Error);
}

TEST(ControlHints, AreOffInAGameWithNeither) {
  const Onlooker player(game_of(R"(size = [9, 9]
player = "hero"
kinds.hero = { box = [1, 1], move = { type = "platformer", drop_through = false } })"));
  EXPECT_FALSE(player.art.has_ladders());
  EXPECT_FALSE(player.art.drops_through(player.body("hero")));
}

}  // namespace
}  // namespace tilewire::test
