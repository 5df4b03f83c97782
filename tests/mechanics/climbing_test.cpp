// Ladders, and dropping through one-way floors.
#include <fmt/core.h>

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

/// A ladder at x = 3 leads from the ground at y = 8 to a one-way floor at y = 3.
class Climbing : public testing::Test {
 protected:
  static GamePtr tower(const std::string& move) {
    return game_of(fmt::format(R"(player = "hero"
      gravity = [0, 20]
      tiles.wall = {{}}
      tiles.ledge = {{ one_way = true }}
      tiles.grass = {{ sensor = true, surface = {{ climb = true }} }}
      tiles.steel = {{ one_way = true, surface = {{ climb = true }} }}
      kinds.hero = {{ box = [0.8, 1], move = {{ type = "platformer", max_speed = 8, jump_speed = 9, {} }} }}
      kinds.shelf = {{ box = [2, 0.4], body = "static", one_way = true }}
      bodies = [{{ kind = "shelf", at = [10, 5.2] }}])",
                               move),
                   {"............", "............", "............", "===%===#....", R"(..."........)",
                    R"(..."........)", R"(..."........)", R"(..."........)", "############"});
  }

  void hold(Vec2 move, int ticks, Buttons buttons = 0) {
    game.input(hero, {.move = move, .buttons = buttons});
    game.run(ticks);
  }
  void stand_at(Vec2 place) {
    hero.teleport(place);
    hold({}, 20);
  }

  static constexpr Buttons jump = 1;
  static constexpr Vec2 up{0, -1};
  static constexpr Vec2 down{0, 1};
  MatchFixture game{tower("climb_speed = 3, drop_through = true")};
  Body hero = game.join({3.5, 7.5});
};

TEST_F(Climbing, APlatformerClimbsUpHangsAndClimbsDown) {
  hold(up, 40);
  EXPECT_NEAR(hero.position().y, 5.5, 0.08);
  const Vec2 hanging = hero.position();
  hold({}, 120);
  EXPECT_TRUE(near(hero.position(), hanging, 0.005));
  hold(down, 60);
  EXPECT_NEAR(hero.position().y, 7.5, 0.04);
}

TEST_F(Climbing, ALadderDoesNotCatchABodyThatOnlyPassesIt) {
  hero.teleport({3.5, 4.6F});
  hold({}, 45);
  EXPECT_NEAR(hero.position().y, 7.5, 0.04);
}

TEST_F(Climbing, AtTheTopItStandsOnTheFloorAndCanClimbDownThroughIt) {
  hold(up, 180);
  EXPECT_NEAR(hero.position().y, 2.5, 0.04);
  hold({1, 0}, 20);
  hold({}, 60);
  EXPECT_GT(hero.position().x, 4.5);
  EXPECT_NEAR(hero.position().y, 2.5, 0.04);
  stand_at({3.5, 2.5});
  hold(down, 40);
  EXPECT_NEAR(hero.position().y, 4.5, 0.1);
}

TEST_F(Climbing, ItJumpsOffOrLetsGoOrWalksOff) {
  hold(up, 30);
  hold({}, 1, jump);
  EXPECT_NEAR(hero.velocity().y, -9, 0.4);
  stand_at({3.5, 7.5});

  for (const auto& [move, buttons] : {std::pair{down, jump}, {Vec2{1, 0}, Buttons{0}}}) {
    stand_at({3.5, 7.5});
    hold(up, 50);
    hold(move, buttons == 0 ? 30 : 1, buttons);
    EXPECT_GE(hero.velocity().y, 0);
    hold({}, 40);
    EXPECT_NEAR(hero.position().y, 7.5, 0.04);
  }
}

TEST_F(Climbing, DownAndJumpFallThroughOneWayTilesAndBodies) {
  for (const Vec2 place : {Vec2{1, 2.5}, Vec2{10, 4.5}}) {
    stand_at(place);
    ASSERT_NEAR(hero.position().y, place.y, 0.04);
    hold(down, 1, jump);
    hold({}, 60);
    EXPECT_NEAR(hero.position().y, 7.5, 0.04);
  }
}

TEST_F(Climbing, OnSolidGroundDownAndJumpIsAJump) {
  for (const Vec2 place : {Vec2{6, 7.5}, Vec2{7, 2.5}}) {
    stand_at(place);
    hold(down, 1, jump);
    EXPECT_NEAR(hero.velocity().y, -9, 0.4);
  }
}

TEST_F(Climbing, WithoutTheKeyNobodyDropsThrough) {
  MatchFixture plain(tower("jumps = 1"));
  const Body other = plain.join({1, 2.5});
  plain.run(10);
  plain.input(other, {.move = down, .buttons = jump});
  plain.run(120);
  EXPECT_NEAR(other.position().y, 2.5, 0.04);
}

}  // namespace
}  // namespace tilewire::test
