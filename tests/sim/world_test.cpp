// Bodies, shots, edges and vetoes in the shared step.
#include <fmt/core.h>

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

MatchFixture tanks(const Rows& rows = Rows(10, std::string(30, '.'))) {
  return MatchFixture(std::string(tank_game) + tank_tiles, rows);
}

TEST(World, AShellPassesAnAllyAndThenHitsAnEnemyOnce) {
  MatchFixture fixture = tanks();
  const Body shooter = fixture.join({2, 5}, "red");
  const Body ally = fixture.join({6, 5}, "red");
  const Body enemy = fixture.join({12, 5}, "blue");
  fixture.join({15, 5}, "blue");
  fixture.input(shooter, {.buttons = 1});
  fixture.run(1);
  EXPECT_EQ(fixture.match().bodies("shell").at(0).team(), shooter.team());
  EXPECT_EQ(fixture.match().bodies("shell").at(0).owner(), shooter.player());
  fixture.input(shooter, {});
  fixture.run(60);
  ASSERT_EQ(fixture.log.size(), 2U);
  EXPECT_EQ(fixture.log[0].a.id(), enemy.id());
  EXPECT_EQ(fixture.removals.at(0).second, Removal::touched);
  EXPECT_EQ(ally.position(), (Vec2{6, 5}));
}

TEST(World, ATankWithItsNoseAgainstAWallHitsThatWallAndNothingBehind) {
  MatchFixture fixture = tanks({"....#%....", "....#%....", "....#%...."});
  const Body tank = fixture.join({2, 1.5}, "red");
  fixture.join({7, 1.5}, "blue");
  fixture.input(tank, {.move = {1, 0}});
  fixture.run(30);
  fixture.input(tank, {.move = {1, 0}, .buttons = 1});
  fixture.run(25);
  ASSERT_EQ(fixture.begins().size(), 1U);
  EXPECT_EQ(fixture.begins()[0].b.kind(), "wall");
  EXPECT_EQ(fixture.begins()[0].b.cells(), (std::vector<Cell>{{4, 1}}));
}

TEST(World, ARiverStopsTanksAndNotShells) {
  MatchFixture fixture = tanks({"....~~...%", "....~~...%", "....~~...%"});
  const Body tank = fixture.join({2, 1.5}, "red");
  fixture.input(tank, {.move = {1, 0}, .buttons = 1});
  fixture.run(29);
  EXPECT_NEAR(tank.position().x, 3.1, 0.02);
  EXPECT_EQ(fixture.begins().at(0).b.kind(), "steel");
}

TEST(World, AHeldWeaponFiresOnceEachCooldown) {
  MatchFixture fixture = tanks();
  fixture.input(fixture.join({2, 5}, "red"), {.buttons = 1});
  std::vector<std::int64_t> ticks;
  fixture.run(61, [&] {
    if (fixture.match().bodies("shell").size() > ticks.size())
      ticks.push_back(number(fixture.match().tick()));
  });
  EXPECT_EQ(ticks, (std::vector<std::int64_t>{1, 31, 61}));
}

TEST(World, AShellAtAHundredTilesASecondNeverMisses) {
  const std::vector<std::string> targets{
      "kinds.target = { box = [0.4, 6], body = 'static' }",
      "kinds.target = { box = [0.4, 6] }",
      "kinds.target = { box = [0.4, 6], sensor = true }",
      "kinds.target = { box = [0.4, 6], collides = [] }",
      "kinds.target = { box = [0.4, 6], body = 'kinematic', collides = [] }",
      "tiles.target = { gids = [1] }",
      "tiles.target = { gids = [1], sensor = true }"};
  for (const std::string& target : targets) {
    const GamePtr game =
        game_of("kinds.shell = { circle = 0.05, bullet = true, contacts = ['target'] }\n" + target,
                Rows(6, "...............#...."));
    for (int shot = 0; shot < 100; ++shot) {
      MatchFixture fixture(game);
      if (target.starts_with("kinds")) fixture.match().spawn({.kind = "target", .at = {15, 3}});
      fixture.match().spawn({.kind = "shell",
                             .at = {1 + 0.0171F * static_cast<float>(shot), 3},
                             .velocity = direction(static_cast<float>(shot % 11 - 5)) * 100});
      fixture.run(10);
      ASSERT_EQ(fixture.begins().size(), 1U) << target << ", shot " << shot;
    }
  }
}

TEST(World, AShellThatATouchRemovesHitsNothingFurtherInThatTick) {
  MatchFixture fixture(R"(size = [20, 4]
    kinds.shell = { circle = 0.05, bullet = true, contacts = ["net"], removed_by = ["net"] }
    kinds.net = { box = [0.1, 4], sensor = true }
    bodies = [{ kind = "net", tag = 1, at = [5.2, 2] }, { kind = "net", tag = 2, at = [5.8, 2] }, { kind = "shell", at = [1, 2], velocity = [100, 0] }])");
  fixture.hooks.remove = [](Match&, const Body& shell, Removal) {
    EXPECT_NEAR(shell.position().x, 5.1, 0.02);
  };
  fixture.run(10);
  ASSERT_EQ(fixture.begins().size(), 1U);
  EXPECT_EQ(fixture.begins()[0].a.tag(), 1);
  EXPECT_EQ(fixture.removals.size(), 1U);
}

TEST(World, AShotTouchesItsShooterOnlyAfterItsDelayAndEndsWithItsLifetime) {
  for (const auto& [delay, hits] : {std::pair{"", false}, {"hits_owner_after = 0.2,", true}}) {
    MatchFixture fixture(fmt::format(R"(size = [8, 4]
      player = "hero"
      buttons = ["fire"]
      kinds.hero = {{ circle = 0.5, move = {{ type = "top-down" }}, weapons = [{{ button = "fire", spawns = "ball", speed = 10, cooldown = 9 }}] }}
      kinds.ball = {{ {} circle = 0.1, restitution = 1, lifetime = 2, contacts = ["hero"] }})",
                                     delay));
    fixture.input(fixture.join({2, 2}), {.buttons = 1});
    fixture.run(120);
    EXPECT_EQ(!fixture.begins().empty(), hits);
    EXPECT_TRUE(fixture.removals.empty());
    fixture.run(1);
    EXPECT_EQ(fixture.removals.at(0).second, Removal::expired);
  }
}

TEST(World, AStackOfTenCratesStandsAndSleeps) {
  MatchFixture fixture(R"(gravity = [0, 10]
    tiles.wall = {}
    kinds.crate = { box = [1, 1], friction = 0.6 })",
                       [] {
                         Rows rows(14, ".......");
                         rows.back() = "#######";
                         return rows;
                       }());
  for (int i = 0; i < 10; ++i)
    fixture.match().spawn({.kind = "crate", .at = {3.5, 12.48F - 1.02F * static_cast<float>(i)}});
  EXPECT_EQ(fixture.physics().awake_bodies, 10U);
  fixture.run(600);
  for (const Body& crate : fixture.match().bodies()) {
    EXPECT_NEAR(crate.position().x, 3.5, 0.05);
  }
  EXPECT_EQ(fixture.physics().awake_bodies, 0U);
  EXPECT_NEAR(fixture.match().bodies().back().position().y, 3.35, 0.1);
}

TEST(World, ADampedBodyComesToRestAndASoftBallSleeps) {
  MatchFixture fixture(R"(size = [40, 10]
    gravity = [0, 10]
    kinds.puck = { circle = 0.5, damping = 0.5, gravity_scale = 0 }
    kinds.ball = { circle = 0.5, restitution = 0.6 }
    bodies = [{ kind = "puck", tag = 1, at = [2, 2], velocity = [10, 0] }, { kind = "ball", tag = 2, at = [38, 2] }])");
  fixture.run(1200);
  EXPECT_NEAR(fixture.tagged(1).position().x, 22, 0.2);
  EXPECT_EQ(fixture.physics().awake_bodies, 0U);
}

TEST(World, EachKindOfEdgeDoesAsItSays) {
  MatchFixture fixture(R"(size = [6, 6]
    player = "ball"
    edge = { left = "open", top = "none" }
    kinds.ball = { circle = 0.5, collides = [] })");
  const Body left = fixture.join({3, 3});
  const Body right = fixture.join({3, 3});
  const Body up = fixture.join({3, 3});
  left.set_velocity({-6, 0});
  right.set_velocity({6, 0});
  up.set_velocity({0, -6});
  fixture.run(34);
  EXPECT_TRUE(left.exists());
  fixture.run(26);
  EXPECT_EQ(fixture.removals, (std::vector{std::pair{left.id(), Removal::left_map}}));
  EXPECT_EQ(fixture.match().players().size(), 3U);
  EXPECT_NEAR(right.position().x, 5.5, 0.02);
  EXPECT_NEAR(up.position().y, -3, 0.02);
}

TEST(World, BodyTypesChangeDuringPlay) {
  MatchFixture fixture(
      "size = [10, 100]\ngravity = [0, 10]\nkinds.rock = { box = [1, 1], body = 'static' }\nbodies = [{ kind "
      "= 'rock', tag = 1, at = [5, 5] }]");
  const Body rock = fixture.tagged(1);
  rock.set_velocity({1, 1});
  fixture.run(10);
  EXPECT_EQ(rock.position(), (Vec2{5, 5}));
  rock.set_type(BodyType::dynamic);
  fixture.run(60);
  EXPECT_NEAR(rock.velocity().y, 10, 0.01);
  rock.set_type(BodyType::kinematic);
  rock.set_velocity({1, 0});
  fixture.run(60);
  EXPECT_EQ(rock.velocity(), (Vec2{1, 0}));
}

TEST(World, APathIsAFunctionOfTheTick) {
  MatchFixture fixture(R"(size = [20, 20]
    kinds.lift = { box = [1, 1], body = "kinematic" }
    bodies = [{ kind = "lift", tag = 1, path = { points = [[2, 2], [3, 2]], speed = 0.01 } },
              { kind = "lift", tag = 2, at = [10, 10], path = { points = [[0, 0], [3, 0], [3, 4]], speed = 6, repeat = "loop" } }])");
  fixture.run(60);
  EXPECT_TRUE(near(fixture.tagged(2).position(), {13, 13}, 0.001));
  fixture.run(9000 - 60);
  EXPECT_TRUE(near(fixture.tagged(1).position(), {2.5, 2}, 0.001));
  EXPECT_TRUE(near(fixture.tagged(2).position(), {10, 10}, 0.001));
}

TEST(World, AKinematicBodyPushesAndThenCrushes) {
  MatchFixture fixture(R"(tiles.wall = {}
    kinds.press = { box = [1, 3], body = "kinematic" }
    kinds.crate = { box = [1, 1] }
    bodies = [{ kind = "press", at = [1, 1.5], velocity = [2, 0] }, { kind = "crate", tag = 1, at = [3, 1.5] }])",
                       Rows(3, ".......#.."));
  fixture.hooks.remove = [](Match&, const Body& crate, Removal) {
    EXPECT_NEAR(crate.position().x, 6.5, 0.2);
  };
  fixture.run(130);
  EXPECT_TRUE(fixture.removals.empty());
  fixture.run(30);
  EXPECT_EQ(fixture.removals.at(0).second, Removal::crushed);
}

TEST(World, AVetoLetsAPairPassUntilTheyPart) {
  Extensions extensions;
  extensions.veto("from-the-left", [](const StepBody& self, const StepBody& other, Vec2 normal) {
    EXPECT_EQ(self.kind(), "gate");
    EXPECT_EQ(other.kind(), "ball");
    return normal.x < -0.5F;
  });
  MatchFixture fixture(R"(size = [12, 4]
    kinds.ball = { circle = 0.4, restitution = 1, contacts = ["gate"] }
    kinds.gate = { box = [1, 4], body = "static", veto = "from-the-left" }
    bodies = [{ kind = "ball", tag = 1, at = [2, 2], velocity = [6, 0] }, { kind = "gate", at = [6, 2] }])",
                       {}, extensions);
  fixture.run(170);
  ASSERT_EQ(fixture.begins().size(), 2U);
  EXPECT_FALSE(fixture.begins()[0].solid);
  EXPECT_TRUE(fixture.begins()[1].solid);
  EXPECT_GT(fixture.tagged(1).position().x, 6.5);
}

TEST(World, TheSameInputGivesTheSameWorld) {
  const auto outcome = [] {
    MatchFixture fixture(shipped_game("sandbox"), 7);
    fixture.state.join({});
    fixture.run(2000);
    std::vector<Vec2> places;
    for (const Body& body : fixture.match().bodies()) places.push_back(body.position());
    return places;
  };
  EXPECT_EQ(outcome(), outcome());
}

}  // namespace
}  // namespace tilewire::test
