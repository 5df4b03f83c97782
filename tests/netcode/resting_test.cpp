// Bodies that stand still are skipped by snapshots and by a client's frames. No change to them may be missed.
#include <fmt/core.h>

#include "support/wiretap.hpp"

namespace tilewire::test {
namespace {

constexpr const char* resting_game = R"(size = [100, 100]
  player = "hero"
  buttons = ["fire"]
  kinds.hero = { circle = 0.3, move = { type = "top-down", speed = 8 }, weapons = [{ button = "fire", spawns = "shot", speed = 20, cooldown = 5 }] }
  kinds.shot = { circle = 0.1, removed_by = ["crate"], contacts = ["crate"], lifetime = 3 }
  kinds.coin = { circle = 0.2, sensor = true, body = "static", removed_by = ["hero"] }
  kinds.post = { box = [1, 1], body = "static" }
  kinds.crate = { box = [0.8, 0.8], damping = 6 }
)";

void change_at_random(Match& match, sim::Random& random) {
  const Vec2 place{static_cast<float>(random.between(20, 80)), static_cast<float>(random.between(20, 80))};
  const std::string kind = random.chance(0.5) ? "coin" : "crate";
  const std::vector<Body> bodies = match.bodies(kind);
  const std::size_t choice = bodies.size() < 250 ? 0 : random.index(7);
  if (choice == 0) {
    match.spawn({.kind = kind, .at = place});
    return;
  }
  const Body& body = bodies[random.index(bodies.size())];
  if (choice == 1) match.remove(body);
  if (choice == 2) body.teleport(place);
  if (choice == 3) body.set("worth", place.x);
  if (choice == 4) body.set_angle(place.x);
  if (choice == 5)
    body.set_type(kind == "crate" && body.type() == BodyType::fixed ? BodyType::dynamic : BodyType::fixed);
  if (choice == 6 && body.type() == BodyType::dynamic) body.apply_impulse(direction(place.x * 6) * 9);
}

void expect_to_see_the_world(Rig& rig, const Remote& remote, float range) {
  const Client& client = remote.client;
  ASSERT_EQ(remote.reason(), "");
  EXPECT_TRUE(std::ranges::is_sorted(client.bodies(), {}, &BodyView::id));
  const Rect own = Rect::around(rig.body_of(remote).position(), {});
  std::size_t seen = 0;
  for (const Body& body : rig.match().bodies()) {
    const BodyView* view = client.body(body.id());
    const float away = sim::distance(own, body.bounds());
    ASSERT_TRUE(view != nullptr ? away < range + 1.01 : away > range) << body.id() << " at " << away;
    if (view == nullptr) continue;
    ++seen;
    EXPECT_TRUE(near(view->position, body.position(), 0.01)) << body.id();
    EXPECT_NEAR(std::remainder(view->angle - body.angle(), 360), 0, 1) << body.id();
    EXPECT_EQ(view->type, body.type());
    EXPECT_EQ(view->number("worth"), body.number("worth"));
  }
  EXPECT_EQ(seen, client.bodies().size());
  EXPECT_GT(seen, 10U);
}

TEST(Resting, AfterRandomChangesOnABadLinkEveryClientSeesTheWorldAsItIs) {
  for (const int range : {0, 15}) {
    Rig rig(game_of((range > 0 ? fmt::format("view_range = {}\n", range) : "") + resting_game));
    sim::Random random(1);
    rig.hooks.spawn = [](Match&, const Body& body) { body.teleport({50, 50}); };
    net::LinkQuality quality = bad_link();
    quality.reordering = 0.1;
    std::vector<Remote*> remotes{&rig.add(quality), &rig.add(quality, {}, 15)};
    const Wiretap basic(*remotes[1]->line, net::SnapshotFormat::basic);
    rig.run(2s);
    for (std::uint64_t round = 0; round < 4; ++round) {
      for (Remote* remote : remotes) remote->wander(round + 10 * number(remote->client.own_player_id()));
      rig.hooks.tick = [&](Match& match) {
        for (int i = 0; i < 4; ++i) change_at_random(match, random);
      };
      rig.run(1s);
      remotes.push_back(&rig.join(quality));
      rig.run(2s);
      rig.hooks.tick = nullptr;
      for (Remote* remote : remotes) {
        remote->play = nullptr;
        remote->client.set_input({});
      }
      rig.run(4s);
      for (const Remote* remote : remotes)
        expect_to_see_the_world(rig, *remote, range > 0 ? static_cast<float>(range) : 1000);
    }
  }
}

class AmongIdleBodies : public testing::Test {
 protected:
  AmongIdleBodies() {
    for (int i = 0; i < 1000; ++i)
      rig.match().spawn(
          {.kind = i % 2 == 0 ? "coin" : "crate",
           .at = {5 + static_cast<float>(i % 40) * 2, 40 + std::floor(static_cast<float>(i) / 40) * 2}});
  }

  Rig rig{game_of(resting_game)};
  Remote& remote = rig.join_at({5, 10}, link(200ms));
};

TEST_F(AmongIdleBodies, APickUpIsPredictedAndAPostStopsThePlayerWithNoCorrection) {
  const Body coin = rig.match().spawn({.kind = "coin", .at = {10, 10}});
  rig.match().spawn({.kind = "post", .at = {15, 10}});
  rig.run(3s);
  const std::uint64_t corrected = remote.client.stats().mispredictions;
  remote.client.set_input({.move = {1, 0}});
  ASSERT_TRUE(rig.run_until([&] { return remote.client.body(coin.id()) == nullptr; }, 2s));
  EXPECT_TRUE(coin.exists());
  rig.run(2s);
  EXPECT_EQ(remote.heard<BodyRemoved>().size(), 1U);
  EXPECT_NEAR(remote.client.own_body()->position.x, 14.2, 0.02);
  EXPECT_EQ(remote.client.stats().mispredictions, corrected);
}

TEST_F(AmongIdleBodies, APredictedPickUpThatTheServerPreventsIsDrawnAgain) {
  const Body coin = rig.match().spawn({.kind = "coin", .at = {10, 10}});
  rig.run(3s);
  remote.client.set_input({.move = {1, 0}});
  ASSERT_TRUE(rig.run_until([&] { return remote.client.body(coin.id()) == nullptr; }, 2s));
  rig.body_of(remote).teleport({5, 20});
  rig.run(1s);
  EXPECT_NE(remote.client.body(coin.id()), nullptr);
}

TEST_F(AmongIdleBodies, AnOwnMineThatWasPredictedToGoOffIsDrawnAgain) {
  const Body mine = rig.match().spawn({.kind = "coin", .at = {20, 10}, .shooter = rig.body_of(remote).id()});
  Remote& runner = rig.join_at({15, 10});
  const Body other = rig.body_of(runner);
  rig.body_of(remote).teleport({19, 12});
  rig.run(2s);
  rig.hooks.tick = [&](Match&) {
    if (other.position().x > 19) other.teleport({5, 20});
  };
  runner.client.set_input({.move = {1, 0}});
  ASSERT_TRUE(rig.run_until([&] { return remote.client.body(mine.id()) == nullptr; }, 2s));
  rig.run(1s);
  ASSERT_TRUE(mine.exists());
  EXPECT_NE(remote.client.body(mine.id()), nullptr);
}

TEST_F(AmongIdleBodies, AnOwnShotEndsAtADistantSleepingCrate) {
  rig.match().spawn({.kind = "crate", .at = {25, 10}});
  rig.run(3s);
  float furthest = 0;
  remote.play = [&](Client& client) {
    for (const BodyView& body : client.bodies())
      furthest = std::max(furthest, body.kind == "shot" ? body.position.x : 0);
  };
  remote.client.set_input({.buttons = 1});
  rig.run(2s);
  EXPECT_NEAR(furthest, 24.5, 0.4);
}

TEST(Resting, ARayIsRewoundToWhereACrateSleptUntilAMomentAgo) {
  MatchFixture fixture(resting_game);
  const Body hero = fixture.join({5, 10});
  const Body crate = fixture.match().spawn({.kind = "crate", .at = {25, 10}});
  fixture.run(90);
  crate.set_velocity({0, 40});
  fixture.run(4);
  fixture.state.roster().input_of(hero.player()->id()).view = {.lag = 8 * net::View::steps_per_tick,
                                                               .basis = 8};
  ASSERT_GT(crate.position().y, 11);
  EXPECT_EQ(fixture.match().cast_ray({5, 10}, {40, 10}, {.as = hero.id()}).value().party.id(), crate.id());
}

}  // namespace
}  // namespace tilewire::test
