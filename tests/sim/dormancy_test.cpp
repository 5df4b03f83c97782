// In a large world, idle bodies are kept out of Box2D and out of the step. A game must not notice.
#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

constexpr const char* idle_kinds = R"(
  kinds.hero = { circle = 0.4, move = { type = "top-down", speed = 6 }, contacts = ["coin"] }
  kinds.coin = { circle = 0.2, sensor = true, body = "static", removed_by = ["hero"] }
  kinds.spark = { circle = 0.2, sensor = true, body = "static", lifetime = 3 }
  kinds.crate = { box = [1, 1], damping = 2 }
  kinds.shelf = { box = [4, 0.2], body = "static" }
  kinds.pane = { box = [0.1, 4], body = "static" }
  kinds.ball = { circle = 0.1, gravity_scale = 0 }
  kinds.shell = { circle = 0.1, bullet = true, gravity_scale = 0 }
  kinds.ram = { box = [1, 1], body = "kinematic" }
)";

/// A world of 200 by 60. With `crowded`, so much turns in a far corner that idle bodies become dormant.
class IdleWorld : public MatchFixture {
 public:
  explicit IdleWorld(bool crowded, const std::string& keys = "")
      : MatchFixture("size = [200, 60]\nplayer = 'hero'\n" + keys + idle_kinds) {
    for (int i = 0; crowded && i < 200; ++i) {
      const Vec2 at{120 + static_cast<float>(i % 20) * 3, 5 + std::floor(static_cast<float>(i) / 20) * 3};
      match().spawn({.kind = "ram", .at = at}).set_spin(90);
    }
  }

  Body add(const std::string& kind, Vec2 at, Vec2 velocity = {}) {
    return match().spawn({.kind = kind, .at = at, .velocity = velocity});
  }
  std::size_t active() const { return state.world().store().active().size(); }
};

TEST(Dormancy, AStepLooksAtNoCoinAndNoSleepingCrate) {
  IdleWorld world(false);
  for (int i = 0; i < 2000; ++i)
    world.add(i % 2 == 0 ? "coin" : "crate",
              {10 + static_cast<float>(i % 80) * 2, 4 + std::floor(static_cast<float>(i) / 80) * 2});
  world.join({2, 2});
  world.run(90);
  EXPECT_EQ(world.physics().dormant_bodies, 2000U);
  EXPECT_EQ(world.active(), 1U);
}

TEST(Dormancy, APlayerCollectsEveryCoinOnTheWay) {
  IdleWorld world(true);
  for (int x = 10; x < 40; ++x) world.add("coin", {static_cast<float>(x), 5});
  const Body hero = world.join({2, 5});
  world.run(60);
  ASSERT_EQ(world.physics().dormant_bodies, 30U);
  world.input(hero, {.move = {1, 0}});
  world.run(7 * ticks_per_second);
  EXPECT_EQ(world.begins().size(), 30U);
  EXPECT_EQ(world.removals.size(), 30U);
  EXPECT_TRUE(world.match().bodies("coin").empty());
}

TEST(Dormancy, AShotThatIgnoresACrateDoesNotWakeItByEndingThere) {
  IdleWorld world(true);
  world.add("crate", {30, 20});
  const Body ball = world.add("ball", {20, 20}, {5, 0});
  ball.set_collides({});
  world.run(2 * ticks_per_second);
  world.match().remove(ball);
  EXPECT_EQ(world.physics().dormant_bodies, 1U);
}

TEST(Dormancy, QueriesFindADormantBodyAndItsLifetimeEndsOnTime) {
  IdleWorld world(true);
  const Body spark = world.add("spark", {20, 20});
  const Body crate = world.add("crate", {30, 20});
  world.run(179);
  ASSERT_EQ(world.physics().dormant_bodies, 2U);
  EXPECT_EQ(world.match().overlapping({20, 20}, 1, {.only = Categories{"spark"}}), std::vector{spark});
  EXPECT_EQ(world.match().cast_ray({25, 20}, {40, 20}).value().party.id(), crate.id());
  EXPECT_TRUE(spark.exists());
  world.run(1);
  EXPECT_EQ(world.removals, (std::vector{std::pair{spark.id(), Removal::expired}}));
}

/// Sets up some bodies, lets them come to rest, disturbs them, and returns where they end up.
using Scenario = std::function<std::function<void()>(IdleWorld&)>;

std::vector<Vec2> outcome(bool crowded, const std::string& keys, const Scenario& set_up) {
  IdleWorld world(crowded, keys);
  const std::size_t fillers = world.match().bodies().size();
  const std::function<void()> disturb = set_up(world);
  world.run(4 * ticks_per_second);
  EXPECT_EQ(world.physics().dormant_bodies, crowded ? world.match().bodies().size() - fillers : 0);
  disturb();
  world.run(4 * ticks_per_second);
  std::vector<Vec2> places;
  for (const Body& body : world.match().bodies()) places.push_back(body.position());
  places.erase(places.begin(), places.begin() + static_cast<std::ptrdiff_t>(fillers));
  return places;
}

/// Returns the places in the crowded world.
std::vector<Vec2> expect_the_same_outcome(const std::string& keys, double tolerance, const Scenario& set_up) {
  const std::vector<Vec2> expected = outcome(false, keys, set_up);
  const std::vector<Vec2> actual = outcome(true, keys, set_up);
  EXPECT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i)
    EXPECT_TRUE(near(actual[i], expected.at(i), tolerance)) << i;
  return actual;
}

TEST(Dormancy, TheFastestBallStopsAtAThinPane) {
  const std::vector<Vec2> places = expect_the_same_outcome("", 0.001, [](IdleWorld& world) {
    world.add("pane", {30, 20});
    return [&] { world.add("ball", {5.3F, 20}, {119, 0}); };
  });
  EXPECT_NEAR(places.back().x, 29.85, 0.02);
}

TEST(Dormancy, AShellAndARamPushARowOfCrates) {
  for (const std::string kind : {"shell", "ram"}) {
    const std::vector<Vec2> places = expect_the_same_outcome("", 0.05, [&](IdleWorld& world) {
      for (int i = 0; i < 8; ++i) world.add("crate", {30 + static_cast<float>(i) * 1.015F, 20});
      return [&] { world.add(kind, {25, 20}, {kind == "shell" ? 60.0F : 2.0F, 0}); };
    });
    EXPECT_GT(places[7].x, 30 + 7 * 1.015 + 0.1) << kind;
  }
}

TEST(Dormancy, AStackFallsWhenItsShelfIsRemovedOrMovedAway) {
  for (const bool removes : {true, false}) {
    const std::vector<Vec2> places =
        expect_the_same_outcome("gravity = [0, 20]", 0.05, [&](IdleWorld& world) {
          for (int i = 0; i < 3; ++i) world.add("crate", {30, 54.38F - static_cast<float>(i) * 1.02F});
          const Body shelf = world.add("shelf", {30, 55});
          return
              [&world, shelf, removes] { removes ? world.match().remove(shelf) : shelf.teleport({50, 55}); };
        });
    EXPECT_NEAR(places[0].y, 59.5, 0.05);
  }
}

TEST(Dormancy, ATallStackStaysUprightWhenItsTopIsTouched) {
  const std::vector<Vec2> places = expect_the_same_outcome("gravity = [0, 20]", 0.05, [](IdleWorld& world) {
    for (int i = 0; i < 10; ++i) world.add("crate", {30, 59.48F - static_cast<float>(i) * 1.015F});
    return [&] { world.add("crate", {30, 49}); };
  });
  EXPECT_TRUE(near(places.back(), {30, 49.4F}, 0.2));
}

TEST(Dormancy, AModeCanChangeADormantBodyInEveryWay) {
  const std::vector<Vec2> places = expect_the_same_outcome("", 0.001, [](IdleWorld& world) {
    std::vector<Body> crates;
    for (int i = 0; i < 5; ++i) crates.push_back(world.add("crate", {10, 5 + static_cast<float>(i) * 8}));
    return [crates] {
      crates[0].apply_impulse({4, 0});
      crates[1].teleport({20, 13});
      crates[2].set_type(BodyType::kinematic);
      crates[2].set_velocity({1, 0});
      crates[3].attach(crates[0], {0, 2});
      crates[4].set_collides({});
    };
  });
  EXPECT_NEAR(places[0].x, 12, 0.1);
  EXPECT_NEAR(places[2].x, 14, 0.1);
}

}  // namespace
}  // namespace tilewire::test
