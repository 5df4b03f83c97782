// Ice, mud and belts.
#include <fmt/core.h>

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

/// The floor from x = 10 on has this surface.
std::string floor_game(const std::string& surface, const std::string& move = "speed = 6") {
  return fmt::format(R"(player = "hero"
    tiles.river = {{ sensor = true, surface = {{ {} }} }}
    kinds.hero = {{ circle = 0.4, move = {{ type = "top-down", {} }} }}
    kinds.crate = {{ box = [1, 1], damping = 5 }})",
                     surface, move);
}
const Rows floor_rows(5, std::string(10, '.') + std::string(50, '~'));

/// The same, seen from the side.
std::string ground_game(const std::string& surface) {
  return fmt::format(R"(player = "hero"
    gravity = [0, 20]
    tiles.wall = {{}}
    tiles.steel = {{ surface = {{ {} }} }}
    kinds.hero = {{ box = [0.8, 1], move = {{ type = "platformer", max_speed = 8, acceleration = 40, drag = 20 }} }}
    kinds.crate = {{ box = [1, 1] }})",
                     surface);
}
const Rows ground_rows{std::string(60, '.'), std::string(60, '.'), std::string(60, '.'), std::string(60, '.'),
                       std::string(10, '#') + std::string(50, '%')};

TEST(Surfaces, MudSlowsATopDownBodyOnceItsCentreIsOverIt) {
  MatchFixture game(floor_game("speed = 0.4"), floor_rows);
  const Body hero = game.join({9, 2});
  game.input(hero, {.move = {1, 0}});
  float last = hero.position().x;
  game.run(60, [&] {
    EXPECT_NEAR(hero.velocity().x, std::exchange(last, hero.position().x) < 9.99F ? 6 : 2.4, 0.001);
  });
  EXPECT_GT(last, 11);
}

TEST(Surfaces, OnIceAControllerWithoutInertiaTakesATenthOfASecondOverItsGrip) {
  MatchFixture game(floor_game("grip = 0.1"), floor_rows);
  const Body hero = game.join({12, 2});
  game.input(hero, {.move = {1, 0}});
  game.run(30);
  EXPECT_NEAR(hero.velocity().x, 3, 0.02);
  game.run(31);
  EXPECT_EQ(hero.velocity(), (Vec2{6, 0}));
  game.input(hero, {});
  game.run(30);
  EXPECT_NEAR(hero.velocity().x, 3, 0.02);
}

TEST(Surfaces, GripMultipliesAccelerationAndDrag) {
  MatchFixture game(floor_game("grip = 0.5", "speed = 10, acceleration = 20, drag = 8"), floor_rows);
  const Body hero = game.join({12, 2});
  game.input(hero, {.move = {1, 0}});
  game.run(30);
  EXPECT_NEAR(hero.velocity().x, 5, 0.02);
  game.input(hero, {});
  game.run(30);
  EXPECT_NEAR(hero.velocity().x, 3, 0.02);
}

TEST(Surfaces, ABeltAddsItsVelocityToPlayersAndCrates) {
  MatchFixture game(floor_game("push = [4, 0]"), floor_rows);
  const Body hero = game.join({12, 1});
  const Body crate = game.match().spawn({.kind = "crate", .at = {12, 3.5}});
  const Body beside = game.match().spawn({.kind = "crate", .at = {9, 3.5}});
  game.run(60);
  EXPECT_EQ(hero.velocity(), (Vec2{4, 0}));
  EXPECT_TRUE(near(crate.velocity(), {4, 0}, 0.01));
  EXPECT_EQ(beside.position(), (Vec2{9, 3.5}));
  game.input(hero, {.move = {-1, 0}});
  game.run(1);
  EXPECT_EQ(hero.velocity(), (Vec2{-2, 0}));
}

TEST(Surfaces, ABeltThatIsLaidUnderASleepingCrateMovesIt) {
  MatchFixture game(floor_game("push = [4, 0]"), floor_rows);
  const Body crate = game.match().spawn({.kind = "crate", .at = {5.5, 2.5}});
  game.run(120);
  game.match().set_tile({{5, 2}, "river"});
  game.run(60);
  EXPECT_GT(crate.position().x, 6);
}

TEST(Surfaces, ABodyCanBeASurfaceAndLiesOverTheTiles) {
  MatchFixture game(
      floor_game("speed = 0.5") + "\nkinds.boost = { box = [4, 4], sensor = true, surface = { speed = 2 } }",
      floor_rows);
  const Body boost = game.match().spawn({.kind = "boost", .at = {20, 2}});
  const Body hero = game.join({19, 2});
  game.input(hero, {.move = {1, 0}});
  game.run(2);
  EXPECT_EQ(hero.velocity(), (Vec2{12, 0}));
  game.match().remove(boost);
  game.run(1);
  EXPECT_EQ(hero.velocity(), (Vec2{3, 0}));
}

TEST(Surfaces, APlatformerFeelsOnlyWhatItStandsOn) {
  MatchFixture game(ground_game("speed = 0.5, grip = 0.25"), ground_rows);
  const Body plain = game.join({1, 3.5});
  const Body slowed = game.join({20, 3.5});
  game.run(10);
  for (const Body& hero : {plain, slowed}) game.input(hero, {.move = {1, 0}});
  game.run(6);
  EXPECT_NEAR(plain.velocity().x, 4, 0.05);
  EXPECT_NEAR(slowed.velocity().x, 1, 0.05);
  game.run(40);
  EXPECT_NEAR(plain.velocity().x, 8, 0.05);
  EXPECT_NEAR(slowed.velocity().x, 4, 0.05);
}

TEST(Surfaces, ABeltUnderGravityCarriesPlatformersAndCratesEitherWay) {
  for (const float push : {3.0F, -3.0F}) {
    MatchFixture game(ground_game(fmt::format("push = [{}, 0]", push)), ground_rows);
    const Body hero = game.join({30, 3.5});
    const Body crate = game.match().spawn({.kind = "crate", .at = {40, 3.5}});
    game.run(120);
    EXPECT_TRUE(near(hero.velocity(), {push, 0}, 0.05));
    EXPECT_TRUE(near(crate.velocity(), {push, 0}, 0.05));
    game.input(hero, {.move = {1, 0}});
    game.run(30);
    EXPECT_NEAR(hero.velocity().x, 8 + push, 0.05);
  }
}

TEST(Surfaces, ABeltThatMovesUnderASleepingCrateMovesIt) {
  MatchFixture game(R"(size = [30, 30]
    kinds.crate = { box = [1, 1], damping = 3 }
    kinds.wind = { box = [3, 3], body = "kinematic", sensor = true, surface = { push = [0, 4] } }
    bodies = [{ kind = "crate", tag = 1, at = [15, 10] }, { kind = "wind", tag = 2, at = [5, 10] }])");
  game.run(120);
  game.tagged(2).set_velocity({4, 0});
  game.run(300);
  EXPECT_GT(game.tagged(1).position().y, 11.5);
}

}  // namespace
}  // namespace tilewire::test
