// What a player sees of their own body and shots, and of what is near.
#include <fmt/core.h>

#include "support/rig.hpp"
#include "support/terrain.hpp"

namespace tilewire::test {
namespace {

GamePtr top_down_game(const std::string& move = "speed = 6") {
  return game_of(fmt::format("player = 'hero'\ntiles.wall = {{}}\nkinds.hero = {{ box = [0.9, 0.9], move = "
                             "{{ type = 'top-down', {} }} }}",
                             move),
                 {"............", "..##....#...", "..#.....#...", "......###...", ".#..........",
                  "....##....#.", "............"});
}

GamePtr platform_game() {
  return game_of(R"(player = "hero"
    gravity = [0, 20]
    tiles.wall = {}
    tiles.ledge = { one_way = true }
    tiles.spring = { spring = [0, -14] }
    kinds.hero = { box = [0.8, 0.9], move = { type = "platformer", jump_speed = 9, coyote_time = 0.1, jump_buffer = 0.1, jump_cut = 0.5 } }
    kinds.lift = { box = [3, 0.5], body = "kinematic", one_way = true }
    bodies = [{ kind = "lift", tag = 1, path = { points = [[4, 3], [20, 4]], speed = 3 } }])",
                 {"........................", "........................", "........................",
                  "........................", "........................", "...===..........===.....",
                  "........./#\\............", "#......./###\\.......^..#", "########################"});
}

double mispredicted_percent(const Remote& remote) {
  const LinkStats stats = remote.client.stats();
  EXPECT_GT(stats.predictions, stats.snapshots * 9 / 10);
  return 100.0 * static_cast<double>(stats.mispredictions) / static_cast<double>(stats.predictions);
}

TEST(Prediction, APlayerMovesOnTheVeryTickOfItsInput) {
  Rig rig(top_down_game());
  Remote& remote = rig.join_at({5, 2}, bad_link());
  rig.run(3s);
  const Tick before = remote.client.tick();
  remote.client.set_input({.move = {1, 0}});
  rig.run_until([&] { return remote.client.tick() > before; }, 1s);
  EXPECT_EQ(remote.client.own_body()->velocity, (Vec2{6, 0}));
  EXPECT_GT(remote.client.own_body()->position.x, 5);
  EXPECT_EQ(rig.body_of(remote).position(), (Vec2{5, 2}));
  rig.run_until([&] { return rig.match().tick() > before; }, 1s);
  EXPECT_EQ(rig.body_of(remote).velocity(), (Vec2{6, 0}));
}

TEST(Prediction, ALonePlayerWhoPushesIntoWallsAndCornersIsNeverCorrectedOnASteadyLink) {
  for (const char* move :
       {"speed = 6", "speed = 7, directions = 4", "speed = 9, acceleration = 30, drag = 10"}) {
    for (const int frames : {30, 60, 144}) {
      Rig rig(top_down_game(move));
      Remote& remote = rig.join(link(150ms), {}, frames);
      remote.wander(5);
      rig.run(120s);
      EXPECT_EQ(remote.client.stats().mispredictions, 0U) << move << " at " << frames;
      EXPECT_GT(remote.client.stats().predictions, 3500U);
    }
  }
}

TEST(Prediction, APlayerWhoWaitsOutTheCountdownStartsOnTheNextTickWithNoCorrection) {
  Rig rig(
      game_of("size = [60, 9]\nplayer = 'hero'\nround = { countdown = 2 }\n"
              "kinds.hero = { circle = 0.5, move = { type = 'top-down' } }"));
  Remote& remote = rig.join_at({5, 5}, link(150ms));
  rig.run(500ms);
  const Tick ends = rig.match().status().ends.value();
  remote.client.set_input({.move = {1, 0}});
  rig.run_until([&] { return remote.client.tick() == ends; }, 2s);
  EXPECT_EQ(remote.client.own_body()->velocity, Vec2{});
  rig.run_until([&] { return remote.client.tick() > ends; }, 1s);
  EXPECT_EQ(remote.client.own_body()->velocity, (Vec2{6, 0}));
  EXPECT_EQ(rig.match().status().phase, Phase::countdown);
  rig.run(2s);
  EXPECT_EQ(remote.client.stats().mispredictions, 0U);
}

TEST(Prediction, ALonePlayerWhoBreaksWallsOrPushesCratesIsHardlyEverCorrectedOnASteadyLink) {
  for (const std::string game : {"tanks", "flags"}) {
    Rig rig(shipped_game(game), {.mode = shipped_mode(game)});
    Remote& remote = rig.join(link(150ms));
    rig.run(1s);
    remote.wander(1);
    rig.run(290s);
    EXPECT_EQ(rig.shard().counters().late_inputs.get(), 0U);
    EXPECT_LT(mispredicted_percent(remote), 0.2) << game;
    EXPECT_EQ(quantile(remote.corrections, 0.99), 0) << game;
    RecordProperty(game, fmt::format("{:.2f}%", mispredicted_percent(remote)));
  }
}

TEST(Prediction, OnABadLinkUnderAFifthOfAPercentOfSnapshotsDiffer) {
  for (const auto& [name, game] : {std::pair{"top_down", top_down_game()}, {"platformer", platform_game()}}) {
    double worst = 0;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      Rig rig(game, {.seed = seed});
      Remote& remote = rig.join(bad_link());
      remote.wander(seed);
      rig.run(300s);
      worst = std::max(worst, mispredicted_percent(remote));
    }
    EXPECT_LT(worst, 0.2) << name;
    RecordProperty(name, fmt::format("{:.3f}", worst));
  }
}

TEST(Prediction, OnRandomTerrainAndABadLinkUnderAFifthOfAPercentOfSnapshotsDiffer) {
  const std::array heroes{
      "box = [0.8, 0.9], move = { type = 'platformer', jump_speed = 10 }",
      "box = [0.75, 1], move = { type = 'platformer', max_speed = 9, jump_speed = 14, jump_cut = 0.5 }",
      "circle = 0.4, move = { type = 'platformer', jump_speed = 12, coyote_time = 0.1 }"};
  for (std::uint64_t seed = 1; seed <= heroes.size(); ++seed) {
    Rig rig(Terrain::random(seed).game(heroes[seed - 1]), {.seed = seed});
    Remote& remote = rig.join_at({35, 10}, bad_link());
    remote.wander(seed);
    rig.run(300s);
    EXPECT_LT(mispredicted_percent(remote), 0.2) << seed;
    RecordProperty(fmt::format("seed_{}", seed), fmt::format("{:.3f}", mispredicted_percent(remote)));
  }
}

TEST(Prediction, ARiderIsDrawnOnItsPlatformByItselfAndByOthers) {
  Rig rig(platform_game());
  Remote& rider = rig.join_at({2, 7}, bad_link());
  Remote& other = rig.join_at({22, 7}, bad_link());
  Remote& spectator = rig.join(bad_link(), {.spectate = true});
  const Body lift = rig.match().tagged(1).value();
  rig.body_of(rider).teleport(lift.position() - Vec2{0, 0.72F});
  rig.run(2s);
  const Vec2 seat = rig.body_of(rider).position() - lift.position();
  EXPECT_NEAR(seat.y, -0.7, 0.03);
  for (Remote* remote : {&rider, &other, &spectator}) {
    remote->play = [&](Client& client) {
      const Vec2 drawn = client.body(rig.body_of(rider).id())->position - client.body(lift.id())->position;
      ASSERT_TRUE(near(drawn, seat, &client == &rider.client ? 0.01 : 0.25));
    };
  }
  rig.run(20s);
}

TEST(Prediction, ABlockedPlayerIsDrawnTouchingItsBlocker) {
  Rig rig(game_of(
      "size = [60, 3]\nplayer = 'hero'\nkinds.hero = { box = [1, 1], move = { type = 'top-down' } }"));
  Remote& chaser = rig.join_at({2, 1.5}, bad_link());
  Remote& blocker = rig.join_at({8, 1.5}, bad_link());
  chaser.client.set_input({.move = {1, 0}});
  for (const auto& [pace, slack] : {std::pair{0.0F, 0.03}, {0.5F, 0.06}}) {
    chaser.play = nullptr;
    blocker.client.set_input({.move = {pace, 0}});
    rig.run(3s);
    chaser.play = [&](Client& client) {
      ASSERT_NEAR(client.body(rig.body_of(blocker).id())->bounds.x, client.own_body()->bounds.right(), slack);
    };
    rig.run(5s);
  }
}

TEST(Prediction, CorrectionsFadeOutAndTeleportsDoNot) {
  Rig rig(
      game_of("size = [40, 9]\nplayer = 'hero'\nkinds.hero = { circle = 0.5, move = { type = 'top-down', "
              "drag = 100 } }"));
  Remote& remote = rig.join_at({5, 5}, link(150ms));
  rig.run(2s);
  std::vector<float> steps;
  remote.play = [&, last = 5.0F](Client& client) mutable {
    steps.push_back(client.own_body()->position.x - std::exchange(last, client.own_body()->position.x));
  };
  rig.body_of(remote).apply_impulse({20, 0});
  rig.run(2s);
  EXPECT_GT(std::ranges::max(remote.corrections), 1.5);
  EXPECT_LT(std::ranges::max(steps), 0.5);
  EXPECT_TRUE(near(remote.client.own_body()->position, rig.body_of(remote).position(), 0.001));

  steps.clear();
  rig.body_of(remote).teleport(rig.body_of(remote).position() + Vec2{2, 0});
  rig.run(1s);
  EXPECT_NEAR(std::ranges::max(steps), 2, 0.001);
}

TEST(Prediction, ChangedTilesAndFiltersArePredicted) {
  Rig rig(top_down_game());
  Remote& remote = rig.join_at({1, 0.5}, link(150ms));
  rig.match().set_tile({{5, 0}, "wall"});
  rig.match().clear_tile({2, 1}, "wall");
  rig.run(1s);
  remote.wander(3);
  rig.run(30s);
  EXPECT_EQ(remote.client.stats().mispredictions, 0U);

  rig.body_of(remote).set_collides({});
  rig.run(1s);
  const std::uint64_t at_the_change = remote.client.stats().mispredictions;
  rig.run(30s);
  EXPECT_EQ(remote.client.stats().mispredictions, at_the_change);
}

TEST(Prediction, ABallWhoseShelfLetsGoFallsInTheClientsPredictionToo) {
  Rig rig(game_of(R"(size = [10, 30]
    gravity = [0, 10]
    player = "hero"
    kinds.hero = { circle = 0.5, gravity_scale = 0, move = { type = "top-down" } }
    kinds.ball = { circle = 0.5, predict = "always" }
    kinds.shelf = { box = [2, 1], body = "static" }
    bodies = [{ kind = "ball", tag = 1, at = [5, 4] }, { kind = "shelf", tag = 2, at = [5, 5] }])"));
  Remote& remote = rig.join_at({1, 1}, link(150ms));
  rig.run(3s);
  const Body ball = rig.match().tagged(1).value();
  rig.match().tagged(2)->set_collides({"hero"});
  const Tick released = rig.match().tick();
  rig.run(300ms);
  EXPECT_GT(remote.client.tick(), rig.match().tick());
  EXPECT_NEAR(remote.client.body(ball.id())->velocity.y,
              10.0 / 60 * static_cast<double>(remote.client.tick() - released), 0.01);
}

TEST(Prediction, APushedCrateIsPredicted) {
  Rig rig(game_of(R"(size = [60, 3]
    player = "hero"
    kinds.hero = { box = [1, 1], move = { type = "top-down" } }
    kinds.crate = { box = [1, 1], fixed_rotation = true, damping = 4 }
    bodies = [{ kind = "crate", tag = 1, at = [12, 1.5] }])"));
  Remote& remote = rig.join_at({2, 1.5}, link(150ms));
  remote.client.set_input({.move = {1, 0}});
  rig.run(10s);
  EXPECT_GT(rig.match().tagged(1)->position().x, 30);
  EXPECT_LT(std::ranges::max(remote.corrections), 0.02);
}

TEST(Prediction, TenRewindsOverOneContactDeliverOneEvent) {
  Rig rig(game_of(R"(size = [30, 9]
    player = "hero"
    kinds.hero = { circle = 0.5, move = { type = "top-down" }, contacts = ["zone"] }
    kinds.zone = { box = [0.5, 9], sensor = true }
    bodies = [{ kind = "zone", at = [15, 4.5] }])"));
  Remote& remote = rig.join_at({2, 5}, link(400ms));
  // A value that changes every tick makes every snapshot rewind.
  rig.hooks.tick = [&](Match&) { rig.body_of(remote).add("ticks", 1); };
  remote.client.set_input({.move = {1, 0}});
  rig.run(5s);
  ASSERT_EQ(remote.heard<Contact>().size(), 2U);
  EXPECT_EQ(remote.heard<Contact>()[0].phase, ContactPhase::begin);
}

class Dash : public Controller {
 public:
  explicit Dash(ControllerSetup& setup)
      : walk_(top_down(setup)), button_(setup.button("dash")), left_(setup.slot()) {}

  void drive(DrivenBody& body) const override {
    walk_->drive(body);
    body.set(left_, body.pressed(button_) ? 8 : std::max(0.0F, body.get(left_) - 1));
    if (body.get(left_) > 0) body.set_velocity(direction(body.angle()) * 25);
  }

 private:
  std::unique_ptr<Controller> walk_;
  Buttons button_;
  Slot left_;
};

TEST(Prediction, AUsersControllerAndVetoArePredictedAndAClientThatLacksOneIsToldWhich) {
  Extensions controller;
  controller.controller<Dash>("dash");
  Extensions both = controller;
  both.veto("gate",
            [](const StepBody&, const StepBody& other, Vec2) { return length(other.velocity()) > 20; });
  Rig rig(game_of(R"(size = [12, 6]
    player = "hero"
    buttons = ["dash"]
    kinds.hero = { circle = 0.4, move = { type = "dash", speed = 5 }, contacts = ["gate"] }
    kinds.gate = { box = [2, 8], body = "static", veto = "gate" }
    bodies = [{ kind = "gate", at = [6, 3] }])",
                  {}, both));
  Remote& remote = rig.join(link(150ms), {.extensions = both});
  remote.wander(2);
  rig.run(120s);
  EXPECT_EQ(remote.client.stats().mispredictions, 0U);
  for (const bool solid : {false, true})
    EXPECT_GT(std::ranges::count(remote.heard<Contact>(), solid, &Contact::solid), 5);

  const Remote& bare = rig.join();
  EXPECT_EQ(bare.reason(), "missing_extension");
  EXPECT_TRUE(contains(bare.client.ending().value().text, "controller \"dash\""));
  EXPECT_TRUE(
      contains(rig.join({}, {.extensions = controller}).client.ending().value().text, "veto \"gate\""));
}

class Shots : public testing::Test {
 protected:
  void fire() {
    shooter.client.set_input({.buttons = 1});
    shooter.client.set_input({});
  }

  const BodyView* shell() const {
    const auto found = std::ranges::find(shooter.client.bodies(), "shell", &BodyView::kind);
    return found == shooter.client.bodies().end() ? nullptr : &*found;
  }

  Rig rig{game_of(std::string(tank_game) + tank_tiles, Rows(8, std::string(29, '.') + "%"))};
  Remote& shooter = rig.join_at({2, 4}, bad_link(), {.team = "red"});
};

TEST_F(Shots, AnOwnShotAppearsAtOnceAndIsMatchedToTheServersWithoutAJolt) {
  rig.run(3s);
  fire();
  rig.run(20ms);
  ASSERT_NE(shell(), nullptr);
  EXPECT_EQ(shell()->id, BodyId::none);
  EXPECT_TRUE(rig.match().bodies("shell").empty());
  EXPECT_EQ(shooter.heard<WeaponFired>().size(), 1U);

  const std::uint64_t key = shell()->key;
  shooter.play = [&, last = shell()->position.x](Client& client) mutable {
    ASSERT_EQ(client.bodies().size(), 2U);
    EXPECT_EQ(shell()->key, key);
    EXPECT_NEAR(shell()->position.x - std::exchange(last, shell()->position.x), 20.0 / 60, 0.07);
  };
  rig.run(1s);
  EXPECT_EQ(shell()->id, rig.match().bodies("shell").at(0).id());
  EXPECT_EQ(shooter.heard<WeaponFired>().size(), 1U);
}

TEST_F(Shots, AnOwnShotEndsWhereTheServersDoes) {
  Vec2 server_end;
  rig.hooks.remove = [&](Match&, const Body& body, Removal) { server_end = body.position(); };
  const auto check = [&](float x) {
    rig.run(3s);
    shooter.events.clear();
    fire();
    rig.run(3s);
    ASSERT_EQ(shooter.heard<BodyRemoved>().size(), 1U);
    EXPECT_NEAR(server_end.x, x, 0.05);
    EXPECT_TRUE(near(shooter.heard<BodyRemoved>()[0].position, server_end, 20.0 / 60));
    EXPECT_EQ(shooter.heard<BodyRemoved>()[0].why, Removal::touched);
  };
  check(28.85F);
  for (const float x : {20.0F, 8.0F, 4.5F}) {
    rig.join_at({x, 4}, {}, {.team = "blue"});
    check(x - 1.05F);
  }
}

TEST_F(Shots, AShotThatTheServerRefusedVanishes) {
  rig.run(3s);
  fire();
  rig.body_of(shooter).freeze(true);
  rig.run(20ms);
  EXPECT_NE(shell(), nullptr);
  rig.run(400ms);
  EXPECT_EQ(shell(), nullptr);
  EXPECT_TRUE(rig.match().bodies("shell").empty());
}

// On a fast link, a snapshot overtakes the prediction between two slow frames. No release is near the end of
// a cooldown, because the server would fire once more if that input came late.
TEST(Prediction, EveryShotIsReportedOnceAtAnyFrameRate) {
  const GamePtr game = game_of(R"(size = [20, 9]
    player = "hero"
    buttons = ["fire"]
    kinds.hero = { circle = 0.5, weapons = [{ button = "fire", ray = 5, cooldown = 1.05 }] })");
  for (const net::Time round_trip : {0ms, 20ms, 100ms}) {
    for (const int frames_per_second : {5, 10, 20, 30, 60}) {
      for (const Seconds held : {0.0s, 0.3s, 4.7s}) {
        Rig rig(game);
        Remote& remote = rig.join(link(round_trip), {}, frames_per_second);
        std::size_t shots = 0;
        rig.hooks.ray = [&](Match&, const RayShot&) { ++shots; };
        for (int press = 0; press < 10; ++press) {
          rig.run(1430ms);
          remote.client.set_input({.buttons = 1});
          rig.run(held);
          remote.client.set_input({});
        }
        rig.run(1s);
        SCOPED_TRACE(fmt::format("{} s of round trip, {} frames a second, held for {} s",
                                 net::to_seconds(round_trip), frames_per_second, held.count()));
        EXPECT_GE(shots, 10U);
        EXPECT_EQ(remote.heard<WeaponFired>().size(), shots);
      }
    }
  }
}

}  // namespace
}  // namespace tilewire::test
