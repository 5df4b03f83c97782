// A fast body reports what it passes between two ticks, whatever the types of the two.
#include <fmt/core.h>

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

/// `dart` and `target` are more keys for those kinds.
std::string darts_game(const std::string& dart, const std::string& target = "body = 'static'") {
  return fmt::format(R"(size = [70, 70]
    kinds.dart = {{ circle = 0.1, sensor = true, {} }}
    kinds.target = {{ box = [0.5, 0.5], contacts = ["dart"], {} }}
    kinds.hand = {{ circle = 0.1, sensor = true, body = "kinematic" }})",
                     dart, target);
}

/// The tags of the targets that have had a begin, in order.
std::vector<std::int64_t> targets_hit(const MatchFixture& fixture) {
  std::vector<std::int64_t> tags;
  for (const Logged& begin : fixture.begins())
    tags.push_back(begin.between("target", "dart")->first.tag().value());
  return tags;
}

constexpr Vec2 dart_start{35, 35};

void place_ten_targets(Match& match, Vec2 heading) {
  for (int i = 0; i < 10; ++i)
    match.spawn(
        {.kind = "target", .at = dart_start + heading * (4 + 2.37F * static_cast<float>(i)), .tag = i});
}

TEST(Sweeps, AFastSensorReportsAllTenTargetsForAnyTwoBodyTypes) {
  for (const char* dart : {"body = 'kinematic', bullet = true", "body = 'kinematic'", "body = 'dynamic'",
                           "body = 'dynamic', bullet = true"}) {
    for (const char* target : {"body = 'static'", "body = 'kinematic'", "body = 'dynamic'"}) {
      const GamePtr game = game_of(darts_game(dart, target));
      for (const auto& [degrees, speed] : {std::pair{0.0F, 110.0F}, {180, 119}, {-90, 75}, {33, 97}}) {
        SCOPED_TRACE(fmt::format("{} at {}, {} degrees", dart, target, degrees));
        MatchFixture fixture(game);
        place_ten_targets(fixture.match(), direction(degrees));
        fixture.match().spawn({.kind = "dart", .at = dart_start, .velocity = direction(degrees) * speed});
        fixture.run(static_cast<int>(30 * ticks_per_second / speed));
        EXPECT_EQ(targets_hit(fixture), (std::vector<std::int64_t>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}));
        EXPECT_EQ(fixture.ends().size(), 10U);
      }
    }
  }
}

TEST(Sweeps, ABodyThatIsCarriedFastReportsAllTenAndNothingOnTheWayOfATeleport) {
  MatchFixture fixture(darts_game("body = 'dynamic'"));
  place_ten_targets(fixture.match(), {1, 0});
  const Body hand =
      fixture.match().spawn({.kind = "hand", .at = dart_start + Vec2{0, 2}, .velocity = {110, 0}});
  fixture.match().spawn({.kind = "dart"}).attach(hand, {0, -2});
  fixture.run(16);
  EXPECT_EQ(fixture.begins().size(), 10U);
  hand.teleport(dart_start + Vec2{0, 2});
  fixture.run(1);
  EXPECT_EQ(fixture.begins().size(), 10U);
}

TEST(Sweeps, TwoFastBodiesReportOnlyIfTheyAreAtTheCrossingAtTheSameMoment) {
  for (const auto& [start, begins] : {std::pair{-1.0F, 1U}, {-1.9F, 0U}}) {
    MatchFixture fixture(darts_game("body = 'kinematic'", "body = 'kinematic'"));
    fixture.match().spawn({.kind = "dart", .at = {9, 10}, .velocity = {120, 0}});
    fixture.match().spawn({.kind = "target", .at = {10, 10 + start}, .velocity = {0, 120}});
    fixture.run(3);
    EXPECT_EQ(fixture.begins().size(), begins);
  }
}

TEST(Sweeps, ABladeThatSpinsFastReportsWhatItPasses) {
  MatchFixture fixture(R"(size = [20, 20]
    kinds.blade = { box = [8, 0.1], body = "kinematic", sensor = true }
    kinds.pin = { circle = 0.1, body = "static", contacts = ["blade"] })");
  fixture.match().spawn({.kind = "pin", .at = Vec2{10, 10} + direction(30) * 3});
  fixture.match().spawn({.kind = "blade", .at = {10, 10}}).set_spin(60 * ticks_per_second);
  fixture.run(6);
  EXPECT_EQ(fixture.begins().size(), 2U);
}

TEST(Sweeps, AFastKinematicBodyReportsEveryTileThatItCrosses) {
  for (const char* tiles : {"sensor = true, per_cell = true", "sensor = true", "friction = 0"}) {
    MatchFixture fixture(fmt::format(R"(tiles.coin = {{ {} }}
      kinds.dart = {{ circle = 0.1, body = "kinematic", contacts = ["coin"] }}
      bodies = [{{ kind = "dart", at = [0.5, 0.5], velocity = [110, 0] }}])",
                                     tiles),
                         {"...o..o..o..o..o..o..o..o......."});
    fixture.run(16);
    std::set<Cell> cells;
    for (const Logged& event : fixture.log) cells.insert(event.b.cells().begin(), event.b.cells().end());
    EXPECT_EQ(cells.size(), 8U) << tiles;
    EXPECT_TRUE(fixture.open.empty());
  }
}

TEST(Sweeps, AFastKinematicShotEndsAtTheFirstWallAndHitsNothingBehindIt) {
  for (const char* type : {"static", "kinematic", "dynamic"}) {
    MatchFixture fixture(fmt::format(R"(tiles.wall = {{}}
      kinds.crate = {{ box = [0.5, 0.5], body = "{}" }}
      kinds.dart = {{ circle = 0.1, body = "kinematic", contacts = ["wall", "crate"], removed_by = ["wall", "crate"] }}
      bodies = [{{ kind = "crate", tag = 1, at = [4.4, 0.5] }}, {{ kind = "dart", at = [0.7, 0.5], velocity = [120, 0] }}])",
                                     type),
                         {"...#......"});
    Vec2 removed_at;
    fixture.hooks.remove = [&](Match&, const Body& body, Removal) { removed_at = body.position(); };
    fixture.run(4);
    ASSERT_EQ(fixture.begins().size(), 1U) << type;
    EXPECT_EQ(fixture.begins()[0].b.kind(), "wall") << type;
    EXPECT_TRUE(near(removed_at, {2.9F, 0.5F}, 0.02)) << type;
    EXPECT_EQ(fixture.tagged(1).velocity(), Vec2{}) << type;
  }
}

}  // namespace
}  // namespace tilewire::test
