// Tiles as seamless outlines, in chunks.
#include <fmt/core.h>

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

std::string mixed_floor() {
  std::string floor;
  for (int i = 0; i < 220; ++i) floor += i % 7 < 3 ? '#' : '%';
  return floor;
}

TEST(Outline, ABoxAndACircleSlideAlongTwoHundredTilesBothWaysWithinOnePercent) {
  for (const char* shape : {"box = [0.9, 0.9]", "circle = 0.45"}) {
    const GamePtr game = game_of(
        fmt::format(
            "gravity = [0, 30]\ntiles.wall = {{}}\ntiles.steel = {{}}\nkinds.puck = {{ {}, friction = 0 }}",
            shape),
        {std::string(220, '.'), std::string(220, '.'), mixed_floor(), mixed_floor()});
    for (const float speed : {3.1F, -7.3F, 20.0F, -41.0F}) {
      for (const bool changed : {false, true}) {
        MatchFixture fixture(game);
        const Body puck = fixture.match().spawn(
            {.kind = "puck", .at = {speed > 0 ? 5.0F : 215.0F, 1.535F}, .velocity = {speed, 0}});
        fixture.run(static_cast<int>(200 * 60 / std::abs(speed)), [&] {
          ASSERT_TRUE(near(puck.velocity(), {speed, 0},
                           0.01 * std::abs(speed) + (number(fixture.match().tick()) < 3 ? 1 : 0)))
              << shape << " at " << puck.position();
          if (!changed || number(fixture.match().tick()) % 20 != 0) return;
          const Cell ahead =
              fixture.match().level().cell_at(puck.position() + Vec2{speed > 0 ? 2.0F : -2.0F, 1});
          ASSERT_TRUE(fixture.match().set_tile(
              {ahead, fixture.match().level().has(ahead, "wall") ? "steel" : "wall"}));
        });
      }
    }
  }
}

TEST(Outline, ABoxSlidesOverTheSeamsBetweenStaticBodiesAndOneWayTiles) {
  MatchFixture fixture(
      R"(gravity = [0, 30]
    tiles.wall = {}
    tiles.ledge = { one_way = true }
    kinds.slab = { box = [1, 1], body = "static" }
    kinds.puck = { box = [0.9, 0.9], friction = 0, fixed_rotation = true })",
      {"....................", "....................", "##==##==##..........", "...................."});
  for (int x = 10; x < 20; ++x)
    fixture.match().spawn({.kind = "slab", .at = {static_cast<float>(x) + 0.5F, 2.5}});
  const Body puck = fixture.match().spawn({.kind = "puck", .at = {1, 1.535F}, .velocity = {0.7F, 0}});
  fixture.run(1500);
  EXPECT_TRUE(near(puck.velocity(), {0.7F, 0}, 0.007));
}

TEST(Outline, AFastBoxAimedAtACornerDoesNotEnterIt) {
  const GamePtr game = game_of("tiles.wall = {}\nkinds.box = { box = [1, 1], fixed_rotation = true }",
                               {"......", "......", "......", "...###", "...###", "...###"});
  for (int i = -20; i <= 20; ++i) {
    MatchFixture fixture(game);
    const Body box = fixture.match().spawn(
        {.kind = "box", .at = {1 + static_cast<float>(i) / 1000, 1}, .velocity = {70, 70}});
    fixture.run(5, [&] { ASSERT_LT(std::min(box.position().x, box.position().y), 2.52) << i; });
  }
}

TEST(Outline, AnEdgeBetweenTwoClassesStopsABodyThatPassesOneOfThem) {
  MatchFixture fixture(R"(tiles.wall = {}
    tiles.river = { collides = ["wall"] }
    kinds.ball = { circle = 0.2 }
    bodies = [{ kind = "ball", tag = 1, at = [0.5, 0.5], velocity = [9, 0] }])",
                       {"..~~~##."});
  fixture.run(60);
  EXPECT_NEAR(fixture.tagged(1).position().x, 4.8, 0.02);
}

TEST(Outline, OnlyChunksNearAMovingBodyAreLoadedAndQueriesSeeTheRest) {
  MatchFixture fixture("tiles.wall = {}\nkinds.ball = { circle = 0.2 }", {std::string(999, '.') + "#"});
  const Body ball = fixture.match().spawn({.kind = "ball", .at = {8, 0.5}});
  EXPECT_LE(fixture.physics().loaded_chunks, 2U);
  EXPECT_EQ(fixture.match().cast_ray({8, 0.5}, {2000, 0.5}, {.as = ball.id()}).value().point,
            (Vec2{999, 0.5}));
  ball.set_velocity({100, 0});
  fixture.run(2500);
  EXPECT_NEAR(ball.position().x, 998.8, 0.02);
  EXPECT_LE(fixture.physics().loaded_chunks, 4U);
}

TEST(Outline, NoTileComesBackUnderABody) {
  MatchFixture fixture("tiles.wall = {}\ntiles.grass = { sensor = true }\nkinds.ball = { circle = 0.2 }",
                       {"#..."});
  const Body ball = fixture.match().spawn({.kind = "ball", .at = {1.5, 0.5}});
  EXPECT_FALSE(fixture.match().set_tile({{1, 0}, "wall"}));
  EXPECT_TRUE(fixture.match().set_tile({{1, 0}, "grass"}));
  EXPECT_TRUE(fixture.match().set_tile({{2, 0}, "wall"}));
  ball.set_velocity({5, 0});
  fixture.run(30);
  EXPECT_NEAR(ball.position().x, 1.8, 0.02);
}

TEST(Outline, NothingEscapesARandomMazeOfSlopesAndWalls) {
  sim::Random random(3);
  Rows rows(40, std::string(40, '.'));
  for (std::string& row : rows) {
    for (char& cell : row) cell = random.chance(0.25) ? "##%/\\"[random.index(5)] : '.';
  }
  MatchFixture fixture(R"(tiles.wall = {}
    tiles.steel = {}
    player = ["ball", "box"]
    kinds.ball = { circle = 0.3, restitution = 1, collides = ["wall", "steel"] }
    kinds.box = { box = [0.6, 0.6], restitution = 1, fixed_rotation = true, collides = ["wall", "steel"] })",
                       rows);
  for (std::uint32_t i = 0; i < 60; ++i) fixture.state.join({.kind = i % 2});
  fixture.run(600, [&] {
    for (const Body& body : fixture.match().bodies()) {
      if (random.chance(0.05))
        body.set_velocity(direction(static_cast<float>(random.index(16)) * 22.5F) *
                          static_cast<float>(random.between(1, 60)));
      ASSERT_FALSE(fixture.match().level().blocked(Rect::around(body.position(), {0.3F, 0.3F}), "ball"))
          << body.kind() << body.position();
    }
  });
}

}  // namespace
}  // namespace tilewire::test
