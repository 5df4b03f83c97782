#include <fmt/core.h>

#include "mechanics/bridge.hpp"
#include "support/rig.hpp"
#include "tilewire/replay.hpp"

namespace tilewire::test {
namespace {

float stretch_of(const JointView& joint) { return length(joint.at - joint.anchor); }

/// A gate that hangs down from a pin at (10, 4.1), seen from above.
constexpr const char* gate_game = R"(size = [20, 10]
  teams = ["red", "blue"]
  player = "hero"
  kinds.hero = { circle = 0.4, move = { type = "top-down", speed = 8 } }
  kinds.gate = { box = [0.3, 2], damping = 2, joints = [{ type = "hinge", at = [0, -0.9], limits = [-100, 100] }] }
  bodies = [{ kind = "gate", tag = 1, at = [10, 5] }])";

/// Things fall here.
std::string hall_with(const std::string& bodies) {
  return fmt::format(R"(size = [30, 30]
    gravity = [0, 10]
    kinds.ball = {{ circle = 0.3 }}
    kinds.bar = {{ box = [2, 0.2] }}
    kinds.post = {{ box = [0.2, 0.2], body = "static" }}
    bodies = [{}])",
                     bodies);
}

TEST(Joints, AHingeHoldsItsPinUnderAPushAlsoAfterItsBodyHasChanged) {
  const std::vector<std::function<void(const Body&)>> changes{
      [](const Body&) {}, [](const Body& gate) { gate.set_team(Team{2}); },
      [](const Body& gate) { gate.set_collides({"hero"}); }, [](const Body& gate) { gate.set_group(-3); },
      [](const Body& gate) {
        gate.set_type(BodyType::fixed);
        gate.set_type(BodyType::dynamic);
      }};
  float worst = 0;
  for (const auto& change : changes) {
    for (const float y : {4.2F, 4.6F, 5.2F, 5.8F}) {
      MatchFixture game(gate_game);
      const Body gate = game.tagged(1);
      const Body hero = game.join({7, y}, "red");
      game.input(hero, {.move = {1, 0}});
      for (int round = 0; round < 6; ++round) {
        game.run(15, [&] { worst = std::max(worst, stretch_of(gate.joints().at(0))); });
        change(gate);
      }
      EXPECT_EQ(gate.joints().at(0).anchor, (Vec2{10, 4.1F}));
      EXPECT_LT(gate.angle(), y > 5 ? -45 : 0);
      EXPECT_GT(gate.angle(), -103);
    }
  }
  EXPECT_LT(worst, 0.05);
  RecordProperty("pin", fmt::format("{:.4f}", worst));
}

TEST(Joints, ARopeBridgeOfTwelvePlanksCarriesFourPlayers) {
  const std::string air(20, '.');
  const std::string banks = "####............####";
  MatchFixture game(
      bridge_game(4.5, 5.1, {air, air, air, air, air, banks, banks, banks, banks, banks, banks, banks}));
  std::vector<Body> heroes;
  for (const float x : {8.5F, 9.5F, 10.5F, 11.5F}) heroes.push_back(game.join({x, 3}));
  float widest = 0;
  float lowest = 0;
  const auto measure = [&] {
    for (const Body& plank : game.match().bodies("plank"))
      widest = std::max(widest, stretch_of(plank.joints().at(0)));
    for (const Body& hero : heroes) lowest = std::max(lowest, hero.position().y);
  };
  game.run(300, measure);
  for (int jump = 0; jump < 10; ++jump) {
    for (const Body& hero : heroes) game.input(hero, {.buttons = static_cast<Buttons>(1 - jump % 2)});
    game.run(40, measure);
  }
  for (const Body& hero : heroes) game.input(hero, {.move = {1, 0}});
  game.run(300, measure);
  EXPECT_LT(widest, 0.15);
  EXPECT_LT(lowest, 6.5);
  for (const Body& hero : heroes) EXPECT_GT(hero.position().x, 16);
  RecordProperty("bridge", fmt::format("widest gap {:.3f}, sag {:.2f}", widest, lowest - 4.5));
}

TEST(Joints, ARopeGoesSlackButNeverGetsLonger) {
  MatchFixture game(hall_with(
      "{ kind = 'ball', tag = 1, at = [10, 4], joints = [{ type = 'rope', anchor = [8, 4], length = 4 }] }"));
  float longest = 0;
  game.run(20);
  EXPECT_EQ(game.tagged(1).position().x, 10);
  game.run(600, [&] { longest = std::max(longest, stretch_of(game.tagged(1).joints().at(0))); });
  EXPECT_NEAR(longest, 4, 0.02);
}

TEST(Joints, ASpringComesToRestWhereItsFrequencySays) {
  MatchFixture game(hall_with(
      "{ kind = 'post', tag = 2, at = [8, 4] }, { kind = 'ball', tag = 1, at = [8, 6], joints = [{ type = "
      "'spring', to = 2, frequency = 0.5, damping = 1 }] }"));
  game.run(600);
  EXPECT_NEAR(game.tagged(1).position().y, 6 + 10 / (std::numbers::pi * std::numbers::pi), 0.03);
}

TEST(Joints, ASliderKeepsToItsAxisAndItsLimits) {
  MatchFixture game(
      hall_with("{ kind = 'bar', tag = 1, at = [8, 4], joints = [{ type = 'slider', axis = [1, 1], limits = "
                "[-1, 2] }] }"));
  const Body bar = game.tagged(1);
  game.run(120);
  EXPECT_TRUE(near(bar.position(), Vec2{8, 4} + direction(45) * 2, 0.02));
  bar.set_motor(bar.joints().at(0).id, Motor{-1});
  game.run(60);
  EXPECT_TRUE(near(bar.position(), Vec2{8, 4} + direction(45), 0.03));
  game.run(200);
  EXPECT_TRUE(near(bar.position(), Vec2{8, 4} - direction(45), 0.02));
  EXPECT_NEAR(bar.angle(), 0, 0.1);
}

TEST(Joints, AMotorTurnsAHingeRoundAndRoundUnlessItIsTooWeak) {
  MatchFixture game(hall_with(
      "{ kind = 'bar', tag = 1, at = [8, 4], joints = [{ type = 'hinge', at = [-1, 0], motor = -180 }] },"
      "{ kind = 'bar', tag = 2, at = [18, 4], joints = [{ type = 'hinge', at = [-1, 0], motor = { speed = "
      "-180, force = 2 } }] }"));
  game.run(30);
  EXPECT_GT(game.tagged(2).angle(), 20);
  game.run(600, [&] { ASSERT_NEAR(game.tagged(1).spin(), -180, 1); });
  EXPECT_NEAR(game.tagged(1).angle(), -90, 6);
}

TEST(Joints, WeldedBodiesTurnAsOneAndDoNotCollide) {
  MatchFixture game(
      hall_with("{ kind = 'bar', tag = 1, at = [8, 4], joints = [{ type = 'hinge', motor = 360 }] },"
                "{ kind = 'bar', tag = 2, at = [9, 4], angle = 90, joints = [{ type = 'weld', to = 1 }] }"));
  game.run(300, [&] {
    const Body first = game.tagged(1);
    ASSERT_TRUE(near(game.tagged(2).position(), first.position() + direction(first.angle()), 0.03));
    ASSERT_TRUE(near(direction(game.tagged(2).angle()), direction(first.angle() + 90), 0.04));
  });
}

TEST(Joints, AJointBreaksUnderMoreThanItsLimitAndTheModeIsToldOnce) {
  MatchFixture game(
      hall_with("{ kind = 'ball', tag = 1, at = [8, 6], joints = [{ type = 'rope', anchor = [8, 4], "
                "breaks_at = 15 }] }"));
  std::vector<JointView> broken;
  game.hooks.joint_break = [&](Match&, const JointView& joint) { broken.push_back(joint); };
  const Body ball = game.tagged(1);
  const JointId rope = ball.joints().at(0).id;
  game.run(120);
  EXPECT_TRUE(broken.empty());
  ball.apply_impulse({0, 3});
  game.run(60);
  ASSERT_EQ(broken.size(), 1U);
  EXPECT_EQ(broken[0].id, rope);
  EXPECT_EQ(broken[0].body, ball.id());
  EXPECT_TRUE(ball.joints().empty());
  EXPECT_GT(ball.position().y, 9);
}

TEST(Joints, AModeMakesAndRemovesJointsAndTheyGoWithEitherBody) {
  MatchFixture game(hall_with("{ kind = 'post', tag = 1, at = [8, 4] }"));
  const Body post = game.tagged(1);
  const auto hang = [&](float x) {
    const Body ball = game.match().spawn({.kind = "ball", .at = {x, 6}});
    ball.add_joint({.type = JointType::rope, .to = post.id()});
    return ball;
  };
  const std::array balls{hang(7.7F), hang(8.3F), hang(9)};
  game.run(600);
  ASSERT_EQ(post.joints().size(), 3U);
  post.remove_joint(post.joints()[0].id);
  game.match().remove(balls[1]);
  game.run(90);
  EXPECT_GT(balls[0].position().y, 10);
  EXPECT_LT(balls[2].position().y, 6.3);
  EXPECT_EQ(post.joints().size(), 1U);
  game.match().remove(post);
  game.run(90);
  EXPECT_TRUE(balls[2].joints().empty());
  EXPECT_GT(balls[2].position().y, 10);
}

TEST(Joints, AWrongJointIsRefusedAndChangesNothing) {
  MatchFixture game(hall_with("{ kind = 'ball', tag = 1, at = [8, 4] }"));
  const Body ball = game.tagged(1);
  const auto refusal = [&](const JointDef& def) { return error_of([&] { ball.add_joint(def); }); };
  EXPECT_TRUE(contains(refusal({.type = JointType::rope}), R"(a rope needs "to" or "anchor")"));
  EXPECT_TRUE(contains(refusal({.type = JointType::weld, .to = ball.id()}), "itself"));
  EXPECT_NE(refusal({.type = JointType::weld, .to = BodyId{999}}), "");
  EXPECT_TRUE(contains(refusal({.type = JointType::hinge, .at = {NAN, 0}}), R"("at")"));
  EXPECT_TRUE(contains(refusal({.type = JointType::hinge, .length = 2}), "no effect on a hinge"));
  EXPECT_TRUE(ball.joints().empty());
  for (int i = 0; i < 6; ++i) ball.add_joint({.type = JointType::rope, .anchor = Vec2{1, 1}});
  EXPECT_TRUE(contains(refusal({.type = JointType::hinge}), "up to 6 joints"));
  EXPECT_TRUE(
      contains(error_of([&] { ball.set_motor(ball.joints()[0].id, Motor{1}); }), "no effect on a rope"));
  game.run(10);
}

TEST(Joints, APlayerCanHangFromARopeAndTowAnother) {
  MatchFixture game(gate_game);
  const Body first = game.join({3, 8}, "red");
  const Body crate = game.match().spawn({.kind = "gate", .at = {1, 8}});
  crate.remove_joint(crate.joints().at(0).id);
  first.add_joint({.type = JointType::rope, .to = crate.id(), .length = 3});
  game.input(first, {.move = {1, 0}});
  game.run(100);
  EXPECT_GT(crate.position().x, 8);
  EXPECT_NEAR(stretch_of(first.joints().at(0)), 3, 0.05);
}

TEST(Joints, ANewRoundStartsWithTheJointsOfTheGameFile) {
  MatchFixture game(std::string(gate_game) + "\nround = { result = 0.1 }");
  game.join({3, 8});
  game.run(5);
  const JointId old = game.tagged(1).joints().at(0).id;
  game.match().end_round(Team::none);
  game.run(30);
  ASSERT_EQ(game.tagged(1).joints().size(), 1U);
  EXPECT_NE(game.tagged(1).joints()[0].id, old);
  game.tagged(1).apply_impulse({5, 0});
  game.run(30);
  EXPECT_LT(stretch_of(game.tagged(1).joints()[0]), 0.01);
}

TEST(Joints, PlayersSpectatorsAndRecordingsSeeJointsComeAndGo) {
  Rig rig(game_of(gate_game), {.records = true});
  const Remote& player = rig.join_at({8, 8}, bad_link());
  const Remote& spectator = rig.join(bad_link(), {.spectate = true});
  rig.run(1s);
  const Body gate = rig.match().tagged(1).value();
  const JointId rope = rig.body_of(player).add_joint({.type = JointType::rope, .to = gate.id(), .length = 5});
  rig.run(2s);
  const auto check = [&](const MatchView& view, std::size_t count) {
    const std::vector<JointView> joints = view.joints();
    ASSERT_EQ(joints.size(), count);
    const JointView& hinge = *std::ranges::find(joints, JointType::hinge, &JointView::type);
    EXPECT_TRUE(near(hinge.at, {10, 4.1F}, 0.02));
    if (count == 1) return;
    const JointView& found = *std::ranges::find(joints, rope, &JointView::id);
    EXPECT_TRUE(near(found.at, {8, 8}, 0.02));
    EXPECT_TRUE(near(found.anchor, {10, 5}, 0.02));
  };
  for (const Remote* remote : {&player, &spectator}) check(remote->client, 2);
  gate.remove_joint(rope);
  rig.run(2s);
  for (const Remote* remote : {&player, &spectator}) check(remote->client, 1);

  rig.lobby().end_match(rig.lobby().directory().find("match-1"), {net::Reason::match_ended});
  rig.run(1s);
  Replay replay = Replay::from_bytes(rig.recording);
  replay.seek(replay.duration() - 3s);
  check(replay, 2);
  replay.seek(replay.duration() - 500ms);
  check(replay, 1);
}

TEST(Joints, ASleepingBodyFollowsItsOtherEndWhenThatIsTeleportedOrCarriedAway) {
  for (const bool is_carried : {false, true}) {
    MatchFixture game(
        hall_with(R"({ kind = "post", tag = 1, at = [10, 10] }, { kind = "post", tag = 2, at = [15, 10] },
      { kind = "ball", tag = 3, at = [10, 14], joints = [{ type = "rope", to = 1 }] })"));
    if (is_carried) game.tagged(1).attach(game.tagged(2), {-5, 0});
    game.run(120);
    const Body moved = game.tagged(is_carried ? 2 : 1);
    moved.teleport({moved.position().x, 5});
    game.run(10);
    EXPECT_TRUE(near(game.tagged(3).position(), {10, 9}, 0.02)) << is_carried;
  }
}

TEST(Joints, ASlowMotorKeepsTurningAndAStalledOneSleeps) {
  MatchFixture game(
      hall_with("{ kind = 'bar', tag = 1, at = [10, 4], joints = [{ type = 'hinge', motor = -1, limits = "
                "[-12, 0] }] }"));
  game.run(600);
  EXPECT_NEAR(game.tagged(1).angle(), -10, 0.05);
  game.run(600);
  EXPECT_NEAR(game.tagged(1).angle(), -12, 0.05);
  EXPECT_EQ(game.physics().awake_bodies, 0U);
}

TEST(Joints, TheOtherEndOfAPredictedJointIsSentFromBeyondTheViewRange) {
  Rig rig(game_of(R"(size = [16, 20]
    view_range = 6
    gravity = [0, 20]
    player = "hero"
    kinds.hero = { box = [0.8, 0.9], move = { type = "platformer", max_speed = 5 } }
    kinds.post = { box = [0.2, 0.2], body = "static" }
    bodies = [{ kind = "post", tag = 1, at = [8, 1] }])"));
  Remote& remote = rig.join_at({8, 19}, bad_link());
  const auto sees_post = [&] { return remote.client.bodies().size() == 2; };
  rig.run(1s);
  EXPECT_FALSE(sees_post());

  const Body hero = rig.body_of(remote);
  const JointId rope =
      hero.add_joint({.type = JointType::rope, .to = rig.match().tagged(1).value().id(), .length = 14});
  rig.run(2s);
  EXPECT_TRUE(sees_post());
  const std::uint64_t before = remote.client.stats().mispredictions;
  remote.wander(1);
  rig.run(20s);
  EXPECT_EQ(remote.client.stats().mispredictions, before);

  hero.remove_joint(rope);
  rig.run(2s);
  EXPECT_FALSE(sees_post());
}

TEST(Joints, AJointDoesNotRevealAConcealedBody) {
  Rig rig(game_of(R"(view_range = 4
    player = "hero"
    tiles.grass = { sensor = true, conceals = true }
    kinds.hero = { circle = 0.4, move = { type = "top-down" } })",
                  {R"(..........""")", R"(..........""")", R"(..........""")"}));
  const Remote& seeker = rig.join_at({1, 1.5});
  const Body hider = rig.body_of(rig.join_at({11.5, 1.5}));
  rig.body_of(seeker).add_joint({.type = JointType::rope, .to = hider.id()});
  rig.run(2s);
  EXPECT_EQ(seeker.client.bodies().size(), 1U);
  hider.teleport({8, 1.5});
  rig.run(2s);
  EXPECT_EQ(seeker.client.bodies().size(), 2U);
}

/// A bar that lies on the floor, with two joints to the map that cannot both hold.
std::string torn_bar(const std::string& first, const std::string& second) {
  return fmt::format(R"(player = "hero"
    gravity = [0, 20]
    tiles.wall = {{}}
    kinds.hero = {{ box = [0.8, 0.9], move = {{ type = "platformer" }} }}
    kinds.bar = {{ box = [1, 0.2], joints = [{{ {}, anchor = [0, 0], at = [900, 0] }}, {{ {}, anchor = [3, 3], at = [1, 0] }}] }})",
                     first, second);
}

TEST(Joints, JointsOnWhichTheSolverFailsBreakAndHarmNeitherTheFloorNorAClient) {
  const std::array types{"type = 'hinge', limits = [10, 10]", "type = 'weld'",
                         "type = 'slider', limits = [-1000, -999]", "type = 'rope', length = 0.01"};
  int broken = 0;
  for (const char* first : types) {
    for (const char* second : types) {
      SCOPED_TRACE(fmt::format("{} and {}", first, second));
      Rig rig(game_of(torn_bar(first, second), {"........", "........", "........", "########"}));
      rig.hooks.joint_break = [&](Match&, const JointView&) { ++broken; };
      const Remote& remote = rig.join_at({6, 2.5});
      const Body bar = rig.match().spawn({.kind = "bar", .at = {4, 2.9F}});
      rig.run(0.5s);
      if (bar.exists()) {
        EXPECT_LT(length(bar.position()), 1e5);
        rig.match().remove(bar);
      }
      rig.body_of(remote).teleport({4, 1});
      rig.body_of(remote).set_velocity({});
      rig.run(1s);
      EXPECT_TRUE(near(rig.body_of(remote).position(), {4, 2.55F}, 0.03));
      EXPECT_EQ(remote.reason(), "");
    }
  }
  EXPECT_GT(broken, 0);
}

}  // namespace
}  // namespace tilewire::test
