// A body with nothing in its way moves without Box2D. A game must not notice.
#include "sim/math/random.hpp"
#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

// A round body moves in the same way if it spins, and then it never flies.
constexpr const char* flight_game = R"(
  tiles.wall = { friction = 0 }
  tiles.coin = { sensor = true }
  kinds.ball = { circle = 0.3, friction = 0, restitution = 1, contacts = ["wall", "coin", "zone", "post", "edge"] }
  kinds.dart = { circle = 0.1, body = "kinematic", sensor = true, contacts = ["ball"] }
  kinds.zone = { box = [0.2, 3], sensor = true, body = "static" }
  kinds.post = { circle = 0.5, friction = 0, body = "static" }
  bodies = [{ kind = "zone", at = [12, 8] }, { kind = "post", at = [20, 12] }])";

Rows flight_map() {
  Rows rows(20, std::string(30, '.'));
  rows[4] = "....###........o......##......";
  rows[15] = "..o......#####.........o......";
  return rows;
}

TEST(FreeFlight, ABallTakesTheSameWayToTheBitAndHasTheSameContactsAsInBox2D) {
  sim::Random random(1);
  std::size_t flown = 0;
  std::size_t contacts = 0;
  for (int trial = 0; trial < 20; ++trial) {
    const Vec2 velocity =
        direction(static_cast<float>(random.between(0, 360))) * static_cast<float>(random.between(2, 50));
    MatchFixture flying(flight_game, flight_map());
    MatchFixture solved(flight_game, flight_map());
    const Body ball = flying.match().spawn({.kind = "ball", .at = {6, 9}, .velocity = velocity});
    const Body twin = solved.match().spawn({.kind = "ball", .at = {6, 9}, .velocity = velocity});
    twin.set_spin(20);
    for (int tick = 0; tick < 200; ++tick) {
      flying.run(1);
      solved.run(1);
      ASSERT_EQ(ball.position(), twin.position()) << trial << " " << tick;
      ASSERT_EQ(flying.log.size(), solved.log.size()) << trial << " " << tick;
      ASSERT_EQ(solved.physics().flying_bodies, 0U);
      flown += flying.physics().flying_bodies;
    }
    contacts += flying.begins().size();
  }
  EXPECT_GT(flown, 2000U);
  EXPECT_GT(contacts, 100U);
}

TEST(FreeFlight, TwoFlyingBallsBounceOffEachOther) {
  MatchFixture fixture(flight_game, flight_map());
  const Body left = fixture.match().spawn({.kind = "ball", .at = {2, 11}, .velocity = {6, 0}});
  const Body right = fixture.match().spawn({.kind = "ball", .at = {10, 11}, .velocity = {-6, 0}});
  fixture.run(20);
  ASSERT_EQ(fixture.physics().flying_bodies, 2U);
  fixture.run(30);
  EXPECT_TRUE(near(left.velocity(), {-6, 0}, 0.01));
  EXPECT_TRUE(near(right.velocity(), {6, 0}, 0.01));
}

TEST(FreeFlight, AFastDartIsReportedAtEveryPhaseOfItsPassThroughABall) {
  for (int phase = 0; phase < 10; ++phase) {
    MatchFixture fixture(R"(size = [40, 9]
      kinds.ball = { circle = 0.1 }
      kinds.dart = { circle = 0.05, body = "kinematic", sensor = true, contacts = ["ball"] })");
    fixture.match().spawn({.kind = "ball", .at = {20, 4}, .velocity = {-3, 0}});
    fixture.match().spawn(
        {.kind = "dart", .at = {2 + static_cast<float>(phase) / 10, 4}, .velocity = {55, 0}});
    fixture.run(5);
    ASSERT_EQ(fixture.physics().flying_bodies, 2U);
    fixture.run(25);
    EXPECT_EQ(fixture.begins().size(), 1U) << phase;
  }
}

TEST(FreeFlight, QueriesFindAFlyingBodyAlsoAfterItHasBeenTeleported) {
  MatchFixture fixture(flight_game, flight_map());
  const Body ball = fixture.match().spawn({.kind = "ball", .at = {2, 11}, .velocity = {6, 0}});
  fixture.run(10);
  ASSERT_EQ(fixture.physics().flying_bodies, 1U);
  EXPECT_EQ(fixture.match().overlapping({3, 11}, 0.1F), std::vector{ball});
  ball.teleport({25, 8});
  EXPECT_TRUE(fixture.match().overlapping({3, 11}, 0.1F).empty());
  EXPECT_EQ(fixture.match().overlapping({25, 8}, 0.1F), std::vector{ball});
}

TEST(FreeFlight, ABodyThatIsStoppedInFlightFallsAsleep) {
  MatchFixture fixture(flight_game, flight_map());
  const Body ball = fixture.match().spawn({.kind = "ball", .at = {2, 11}, .velocity = {6, 0}});
  fixture.run(10);
  ball.set_velocity({});
  fixture.run(60);
  EXPECT_TRUE(near(ball.position(), {3, 11}, 0.01));
  EXPECT_EQ(fixture.physics().awake_bodies, 0U);
}

}  // namespace
}  // namespace tilewire::test
