// Knockback, and players who shove each other.
#include <fmt/core.h>

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

TEST(Knockback, AnImpulseMovesABodyWithoutInertiaAndFadesWithinItsRecovery) {
  for (const auto& [key, ticks] : {std::pair{"", 15}, {", recovery = 0.5", 30}}) {
    MatchFixture game(fmt::format(
        "size = [40, 9]\nplayer = 'hero'\nkinds.hero = {{ circle = 0.4, mass = 2, move = {{ type = "
        "'top-down'{} }} }}",
        key));
    const Body hero = game.join({5, 5});
    game.run(1);
    hero.apply_impulse({24, 0});
    game.run(1);
    EXPECT_EQ(hero.velocity(), (Vec2{12, 0}));
    float last = 12;
    game.run(ticks - 1, [&] {
      EXPECT_GT(hero.velocity().x, 0);
      EXPECT_LT(hero.velocity().x, std::exchange(last, hero.velocity().x));
    });
    game.run(1);
    EXPECT_EQ(hero.velocity(), Vec2{});
    EXPECT_NEAR(hero.position().x, 5 + 12.0 * (ticks + 1) / 2 / 60, 0.02);
  }
}

TEST(Knockback, ThePlayerStillSteersAndAWallStillStopsIt) {
  MatchFixture game(
      "player = 'hero'\ntiles.wall = {}\nkinds.hero = { circle = 0.4, move = { type = 'top-down' } }",
      Rows(9, "......#..."));
  const Body hero = game.join({4, 2});
  game.input(hero, {.move = {0, 1}});
  hero.apply_impulse({100, 0});
  game.run(30, [&] { EXPECT_LT(hero.position().x, 5.62); });
  EXPECT_NEAR(hero.position().x, 5.6, 0.03);
  EXPECT_NEAR(hero.position().y, 5, 0.15);
}

std::string car_game(const std::string& keys) {
  return fmt::format(R"(player = "car"
    tiles.wall = {{}}
    kinds.car = {{ box = [1, 1], move = {{ type = "top-down", speed = 12, acceleration = 60, drag = 5 }}{} }}
    kinds.walker = {{ box = [1, 1], move = {{ type = "top-down" }} }})",
                     keys);
}

TEST(Shoves, OnlyAKindThatShovesMovesAnotherPlayer) {
  for (const bool shoves : {false, true}) {
    MatchFixture game(car_game(shoves ? ", shoves = true" : ""), Rows(3, std::string(40, '.')));
    const Body rammer = game.join({2, 1.5});
    const Body parked = game.join({8, 1.5});
    game.input(rammer, {.move = {1, 0}});
    game.run(90);
    EXPECT_EQ(parked.position().x > 12, shoves);
    EXPECT_EQ(parked.position().x == 8, !shoves);
  }
}

TEST(Shoves, ABodyThatDoesNotShoveIsPushedButCannotPushBack) {
  MatchFixture game(car_game(", shoves = true"), Rows(3, std::string(40, '.')));
  const Body car = game.join({10, 1.5});
  const Body walker = game.match().spawn({.kind = "walker", .at = {13, 1.5}});
  walker.steer({.move = {-1, 0}});
  game.run(60);
  EXPECT_EQ(car.position(), (Vec2{10, 1.5}));
  game.input(car, {.move = {1, 0}});
  game.run(120);
  EXPECT_GT(walker.position().x, 12.5);
}

TEST(Shoves, NobodyIsPushedThroughAWall) {
  for (const char* mass : {"1", "1000"}) {
    MatchFixture game(car_game(fmt::format(", shoves = true, mass = {}", mass)),
                      Rows(1, "....................#....."));
    const Body victim = game.match().spawn({.kind = "walker", .at = {19, 0.5}});
    for (int i = 0; i < 6; ++i)
      game.input(game.join({1 + 2.5F * static_cast<float>(i), 0.5}), {.move = {1, 0}});
    game.run(600, [&] {
      for (const Body& body : game.match().bodies()) ASSERT_LT(body.bounds().right(), 20.05) << mass;
    });
    EXPECT_GT(victim.position().x, 19.4);
  }
}

TEST(Shoves, APlayerCanJumpWithAnotherOnItsHead) {
  for (const bool shoves : {false, true}) {
    MatchFixture game(fmt::format(R"(size = [10, 10]
      gravity = [0, 20]
      player = "hero"
      kinds.hero = {{ box = [1, 1], shoves = {}, move = {{ type = "platformer", jump_speed = 12 }} }})",
                                  shoves));
    const Body below = game.join({5, 9.5});
    const Body above = game.join({5, 8.4F});
    game.run(30);
    game.input(below, {.buttons = 1});
    float highest = above.position().y;
    game.run(90, [&] { highest = std::min(highest, above.position().y); });
    EXPECT_EQ(highest < 8, shoves) << highest;
    EXPECT_NEAR(above.position().y, 8.5, 0.1);
  }
}

TEST(Knockback, SettingTheVelocityEndsIt) {
  MatchFixture game(R"(size = [20, 5]
    player = "hero"
    kinds.hero = { circle = 0.4, move = { type = "top-down" } })");
  const Body hero = game.join({2, 2});
  hero.apply_impulse({8, 0});
  game.run(2);
  hero.teleport({10, 2});
  hero.set_velocity({});
  game.run(30);
  EXPECT_EQ(hero.position(), (Vec2{10, 2}));
}

TEST(Shoves, ASolidPartBlocksAnotherPlayerAndDoesNotPushIt) {
  for (const Vec2 other_faces : {Vec2{0, 1}, Vec2{-1, 0}}) {
    MatchFixture game(R"(size = [20, 5]
      player = "hero"
      [kinds.hero]
      circle = 0.4
      move = { type = "top-down", face = "aim" }
      parts = [{ name = "shield", box = [0.1, 0.8], at = [0.6, 0], contacts = ["hero", "shield"] }])");
    const Body walker = game.join({3, 2.5});
    const Body other = game.join({6, 2.5});
    game.input(walker, {.move = {1, 0}, .aim = {1, 0}});
    game.input(other, {.aim = other_faces});
    game.run(120);
    EXPECT_EQ(other.position(), (Vec2{6, 2.5}));
    EXPECT_NEAR(walker.position().x, other_faces.x < 0 ? 4.7 : 4.95, 0.03);
    ASSERT_FALSE(game.begins().empty());
    EXPECT_GT(game.begins().front().impulse, 0);
  }
}

}  // namespace
}  // namespace tilewire::test
