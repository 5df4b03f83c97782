// Who collides, and who reports.
#include <fmt/core.h>

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

using TagPairs = std::set<std::pair<std::int64_t, std::int64_t>>;

struct Outcome {
  bool collided = false;
  bool reported = false;

  bool operator==(const Outcome&) const = default;
};

/// Throws the first at the second, which is at rest.
Outcome meet(const std::string& first, const std::string& second) {
  MatchFixture fixture(fmt::format(R"(size = [20, 10]
    teams = ["red", "blue"]
    kinds.cat = {{ circle = 0.5, {} }}
    kinds.mouse = {{ circle = 0.5, {} }}
    bodies = [{{ kind = "cat", tag = 1, at = [5, 5], velocity = [5, 0] }}, {{ kind = "mouse", tag = 2, at = [8, 5] }}])",
                                   first, second));
  fixture.run(90);
  EXPECT_LE(fixture.begins().size(), 1U);
  const bool collided = fixture.tagged(1).velocity().x < 4;
  if (!fixture.begins().empty()) {
    EXPECT_EQ(fixture.begins()[0].solid, collided);
  }
  return {collided, !fixture.begins().empty()};
}

TEST(Filter, AllFourOutcomesOccur) {
  EXPECT_EQ(meet("contacts = ['mouse']", "mass = 1"), (Outcome{true, true}));
  EXPECT_EQ(meet("mass = 1", "mass = 1"), (Outcome{true, false}));
  EXPECT_EQ(meet("contacts = ['mouse'], collides = []", "mass = 1"), (Outcome{false, true}));
  EXPECT_EQ(meet("collides = []", "mass = 1"), (Outcome{false, false}));
}

TEST(Filter, BothMustAgreeToCollide) {
  EXPECT_FALSE(meet("collides = ['cat', 'mouse']", "collides = ['mouse']").collided);
}

TEST(Filter, BothMustAgreeToReport) {
  EXPECT_FALSE(meet("contacts = ['mouse']", "contacts = ['mouse']").reported);
}

TEST(Filter, IntegerMasksOfADynamicAndAStaticBodyCollideAndReport) {
  EXPECT_EQ(meet("category = 0x101, collides = 0x1, contacts = 0x6",
                 "body = 'static', category = 0x3, collides = 0x11, contacts = 0x7"),
            (Outcome{true, true}));
}

TEST(Filter, IntegerMasksHaveSixtyFourBitsAndReportNothingByDefault) {
  EXPECT_EQ(meet("category = 0x4000000000000000", "collides = 0x4000000000000000"), (Outcome{true, false}));
  EXPECT_EQ(meet("category = 0x4000000000000000", "collides = 0xFFFF"), (Outcome{false, false}));
  EXPECT_EQ(meet("contacts = -1", "category = 1"), (Outcome{true, false}));
}

TEST(Filter, GroupsPlayNoPartInReports) {
  EXPECT_EQ(meet("group = -1, contacts = ['mouse']", "group = -1"), (Outcome{false, true}));
}

TEST(Filter, ATeamGroupEqualsNoNumberedGroup) {
  EXPECT_FALSE(meet("group = 'team', team = 'red'", "group = 'team', team = 'red'").collided);
  EXPECT_TRUE(meet("group = 'team', team = 'red'", "group = 'team', team = 'blue'").collided);
  EXPECT_TRUE(meet("group = 'team', team = 'red'", "group = -1, team = 'red'").collided);
  EXPECT_TRUE(meet("group = 'team'", "group = 'team'").collided);
}

TEST(Filter, AllyAndEnemyNarrowAMask) {
  EXPECT_EQ(meet("team = 'red', collides = ['enemy:mouse'], contacts = ['ally:mouse']", "team = 'red'"),
            (Outcome{false, true}));
  EXPECT_EQ(meet("team = 'red', collides = ['enemy:mouse'], contacts = ['ally:mouse']", "team = 'blue'"),
            (Outcome{true, false}));
  EXPECT_EQ(meet("collides = ['enemy:mouse'], contacts = ['ally:mouse']", "mass = 1"),
            (Outcome{true, false}));
}

TagPairs colliding_with_groups(int of_10, int of_20, int of_30) {
  const std::map<int, std::string> masks{
      {10, fmt::format("category = 0x01, collides = 0x03, contacts = 0x04, group = {}", of_10)},
      {20, fmt::format("category = 0x01, collides = 0x03, contacts = 0x04, group = {}", of_20)},
      {30, fmt::format("category = 0x04, collides = 0x06, contacts = 0x01, group = {}", of_30)}};
  TagPairs pairs;
  for (const auto& [a, b] : {std::pair{10, 20}, {10, 30}, {20, 30}}) {
    const Outcome outcome = meet(masks.at(a), masks.at(b));
    EXPECT_EQ(outcome.reported, b == 30);
    if (outcome.collided) pairs.emplace(a, b);
  }
  return pairs;
}

TEST(Filter, GroupsOverrideMasks) {
  EXPECT_EQ(colliding_with_groups(0, 0, 0), (TagPairs{{10, 20}}));
  EXPECT_EQ(colliding_with_groups(1, 1, 1), (TagPairs{{10, 20}, {10, 30}, {20, 30}}));
  EXPECT_EQ(colliding_with_groups(1, 2, 1), (TagPairs{{10, 20}, {10, 30}}));
  EXPECT_EQ(colliding_with_groups(1, 2, 3), (TagPairs{{10, 20}}));
  EXPECT_EQ(colliding_with_groups(-1, -1, -1), TagPairs{});
}

TEST(Filter, TheSandboxKeepsItsEnergyForMinutes) {
  MatchFixture fixture(shipped_game("sandbox"));
  const auto energy = [&] {
    double sum = 0;
    for (const int tag : {10, 20, 30}) {
      const Vec2 velocity = fixture.tagged(tag).velocity();
      sum += fixture.state.world().store().find(fixture.tagged(tag).id())->kind->mass *
             dot(velocity, velocity) / 2;
    }
    return sum;
  };
  const double start = energy();
  fixture.run(60 * 300, [&] { ASSERT_NEAR(energy() / start, 1, 0.02); });
  TagPairs reported;
  for (const Logged& begin : fixture.begins()) {
    EXPECT_FALSE(begin.solid);
    reported.emplace(begin.a.tag().value(), begin.b.tag().value());
  }
  EXPECT_EQ(reported, (TagPairs{{10, 30}, {20, 30}}));
}

TEST(Filter, ASleepingBallFallsOnTheTickAfterItsShelfLetsGo) {
  MatchFixture fixture(R"(size = [10, 10]
    gravity = [0, 10]
    kinds.ball = { circle = 0.5 }
    kinds.shelf = { box = [4, 1], body = "static" }
    bodies = [{ kind = "ball", tag = 1, at = [5, 4] }, { kind = "shelf", tag = 2, at = [5, 5] }])");
  fixture.run(120);
  ASSERT_EQ(fixture.physics().awake_bodies, 0U);
  fixture.tagged(2).set_collides({"shelf"});
  fixture.run(1);
  EXPECT_NEAR(fixture.tagged(1).velocity().y, 10.0 / 60, 0.001);
}

TEST(Filter, AModeSetsIntegerMasksByTheirBitsAndTheEdgeIsStillReported) {
  MatchFixture fixture(R"(size = [10, 10]
    kinds.ball = { circle = 0.5, category = 1, collides = 0, reports_edge = true }
    kinds.gate = { box = [1, 10], body = "static", category = 4, contacts = 1 }
    bodies = [{ kind = "ball", tag = 1, at = [2, 5], velocity = [6, 0] }, { kind = "gate", at = [5, 5] }])");
  fixture.tagged(1).set_contacts(Categories::of_bits(4));
  fixture.run(120);
  ASSERT_EQ(fixture.begins().size(), 2U);
  EXPECT_EQ(fixture.begins()[0].b.kind(), "gate");
  EXPECT_EQ(fixture.begins()[1].b.kind(), "edge");

  MatchFixture named(
      "size = [10, 10]\nkinds.ball = { circle = 0.5 }\nbodies = [{ kind = 'ball', tag = 1, at = [2, 5] }]");
  EXPECT_TRUE(
      contains(error_of([&] { named.tagged(1).set_collides(Categories::of_bits(1)); }), "masks are names"));
}

TEST(Filter, OpeningAFilterBetweenTwoSleepersMakesAContact) {
  MatchFixture fixture(R"(size = [10, 10]
    kinds.ball = { circle = 0.5, collides = [] }
    bodies = [{ kind = "ball", tag = 1, at = [5, 5] }, { kind = "ball", tag = 2, at = [5.5, 5] }])");
  fixture.run(120);
  ASSERT_EQ(fixture.physics().awake_bodies, 0U);
  for (const int tag : {1, 2}) fixture.tagged(tag).set_collides({"ball"});
  fixture.tagged(1).set_contacts({"ball"});
  fixture.run(30);
  EXPECT_EQ(fixture.begins().at(0).tick, 121);
  EXPECT_GT(fixture.tagged(2).position().x - fixture.tagged(1).position().x, 0.98);
}

}  // namespace
}  // namespace tilewire::test
