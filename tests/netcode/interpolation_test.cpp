// What a player sees of distant bodies, and shooting at that.
#include <fmt/core.h>

#include "support/rig.hpp"

namespace tilewire::test {
namespace {

TEST(Interpolation, ABodyAtConstantSpeedIsDrawnEvenlyAtAHundredAndFortyFourFrames) {
  for (const char* world :
       {"move = { type = 'top-down', speed = 6 } }", "move = { type = 'top-down', speed = 2.3 } }",
        "move = { type = 'platformer', max_speed = 6 } }\ngravity = [0, 20]"}) {
    Rig rig(
        game_of(fmt::format("size = [500, 20]\nplayer = 'hero'\nkinds.hero = {{ box = [1, 1], {}", world)));
    Remote& watcher = rig.join_at({1, 19.5}, bad_link(), {}, 144);
    Remote& runner = rig.join_at({10, 19.5}, bad_link());
    runner.client.set_input({.move = {1, 0}});
    rig.run(3s);
    const Body body = rig.body_of(runner);
    const float even = body.velocity().x / 144;
    std::vector<float> errors;
    watcher.play = [&, last = watcher.client.body(body.id())->position.x](Client& client) mutable {
      const float step =
          client.body(body.id())->position.x - std::exchange(last, client.body(body.id())->position.x);
      ASSERT_GT(step, 0);
      errors.push_back(std::abs(step / even - 1));
    };
    rig.run(60s);
    EXPECT_LT(quantile(errors, 0.99), 0.1) << world;
    RecordProperty(fmt::format("uneven_p99_at_{}", body.velocity().x),
                   fmt::format("{:.3f}", quantile(errors, 0.99)));
  }
}

TEST(Interpolation, ADistantBodyIsDrawnWithinAThirtySecondOfATileOfWhereItWas) {
  Rig rig(shipped_game("sandbox"));
  Remote& watcher = rig.join({}, {.spectate = true});
  const Body block = rig.match().tagged(30).value();
  block.set_velocity({});
  rig.hooks.tick = [&](Match& match) {
    const Vec2 heading = direction(static_cast<float>(number(match.tick())));
    block.set_velocity(heading * 3);
  };
  std::vector<Vec2> trail;
  watcher.play = [&](Client& client) {
    trail.push_back(block.position());
    if (trail.size() < 60) return;
    const Vec2 drawn = client.body(block.id())->position;
    float nearest = 1;
    for (std::size_t i = trail.size() - 10; i < trail.size(); ++i) {
      for (int tenth = 0; tenth < 10; ++tenth)
        nearest = std::min(
            nearest,
            length(trail[i - 1] + (trail[i] - trail[i - 1]) * (static_cast<float>(tenth) / 10) - drawn));
    }
    ASSERT_LT(nearest, 1.0 / 32);
  };
  rig.run(10s);
}

TEST(Interpolation, TheDelayFollowsTheJitter) {
  Rig rig(shipped_game("sandbox"));
  Remote& remote = rig.join(link(150ms), {}, 240);
  rig.run(6s);
  const Seconds calm = remote.client.stats().delay;
  EXPECT_LT(calm, 45ms);
  remote.line->set_quality(link(150ms, 120ms));
  rig.run(6s);
  EXPECT_GT(remote.client.stats().delay, calm + 35ms);
  remote.line->set_quality(link(150ms));
  rig.run(60s);
  EXPECT_LT(remote.client.stats().delay, 45ms);
}

TEST(Interpolation, ExtrapolationIsBounded) {
  Rig rig(
      game_of("size = [500, 9]\nkinds.ball = { circle = 1 }\nbodies = [{ kind = 'ball', tag = 1, at = [5, "
              "5], velocity = [10, 0] }]"));
  Remote& remote = rig.join(link(50ms));
  rig.run(2s);
  const float last_known = rig.match().tagged(1)->position().x;
  remote.line->unplugged = true;
  rig.run(4s);
  EXPECT_NEAR(remote.client.bodies()[0].position.x, last_known + 2, 0.4);
  EXPECT_EQ(remote.client.state(), ClientState::reconnecting);
}

TEST(Interpolation, AnEventIsHandedOverWhenItsBodiesAreDrawnAtItsTick) {
  Rig rig(game_of(R"(size = [60, 9]
    kinds.ball = { circle = 0.5, contacts = ["zone"] }
    kinds.zone = { box = [2, 9], sensor = true }
    bodies = [{ kind = "ball", at = [5, 5], velocity = [6, 0] }, { kind = "zone", at = [31.5, 4.5] }])"));
  Remote& remote = rig.join(link(150ms, 20ms));
  std::optional<float> drawn_at;
  remote.play = [&](Client& client) {
    if (!drawn_at && !remote.heard<Contact>().empty()) drawn_at = client.bodies()[0].position.x;
  };
  rig.run(6s);
  EXPECT_NEAR(drawn_at.value_or(0), 30.05, 0.11);
}

struct Marksmanship {
  int shots = 0;
  int hits = 0;
};

/// The shooter stands outside the target's pen, and fires at the target as it is drawn.
Marksmanship shoot(const std::string& move, float distance, const std::string& extra = "") {
  Rig rig(game_of(fmt::format(R"(size = [40, 10]
    player = "hero"
    buttons = ["fire"]
    {}
    kinds.pen = {{ box = [1, 30], body = "static" }}
    kinds.hero = {{ box = [0.9, 0.9], move = {{ {}, face = "aim" }}, weapons = [{{ button = "fire", ray = 60, cooldown = 0.1, hits = ["hero"] }}] }}
    bodies = [{{ kind = "pen", at = [{}, 5] }}, {{ kind = "pen", at = [{}, 5] }}])",
                              extra, move, distance, distance + 8)));
  Remote& shooter = rig.join_at({1, 9.5}, bad_link());
  Remote& target = rig.join_at({distance + 4, 5}, bad_link());
  target.wander(4);
  rig.run(3s);
  Marksmanship score;
  const BodyId mark = rig.body_of(target).id();
  rig.hooks.ray = [&](Match&, const RayShot& shot) {
    if (shot.shooter.id() == mark) return;
    ++score.shots;
    score.hits += shot.hit && shot.hit->id() == mark ? 1 : 0;
  };
  shooter.play = [&](Client& client) {
    client.set_input({.aim = client.body(mark)->position - client.own_body()->position, .buttons = 1});
  };
  rig.run(200s);
  return score;
}

TEST(LagCompensation, ARayAimedAtAMovingEnemyAsItIsDrawnHits) {
  for (const auto& [move, extra] :
       {std::pair{"type = 'top-down', speed = 6", ""},
        {"type = 'platformer', max_speed = 9, jump_speed = 12", "gravity = [0, 25]"}}) {
    for (const float distance : {2.1F, 20.0F}) {
      const Marksmanship score = shoot(move, distance, extra);
      EXPECT_GT(score.shots, 1900);
      EXPECT_GE(score.hits * 100, score.shots * 99) << move << " at " << distance;
      RecordProperty(fmt::format("hits_{}_{}", *extra != 0 ? "platformer" : "top_down", distance),
                     fmt::format("{}/{}", score.hits, score.shots));
    }
  }
}

TEST(LagCompensation, ItRewindsNoFurtherThanItsLimit) {
  const Marksmanship score = shoot("type = 'top-down', speed = 6", 20, "max_rewind = 0.05");
  EXPECT_LT(score.hits * 100, score.shots * 70);
}

TEST(LagCompensation, AModesOwnRayMeetsTheWorldAsThatPlayerSawIt) {
  Rig rig(game_of(R"(size = [200, 20]
    player = "hero"
    buttons = ["scan"]
    kinds.hero = { circle = 0.4, move = { type = "top-down" } }
    kinds.drone = { circle = 0.4 }
    bodies = [{ kind = "drone", tag = 1, at = [5, 2], velocity = [12, 0] }])"));
  Remote& remote = rig.join_at({60, 18}, link(150ms));
  const Body drone = rig.match().tagged(1).value();
  rig.run(4s);
  int scans = 0;
  rig.hooks.tick = [&](Match& match) {
    const Body hero = rig.body_of(remote);
    if (!hero.pressed(1)) return;
    ++scans;
    const Vec2 end = hero.position() + hero.input().aim * 17.5F;
    EXPECT_EQ(match.cast_ray(hero.position(), end, {.as = hero.id()}).value().party.id(), drone.id());
    EXPECT_FALSE(match.cast_ray(hero.position(), end, {.only = Categories{"drone"}}));
  };
  remote.client.set_input(
      {.aim = remote.client.body(drone.id())->position - remote.client.own_body()->position, .buttons = 1});
  rig.run(1s);
  EXPECT_EQ(scans, 1);
}

}  // namespace
}  // namespace tilewire::test
