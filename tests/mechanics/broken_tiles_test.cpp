// Tiles that have `removed_by`.
#include "support/rig.hpp"

namespace tilewire::test {
namespace {

class BrokenTiles : public testing::Test {
 protected:
  BrokenTiles() { rig.run(2s); }

  void fire() {
    shooter.client.set_input({.buttons = 1});
    shooter.client.set_input({});
  }
  static bool stands(const Level& level) { return level.has({5, 1}, "wall"); }

  Rig rig{game_of(R"(player = "hero"
    buttons = ["fire"]
    tiles.wall = { removed_by = ["shell"] }
    tiles.steel = {}
    kinds.hero = { circle = 0.4, move = { type = "top-down" }, weapons = [{ button = "fire", spawns = "shell", speed = 30, cooldown = 0.5 }] }
    kinds.shell = { circle = 0.1, bullet = true, removed_by = ["wall", "steel", "edge"] })",
                  {".....#...%", ".....##..%", ".....#...%"})};
  Remote& shooter = rig.join_at({3.5, 1.5}, link(300ms));
};

TEST_F(BrokenTiles, TheShooterSeesTheTileBreakBeforeTheServerDoesAndHearsOfItOnce) {
  const Remote& other = rig.join_at({1, 0.5});
  fire();
  ASSERT_TRUE(rig.run_until([&] { return !stands(shooter.client.level()); }, 1s));
  EXPECT_TRUE(stands(rig.match().level()));
  shooter.play = [](Client& client) { EXPECT_FALSE(stands(client.level())); };
  rig.run(2s);
  EXPECT_FALSE(stands(rig.match().level()));
  EXPECT_TRUE(rig.match().level().has({6, 1}, "wall"));
  for (const Remote* remote : {&std::as_const(shooter), &other}) {
    ASSERT_EQ(remote->heard<TileChanged>().size(), 1U);
    EXPECT_EQ(remote->heard<TileChanged>()[0].old_class, "wall");
  }
}

TEST_F(BrokenTiles, ATileComesBackIfTheServerDisagrees) {
  fire();
  rig.body_of(shooter).freeze(true);
  ASSERT_TRUE(rig.run_until([&] { return !stands(shooter.client.level()); }, 1s));
  rig.run(1s);
  EXPECT_TRUE(stands(shooter.client.level()));
  ASSERT_EQ(shooter.heard<TileChanged>().size(), 2U);
  EXPECT_EQ(shooter.heard<TileChanged>()[1].new_class, "wall");

  rig.body_of(shooter).freeze(false);
  rig.run(1s);
  const std::uint64_t before = shooter.client.stats().mispredictions;
  shooter.client.set_input({.move = {1, 0}});
  rig.run(2s);
  EXPECT_NEAR(shooter.client.own_body()->position.x, 4.6, 0.03);
  EXPECT_EQ(shooter.client.stats().mispredictions, before);
}

TEST_F(BrokenTiles, ATileThatTheModePutsBackAtOnceIsDrawnAgain) {
  rig.hooks.tick = [](Match& match) {
    if (!stands(match.level())) match.set_tile({{5, 1}, "wall"});
  };
  fire();
  rig.run(2s);
  EXPECT_FALSE(shooter.heard<TileChanged>().empty());
  EXPECT_TRUE(stands(shooter.client.level()));
}

TEST_F(BrokenTiles, OnABadLinkABrokenTileNeverFlickersBack) {
  shooter.line->set_quality(link(150ms, 20ms, 0.2));
  rig.run(3s);
  for (int round = 0; round < 20; ++round) {
    shooter.events.clear();
    fire();
    rig.run(2s);
    EXPECT_EQ(shooter.heard<TileChanged>().size(), 1U) << round;
    rig.match().set_tile({{5, 1}, "wall"});
    rig.run(2s);
  }
}

TEST(BrokenTilesOnTheServer, APlayerCanBreakTilesByTouchingThem) {
  MatchFixture game(R"(player = "hero"
    tiles.coin = { sensor = true, removed_by = ["hero"] }
    kinds.hero = { circle = 0.4, move = { type = "top-down" }, contacts = ["coin"] })",
                    {"..o.oo...", "..o......"});
  const Body hero = game.join({0.5, 0.5});
  game.input(hero, {.move = {1, 0}});
  game.run(90);
  for (const int x : {2, 4, 5}) EXPECT_FALSE(game.match().level().has({x, 0}, "coin"));
  EXPECT_TRUE(game.match().level().has({2, 1}, "coin"));
  EXPECT_EQ(game.begins().size(), 3U);
}

TEST(BrokenTilesInRounds, EveryClientHasTheTilesBackInANewRoundWhoeverBrokeThemAndWhen) {
  for (int ticks = 0; ticks < 40; ticks += 3) {
    Rig rig(game_of(R"(player = "hero"
      buttons = ["fire"]
      round = { result = 0.1 }
      tiles.wall = { removed_by = ["shell"] }
      kinds.hero = { circle = 0.4, move = { type = "top-down" }, weapons = [{ button = "fire", spawns = "shell", speed = 30, cooldown = 9 }] }
      kinds.shell = { circle = 0.1, bullet = true, removed_by = ["wall", "edge"] })",
                    {".....#.", ".....#."}));
    Remote& shooter = rig.join_at({2.5, 0.5}, link(200ms));
    const Remote& other = rig.join_at({3.5, 1.5}, bad_link());
    rig.run(2s);
    shooter.client.set_input({.buttons = 1});
    shooter.client.set_input({});
    rig.run(1.0s / ticks_per_second * (ticks + 6));
    rig.match().end_round(Team::none);
    rig.run(2s);
    EXPECT_FALSE(shooter.heard<TileChanged>().empty()) << ticks;
    for (const Level& level : {rig.match().level(), shooter.client.level(), other.client.level()})
      EXPECT_TRUE(level.has({5, 0}, "wall")) << ticks;
  }
}

}  // namespace
}  // namespace tilewire::test
