// Which bodies a client draws, and where: chains, short lives, and what is left after an exception.
#include <fmt/core.h>

#include "support/rig.hpp"

namespace tilewire::test {
namespace {

GamePtr swords_game(const std::string& sword) {
  return game_of(fmt::format(R"(size = [60, 20]
    player = "hero"
    kinds.hero = {{ circle = 0.4, move = {{ type = "top-down", speed = 8 }} }}
    kinds.sword = {{ circle = 0.2, sensor = true, {} }})",
                             sword));
}

TEST(Drawing, NoLinkOfAChainLagsForItsCarrierOrForASpectator) {
  Rig rig(swords_game("body = 'kinematic'"));
  Remote& remote = rig.join_at({30, 10}, link(100ms));
  Remote& spectator = rig.join(link(100ms), {.spectate = true});
  // The oldest link is the last of the chain.
  std::vector<Body> chain{rig.body_of(remote)};
  for (int i = 0; i < 4; ++i) chain.insert(chain.begin() + 1, rig.match().spawn({.kind = "sword"}));
  for (std::size_t i = 1; i < chain.size(); ++i) chain[i].attach(chain[i - 1], {0, 1.5F});
  rig.run(1s);
  float worst = 0;
  remote.play = spectator.play = [&](Client& client) {
    client.set_input({.move = {number(client.tick()) / 10 % 2 == 0 ? 1.0F : -1.0F, 0}});
    for (std::size_t i = 1; i < chain.size(); ++i) {
      const Vec2 offset = client.body(chain[i].id())->position - client.body(chain[i - 1].id())->position;
      worst = std::max(worst, length(offset - Vec2{0, 1.5F}));
    }
  };
  rig.run(2s);
  EXPECT_LT(worst, 1e-4);
  EXPECT_EQ(remote.client.stats().mispredictions, 0U);
}

TEST(Drawing, AnAttachedBodyWithAShortLifeIsDrawnAtItsShooterForThatLong) {
  for (const net::Time round_trip : {0ms, 100ms, 300ms}) {
    Rig rig(swords_game("lifetime = 0.12"));
    Remote& remote = rig.join_at({5, 10}, link(round_trip));
    remote.client.set_input({.move = {1, 0}});
    rig.run(1s);
    const Body sword = rig.match().spawn({.kind = "sword", .shooter = rig.body_of(remote).id()});
    sword.attach(rig.body_of(remote), {1, 0});
    int frames = 0;
    remote.play = [&](Client& client) {
      const BodyView* view = client.body(sword.id());
      if (view == nullptr) return;
      ++frames;
      EXPECT_EQ(view->position, client.own_body()->position + (Vec2{1, 0}));
    };
    rig.run(1s);
    EXPECT_GE(frames, 4) << round_trip.count();
    EXPECT_LE(frames, 8) << round_trip.count();
    ASSERT_EQ(remote.heard<BodyRemoved>().size(), 1U);
    EXPECT_EQ(remote.heard<BodyRemoved>()[0].why, Removal::expired);
  }
}

TEST(Drawing, WhateverLivesUntilASnapshotIsDrawnAtAnyFrameRate) {
  for (const char* sword : {"lifetime = 0.12, body = 'dynamic'", "lifetime = 0.05, body = 'kinematic'",
                            "lifetime = 0.05, body = 'static'"}) {
    for (const int frames_per_second : {15, 60}) {
      Rig rig(swords_game(sword));
      Remote& remote = rig.join_at({5, 10}, link(100ms), {}, frames_per_second);
      rig.run(1s);
      std::set<BodyId> unseen;
      remote.play = [&](Client& client) {
        for (const BodyView& view : client.bodies()) unseen.erase(view.id);
      };
      for (int i = 0; i < 12; ++i) {
        const BodyId shooter = i % 2 == 0 ? rig.body_of(remote).id() : BodyId::none;
        unseen.insert(rig.match()
                          .spawn({.kind = "sword", .at = {i % 3 == 0 ? 40.0F : 6.0F, 10}, .shooter = shooter})
                          .id());
        rig.run(115ms);
      }
      rig.run(1s);
      EXPECT_EQ(unseen.size(), 0U) << sword << " at " << frames_per_second;
    }
  }
}

/// Stands still, and throws when it is told to.
class Faulty : public Controller {
 public:
  explicit Faulty(const bool& throws) : throws_(&throws) {}
  void drive(DrivenBody& /*body*/) const override {
    if (*throws_) throw std::runtime_error("the controller failed");
  }

 private:
  const bool* throws_;
};

TEST(Drawing, AfterAControllerThrowsInAReplayNoBodyPointsAtAFreedShotAndPlayGoesOn) {
  bool throws = false;
  Extensions extensions;
  extensions.controllers["faulty"] = [&](ControllerSetup&) { return std::make_unique<Faulty>(throws); };
  Rig rig(game_of(R"(size = [60, 20]
    player = "hero"
    buttons = ["fire"]
    kinds.hero = { circle = 0.4, move = { type = "faulty" }, weapons = [{ button = "fire", spawns = "shot", speed = 9, cooldown = 0.1 }] }
    kinds.shot = { circle = 0.1, sensor = true, lifetime = 0.5, values = { damage = 7 } })",
                  {}, extensions));
  Remote& remote = rig.join_at({5, 10}, link(200ms), {.extensions = extensions});
  remote.client.set_input({.buttons = 1});
  rig.run(2s);
  ASSERT_EQ(remote.client.bodies().back().id, BodyId::none);

  // The teleport makes the next snapshot differ from the prediction.
  remote.frozen = true;
  rig.body_of(remote).teleport({6, 10});
  rig.run(150ms);
  throws = true;
  EXPECT_THROW(remote.client.update(), std::runtime_error);
  throws = false;
  EXPECT_TRUE(remote.client.bodies().empty());

  remote.frozen = false;
  rig.run(1s);
  EXPECT_EQ(remote.client.own_body()->position, (Vec2{6, 10}));
  EXPECT_EQ(remote.client.bodies().back().number("damage"), 7);
  Tick last_shot{};
  for (const Event& event : remote.events) {
    if (event.as<WeaponFired>() == nullptr) continue;
    EXPECT_GT(event.tick(), std::exchange(last_shot, event.tick()));
  }
}

}  // namespace
}  // namespace tilewire::test
