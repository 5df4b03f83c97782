// Top-down movement, and how driven bodies treat each other.
#include <fmt/core.h>

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

MatchFixture field(const std::string& move, const std::string& shape = "box = [0.9, 0.9]",
                   const Rows& rows = Rows(30, std::string(30, '.'))) {
  return MatchFixture(fmt::format(R"(player = "hero"
    teams = ["red", "blue"]
    tiles.wall = {{}}
    kinds.crate = {{ box = [1, 1] }}
    kinds.hero = {{ {}, move = {{ type = "top-down", {} }} }})",
                                  shape, move),
                      rows);
}

TEST(TopDown, ItIsNoFasterOnADiagonalAndStopsAtOnce) {
  MatchFixture fixture = field("speed = 6");
  const Body hero = fixture.join({5, 5});
  fixture.input(hero, {.move = {1, 1}});
  fixture.run(60);
  EXPECT_NEAR(length(hero.position() - Vec2{5, 5}), 6, 0.01);
  EXPECT_EQ(hero.angle(), 45);
  fixture.input(hero, {.move = {0.5, 0}});
  fixture.run(1);
  EXPECT_EQ(hero.velocity(), (Vec2{3, 0}));
  fixture.input(hero, {});
  fixture.run(1);
  EXPECT_EQ(hero.velocity(), Vec2{});
}

TEST(TopDown, ABoxThatSlidesAlongAWallEntersADoorOfItsOwnWidth) {
  // The doors lead from the middle room to all four sides.
  const Rows rows{"...........", ".####.####.", ".#.......#.", ".#.......#.", ".#.......#.", "...........",
                  ".#.......#.", ".#.......#.", ".#.......#.", ".####.####.", "..........."};
  const Vec2 middle{5.5, 5.5};
  for (const char* move : {"speed = 6, directions = 4", "speed = 6, directions = 8", "speed = 6",
                           "speed = 17", "speed = 6, acceleration = 40"}) {
    MatchFixture fixture = field(move, "box = [1, 1]", rows);
    const Body hero = fixture.join(middle);
    for (const Vec2 door : {Vec2{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
      for (int start = 0; start < 20; ++start) {
        const Vec2 along = Vec2{door.y, door.x} * (start % 2 == 0 ? 1 : -1);
        hero.teleport(middle + door * 3 - along * (2 + 0.0137F * static_cast<float>(start)));
        hero.set_velocity({});
        float furthest = 0;
        fixture.input(hero, {.move = door + along});
        fixture.run(80, [&] { furthest = std::max(furthest, dot(hero.position() - middle, door)); });
        ASSERT_GT(furthest, 4.9) << move << ", door " << door << ", start " << start;
      }
    }
  }
}

TEST(TopDown, ItEntersADoorInTheSideOfACorridorOfItsOwnWidth) {
  const Rows rows{"####.####", "####.####", "#.......#", "####.####", "####.####"};
  Rows turned(rows.front().size());
  for (const std::string& row : rows) {
    for (std::size_t x = 0; x < row.size(); ++x) turned[x] += row[x];
  }
  for (const char* move :
       {"speed = 6, directions = 4", "speed = 6, directions = 8", "speed = 6", "speed = 11"}) {
    for (const bool upright : {false, true}) {
      const auto place = [&](float along, float across) {
        return upright ? Vec2{across, along} : Vec2{along, across};
      };
      MatchFixture fixture = field(move, "box = [1, 1]", upright ? turned : rows);
      const Body hero = fixture.join(place(2, 2.5));
      for (int start = 0; start < 48; ++start) {
        const float heading = start % 2 == 0 ? 1 : -1;
        const float side = start % 4 < 2 ? 1 : -1;
        hero.teleport(place(4.5F - heading * (2.5F - 0.0032F * static_cast<float>(start)), 2.5));
        hero.set_velocity({});
        fixture.input(hero, {.move = place(heading, side)});
        fixture.run(80);
        ASSERT_TRUE(near(hero.position(), place(4.5, 2.5F + 2 * side), 0.03)) << move << ", start " << start;
      }
    }
  }
}

TEST(TopDown, ItEntersADoorBetweenStaticBodiesAndSlidesPastOneThatIsTooNarrow) {
  for (const auto& [door, enters] : {std::pair{1.0F, true}, {0.9F, false}}) {
    MatchFixture fixture(fmt::format(R"(size = [20, 6]
      player = "hero"
      kinds.hero = {{ box = [1, 1], move = {{ type = "top-down" }} }}
      kinds.wall = {{ box = [6, 1], body = "static" }}
      bodies = [{{ kind = "wall", at = [3.3, 2.5] }}, {{ kind = "wall", at = [{}, 2.5] }}])",
                                     9.3F + door));
    const Body hero = fixture.join({4, 1.5});
    fixture.input(hero, {{1, 1}});
    fixture.run(90);
    EXPECT_EQ(hero.position().y > 3, enters);
    EXPECT_EQ(hero.position().x > 10, !enters);
  }
}

TEST(TopDown, DirectionsSnapAndItFacesWhereItDrives) {
  for (const auto& [directions, move, angle] : {std::tuple{4, Vec2{0.3F, -1}, -90.0F},
                                                {4, {-1, 0.9F}, 180.0F},
                                                {8, {-1, 0.9F}, 135.0F},
                                                {8, {0.2F, 1}, 90.0F}}) {
    MatchFixture fixture = field(fmt::format("speed = 6, directions = {}", directions));
    const Body hero = fixture.join({15, 15});
    fixture.input(hero, {.move = move});
    fixture.run(1);
    EXPECT_TRUE(near(hero.velocity(), direction(angle) * 6, 0.001));
    EXPECT_EQ(hero.angle(), angle);
  }
}

TEST(TopDown, InertiaAndAim) {
  MatchFixture fixture = field("speed = 6, acceleration = 12, drag = 6, face = 'aim'");
  const Body hero = fixture.join({5, 5});
  fixture.input(hero, {.move = {1, 0}, .aim = {0, -3}});
  fixture.run(15);
  EXPECT_NEAR(hero.velocity().x, 3, 0.01);
  EXPECT_EQ(hero.angle(), -90);
  fixture.run(20);
  EXPECT_EQ(hero.velocity().x, 6);
  fixture.input(hero, {});
  fixture.run(30);
  EXPECT_NEAR(hero.velocity().x, 3, 0.01);
  fixture.run(31);
  EXPECT_EQ(hero.velocity(), Vec2{});
}

TEST(TopDown, AFourWayBodyIsEasedIntoALaneOfItsOwnWidth) {
  const Rows rows{"........", "........", "........", "###..###",
                  "###..###", "###..###", "........", "........"};
  for (int miss = -12; miss <= 12; ++miss) {
    MatchFixture fixture = field("speed = 6, directions = 4", "box = [2, 2]", rows);
    const Body tank = fixture.join({4 + static_cast<float>(miss) * 0.043F, 1.2F});
    fixture.input(tank, {.move = {0, 1}});
    fixture.run(90, [&] { ASSERT_LE(length(tank.velocity()), 6.001); });
    EXPECT_TRUE(near(tank.position(), {4, 7}, 0.03)) << miss;
  }
  MatchFixture fixture = field("speed = 6, directions = 4", "box = [2, 2]", rows);
  const Body tank = fixture.join({5, 1.2F});
  fixture.input(tank, {.move = {0, 1}});
  fixture.run(90);
  EXPECT_TRUE(near(tank.position(), {5, 2}, 0.02));
}

TEST(Spacing, AlliesPassThroughEachOther) {
  MatchFixture fixture = field("speed = 6");
  const Body hero = fixture.join({5, 5}, "red");
  fixture.join({7, 5}, "red");
  fixture.input(hero, {.move = {1, 0}});
  fixture.run(60);
  EXPECT_NEAR(hero.position().x, 11, 0.01);
}

TEST(Spacing, APlayerStopsAtAStandingEnemyWhoDoesNotMoveThoughACrateWould) {
  for (const char* shape : {"box = [0.9, 0.9]", "circle = 0.45"}) {
    MatchFixture fixture = field("speed = 6", shape);
    const Body hero = fixture.join({5, 5}, "red");
    const Body enemy = fixture.join({8, 5}, "blue");
    const Body pusher = fixture.join({5, 15}, "red");
    const Body crate = fixture.match().spawn({.kind = "crate", .at = {8, 15}});
    fixture.input(hero, {.move = {1, 0}});
    fixture.input(pusher, {.move = {1, 0}});
    fixture.run(120);
    EXPECT_EQ(enemy.position(), (Vec2{8, 5}));
    EXPECT_NEAR(hero.position().x, 7.11, 0.02);
    EXPECT_GT(crate.position().x, 12);
  }
}

TEST(Spacing, APlayerWhoOnlyJustClearsAnEnemyIsNotSlowed) {
  MatchFixture fixture = field("speed = 6");
  const Body hero = fixture.join({5, 5}, "red");
  fixture.join({8, 5.9F}, "blue");
  fixture.input(hero, {.move = {1, 0}});
  fixture.run(60, [&] { ASSERT_EQ(hero.velocity(), (Vec2{6, 0})); });
}

TEST(Spacing, EightEnemiesDoNotPressAPlayerThroughAWall) {
  Rows rows(12, "#...........");
  rows.front() = std::string(12, '#');
  for (const char* shape : {"box = [0.9, 0.9]", "circle = 0.45"}) {
    MatchFixture fixture = field("speed = 12", shape, rows);
    const Body victim = fixture.join({1.47F, 1.47F}, "red");
    std::vector<Body> crowd;
    for (int i = 0; i < 8; ++i)
      crowd.push_back(fixture.join(Vec2{2, 2} + direction(static_cast<float>(i) * 12.5F) * 8, "blue"));
    fixture.run(600, [&] {
      for (const Body& enemy : crowd) fixture.input(enemy, {.move = unit(Vec2{1, 1} - enemy.position())});
      ASSERT_TRUE(near(victim.position(), {1.47F, 1.47F}, 0.03));
    });
    EXPECT_LT(length(crowd[3].position() - victim.position()), 1.5);
  }
}

TEST(Spacing, FormerAlliesArePushedApartAndNeitherIntoAWall) {
  const Rows across{"############", "............", "............", "############"};
  const Rows along(12, "#..#");
  for (const auto& [rows, at] : {std::pair{across, Vec2{6, 2}}, {along, {2, 6}}, {across, {0.95F, 2}}}) {
    for (const Vec2 offset : {Vec2{}, Vec2{0.05F, 0}, Vec2{0, 0.05F}, Vec2{0.03F, -0.04F}}) {
      MatchFixture fixture = field("speed = 6", "box = [1.8, 1.8]", rows);
      const Body a = fixture.join(at, "red");
      const Body b = fixture.join(at + offset, "red");
      fixture.run(5);
      b.player().value().set_team(fixture.match().level().team("blue"));
      fixture.run(90, [&] {
        for (const Body& body : {a, b})
          ASSERT_FALSE(fixture.match().level().blocked(sim::grown(body.bounds(), -0.03F), "hero"));
      });
      EXPECT_GT(length(a.position() - b.position()), 1.75) << at << offset;
    }
  }
}

}  // namespace
}  // namespace tilewire::test
