// Bodies, shots, edges and vetoes in the shared step.
#include <fmt/core.h>

#include "support/table.hpp"

namespace tilewire::test {
namespace {

Table tanks(const Rows& rows = Rows(10, std::string(30, '.'))) {
  return Table(std::string(tank_game) + tank_tiles, rows);
}

TEST(World, AShellPassesAnAllyAndThenHitsAnEnemyOnce) {
  Table table = tanks();
  const Body shooter = table.join({2, 5}, "red");
  const Body ally = table.join({6, 5}, "red");
  const Body enemy = table.join({12, 5}, "blue");
  table.join({15, 5}, "blue");
  table.input(shooter, {.buttons = 1});
  table.run(1);
  EXPECT_EQ(table.match().bodies("shell").at(0).team(), shooter.team());
  EXPECT_EQ(table.match().bodies("shell").at(0).owner(), shooter.player());
  table.input(shooter, {});
  table.run(60);
  ASSERT_EQ(table.log.size(), 2U);
  EXPECT_EQ(table.log[0].a.id(), enemy.id());
  EXPECT_EQ(table.removals.at(0).second, Removal::touched);
  EXPECT_EQ(ally.position(), (Vec2{6, 5}));
}

TEST(World, ATankWithItsNoseAgainstAWallHitsThatWallAndNothingBehind) {
  Table table = tanks({"....#%....", "....#%....", "....#%...."});
  const Body tank = table.join({2, 1.5}, "red");
  table.join({7, 1.5}, "blue");
  table.input(tank, {.move = {1, 0}});
  table.run(30);
  table.input(tank, {.move = {1, 0}, .buttons = 1});
  table.run(25);
  ASSERT_EQ(table.begins().size(), 1U);
  EXPECT_EQ(table.begins()[0].b.kind(), "wall");
  EXPECT_EQ(table.begins()[0].b.cells(), (std::vector<Cell>{{4, 1}}));
}

TEST(World, ARiverStopsTanksAndNotShells) {
  Table table = tanks({"....~~...%", "....~~...%", "....~~...%"});
  const Body tank = table.join({2, 1.5}, "red");
  table.input(tank, {.move = {1, 0}, .buttons = 1});
  table.run(29);
  EXPECT_NEAR(tank.position().x, 3.1, 0.02);
  EXPECT_EQ(table.begins().at(0).b.kind(), "steel");
}

TEST(World, AHeldWeaponFiresOnceEachCooldown) {
  Table table = tanks();
  table.input(table.join({2, 5}, "red"), {.buttons = 1});
  std::vector<std::int64_t> ticks;
  table.run(61, [&] {
    if (table.match().bodies("shell").size() > ticks.size()) ticks.push_back(number(table.match().tick()));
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
      Table table(game);
      if (target.starts_with("kinds")) table.match().spawn({.kind = "target", .at = {15, 3}});
      table.match().spawn({.kind = "shell",
                           .at = {1 + 0.0171F * static_cast<float>(shot), 3},
                           .velocity = direction(static_cast<float>(shot % 11 - 5)) * 100});
      table.run(10);
      ASSERT_EQ(table.begins().size(), 1U) << target << ", shot " << shot;
    }
  }
}

TEST(World, AShellThatATouchRemovesHitsNothingFurtherInThatTick) {
  Table table(R"(size = [20, 4]
    kinds.shell = { circle = 0.05, bullet = true, contacts = ["net"], removed_by = ["net"] }
    kinds.net = { box = [0.1, 4], sensor = true }
    bodies = [{ kind = "net", tag = 1, at = [5.2, 2] }, { kind = "net", tag = 2, at = [5.8, 2] }, { kind = "shell", at = [1, 2], velocity = [100, 0] }])");
  table.hooks.remove = [](Match&, const Body& shell, Removal) { EXPECT_NEAR(shell.position().x, 5.1, 0.02); };
  table.run(10);
  ASSERT_EQ(table.begins().size(), 1U);
  EXPECT_EQ(table.begins()[0].a.tag(), 1);
  EXPECT_EQ(table.removals.size(), 1U);
}

TEST(World, AShotTouchesItsShooterOnlyAfterItsDelayAndEndsWithItsLifetime) {
  for (const auto& [delay, hits] : {std::pair{"", false}, {"hits_owner_after = 0.2,", true}}) {
    Table table(fmt::format(R"(size = [8, 4]
      player = "hero"
      buttons = ["fire"]
      kinds.hero = {{ circle = 0.5, move = {{ type = "top-down" }}, weapons = [{{ button = "fire", spawns = "ball", speed = 10, cooldown = 9 }}] }}
      kinds.ball = {{ {} circle = 0.1, restitution = 1, lifetime = 2, contacts = ["hero"] }})",
                            delay));
    table.input(table.join({2, 2}), {.buttons = 1});
    table.run(120);
    EXPECT_EQ(!table.begins().empty(), hits);
    EXPECT_TRUE(table.removals.empty());
    table.run(1);
    EXPECT_EQ(table.removals.at(0).second, Removal::expired);
  }
}

TEST(World, AStackOfTenCratesStandsAndSleeps) {
  Table table(R"(gravity = [0, 10]
    tiles.wall = {}
    kinds.crate = { box = [1, 1], friction = 0.6 })",
              [] {
                Rows rows(14, ".......");
                rows.back() = "#######";
                return rows;
              }());
  for (int i = 0; i < 10; ++i)
    table.match().spawn({.kind = "crate", .at = {3.5, 12.48F - 1.02F * static_cast<float>(i)}});
  table.run(600);
  for (const Body& crate : table.match().bodies()) {
    EXPECT_NEAR(crate.position().x, 3.5, 0.05);
    EXPECT_FALSE(table.awake(crate));
  }
  EXPECT_NEAR(table.match().bodies().back().position().y, 3.35, 0.1);
}

TEST(World, ADampedBodyComesToRestAndASoftBallSleeps) {
  Table table(R"(size = [40, 10]
    gravity = [0, 10]
    kinds.puck = { circle = 0.5, damping = 0.5, gravity_scale = 0 }
    kinds.ball = { circle = 0.5, restitution = 0.6 }
    bodies = [{ kind = "puck", tag = 1, at = [2, 2], velocity = [10, 0] }, { kind = "ball", tag = 2, at = [38, 2] }])");
  table.run(1200);
  EXPECT_NEAR(table.tagged(1).position().x, 22, 0.2);
  EXPECT_FALSE(table.awake(table.tagged(1)));
  EXPECT_FALSE(table.awake(table.tagged(2)));
}

TEST(World, EachKindOfEdgeDoesAsItSays) {
  Table table(R"(size = [6, 6]
    player = "ball"
    edge = { left = "open", top = "none" }
    kinds.ball = { circle = 0.5, collides = [] })");
  const Body left = table.join({3, 3});
  const Body right = table.join({3, 3});
  const Body up = table.join({3, 3});
  left.set_velocity({-6, 0});
  right.set_velocity({6, 0});
  up.set_velocity({0, -6});
  table.run(34);
  EXPECT_TRUE(left.exists());
  table.run(26);
  EXPECT_EQ(table.removals, (std::vector{std::pair{left.id(), Removal::left_map}}));
  EXPECT_EQ(table.match().players().size(), 3U);
  EXPECT_NEAR(right.position().x, 5.5, 0.02);
  EXPECT_NEAR(up.position().y, -3, 0.02);
}

TEST(World, BodyTypesChangeDuringPlay) {
  Table table(
      "size = [10, 100]\ngravity = [0, 10]\nkinds.rock = { box = [1, 1], body = 'static' }\nbodies = [{ kind "
      "= 'rock', tag = 1, at = [5, 5] }]");
  const Body rock = table.tagged(1);
  rock.set_velocity({1, 1});
  table.run(10);
  EXPECT_EQ(rock.position(), (Vec2{5, 5}));
  rock.set_type(BodyType::dynamic);
  table.run(60);
  EXPECT_NEAR(rock.velocity().y, 10, 0.01);
  rock.set_type(BodyType::kinematic);
  rock.set_velocity({1, 0});
  table.run(60);
  EXPECT_EQ(rock.velocity(), (Vec2{1, 0}));
}

TEST(World, APathIsAFunctionOfTheTick) {
  Table table(R"(size = [20, 20]
    kinds.lift = { box = [1, 1], body = "kinematic" }
    bodies = [{ kind = "lift", tag = 1, path = { points = [[2, 2], [3, 2]], speed = 0.01 } },
              { kind = "lift", tag = 2, at = [10, 10], path = { points = [[0, 0], [3, 0], [3, 4]], speed = 6, repeat = "loop" } }])");
  table.run(60);
  EXPECT_TRUE(near(table.tagged(2).position(), {13, 13}, 0.001));
  table.run(9000 - 60);
  EXPECT_TRUE(near(table.tagged(1).position(), {2.5, 2}, 0.001));
  EXPECT_TRUE(near(table.tagged(2).position(), {10, 10}, 0.001));
}

TEST(World, AKinematicBodyPushesAndThenCrushes) {
  Table table(R"(tiles.wall = {}
    kinds.press = { box = [1, 3], body = "kinematic" }
    kinds.crate = { box = [1, 1] }
    bodies = [{ kind = "press", at = [1, 1.5], velocity = [2, 0] }, { kind = "crate", tag = 1, at = [3, 1.5] }])",
              Rows(3, ".......#.."));
  table.hooks.remove = [](Match&, const Body& crate, Removal) { EXPECT_NEAR(crate.position().x, 6.5, 0.2); };
  table.run(130);
  EXPECT_TRUE(table.removals.empty());
  table.run(30);
  EXPECT_EQ(table.removals.at(0).second, Removal::crushed);
}

TEST(World, AVetoLetsAPairPassUntilTheyPart) {
  Extensions extensions;
  extensions.veto("from-the-left", [](const StepBody& self, const StepBody& other, Vec2 normal) {
    EXPECT_EQ(self.kind(), "gate");
    EXPECT_EQ(other.kind(), "ball");
    return normal.x < -0.5F;
  });
  Table table(R"(size = [12, 4]
    kinds.ball = { circle = 0.4, restitution = 1, contacts = ["gate"] }
    kinds.gate = { box = [1, 4], body = "static", veto = "from-the-left" }
    bodies = [{ kind = "ball", tag = 1, at = [2, 2], velocity = [6, 0] }, { kind = "gate", at = [6, 2] }])",
              {}, extensions);
  table.run(170);
  ASSERT_EQ(table.begins().size(), 2U);
  EXPECT_FALSE(table.begins()[0].solid);
  EXPECT_TRUE(table.begins()[1].solid);
  EXPECT_GT(table.tagged(1).position().x, 6.5);
}

TEST(World, TheSameInputGivesTheSameWorld) {
  const auto outcome = [] {
    Table table(shipped_game("sandbox"), 7);
    table.play.join({});
    table.run(2000);
    std::vector<Vec2> places;
    for (const Body& body : table.match().bodies()) places.push_back(body.position());
    return places;
  };
  EXPECT_EQ(outcome(), outcome());
}

}  // namespace
}  // namespace tilewire::test
