// Plays the platformer and racing templates over a bad link: their moves, and how well those are predicted.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <regex>

#include "content/io/files.hpp"
#include "sim/math/random.hpp"
#include "support/rig.hpp"
#include "tilewire/art.hpp"

namespace tilewire::test {
namespace {

GamePtr template_game(const std::string& name) {
  return content::load_game(source_file("templates/" + name + "/game.toml"));
}

/// The rig gives handles on the server only if the mode is in C++. So tests of the moves leave the rules out.
GamePtr without_rules(const std::string& name) {
  const Scratch scratch;
  std::filesystem::copy(source_file("templates/" + name), scratch.path("game"),
                        std::filesystem::copy_options::recursive);
  const std::string toml = content::read_file(scratch.path("game/game.toml"));
  const std::regex rules(R"(\nmode = .*|\n\[rules\][^[]*)");
  return content::load_game(scratch.write("game/game.toml", std::regex_replace(toml, rules, "\n")));
}

/// A match with one player in it, after the countdown.
struct TemplateMatch {
  explicit TemplateMatch(const GamePtr& game, std::uint64_t seed = 1) : rig(game, {.seed = seed}) {
    EXPECT_TRUE(rig.run_until([&] { return remote.client.status().phase == Phase::playing; }, 10s));
  }

  Body body() { return rig.body_of(remote); }
  Buttons button(const std::string& name) const { return remote.client.level().button(name); }
  /// Moves a player's body, and waits until its client knows.
  void place(const Remote& who, Vec2 at) {
    rig.body_of(who).teleport(at);
    rig.run(1s);
  }

  Rig rig;
  Remote& remote = rig.join(bad_link());
};

/// The worst figures of several runs.
struct WorstPrediction {
  void add(const Remote& remote) {
    const LinkStats stats = remote.client.stats();
    EXPECT_GT(stats.predictions, stats.snapshots * 8 / 10);
    EXPECT_EQ(remote.corrections.size(), stats.predictions);
    corrected_percent = std::max(corrected_percent, 100.0 * static_cast<double>(stats.mispredictions) /
                                                        static_cast<double>(stats.predictions));
    error_p99 = std::max(error_p99, quantile(remote.corrections, 0.99));
  }

  void expect_small() const {
    EXPECT_LT(corrected_percent, 2);
    EXPECT_LT(error_p99, 0.02);
    testing::Test::RecordProperty("worst", fmt::format("{:.3f}%, p99 {:.4f}", corrected_percent, error_p99));
  }

  double corrected_percent = 0;
  double error_p99 = 0;
};

/// The edge of the chasm, from which the hook reaches the overhang.
constexpr Vec2 brink{17.5, 16.5};

TEST(PlatformerTemplate, WallJumpsClimbHigherThanAnyJump) {
  const auto height_gained = [](float x, float move) {
    TemplateMatch cliffs(without_rules("platformer"));
    cliffs.place(cliffs.remote, {x, 13.5});
    cliffs.remote.play = [&, jump = cliffs.button("jump")](Client& client) {
      // The button is let go during each fall, so that the next press is a new one.
      const bool presses = client.own_body()->velocity.y < 0 || number(client.tick()) % 4 < 2;
      client.set_input({.move = {move, 0}, .buttons = presses ? jump : 0});
    };
    float top = 13.5;
    cliffs.rig.run_until(
        [&] {
          top = std::min(top, cliffs.body().position().y);
          return false;
        },
        5s);
    return 13.5 - top;
  };
  EXPECT_NEAR(height_gained(2.5, 0), 3.5, 0.2);
  EXPECT_GT(height_gained(2.5, -1), 8);
}

TEST(PlatformerTemplate, TheHookHoldsARabbitThatSwingsAndFliesOnWhenItLetsGo) {
  TemplateMatch cliffs(without_rules("platformer"));
  cliffs.place(cliffs.remote, brink);
  const Body rabbit = cliffs.body();
  cliffs.remote.client.set_input({.buttons = cliffs.button("hook")});
  cliffs.rig.run(2s);
  ASSERT_EQ(rabbit.number("hooked"), 1);
  const Vec2 hook{rabbit.slot("hook_x"), rabbit.slot("hook_y")};
  EXPECT_LT(hook.y, 10);

  int passes = 0;
  for (int i = 0; i < 100; ++i) {
    const bool was_left = rabbit.position().x < hook.x;
    cliffs.rig.run(50ms);
    ASSERT_NEAR(length(rabbit.position() - hook), 3.5, 0.05);
    passes += was_left != (rabbit.position().x < hook.x) ? 1 : 0;
  }
  EXPECT_GE(passes, 4);

  // Steering with the swing builds it up, until it is faster than a run.
  cliffs.remote.play = [button = cliffs.button("hook")](Client& client) {
    client.set_input({.move = {std::copysign(1.0F, client.own_body()->velocity.x), 0}, .buttons = button});
  };
  ASSERT_TRUE(cliffs.rig.run_until([&] { return cliffs.remote.client.own_body()->velocity.x > 10; }, 10s));
  cliffs.remote.play = {};
  cliffs.remote.client.set_input({});
  ASSERT_TRUE(cliffs.rig.run_until([&] { return rabbit.number("hooked") == 0; }, 1s));
  const Vec2 thrown = rabbit.velocity();
  cliffs.rig.run(200ms);
  EXPECT_GT(thrown.x, 10);
  EXPECT_EQ(rabbit.velocity().x, thrown.x);
  EXPECT_NEAR(rabbit.velocity().y, thrown.y + 8, 0.7);
}

TEST(PlatformerTemplate, TheSwingerSeesItsRopeAtOnceAndOthersSeeItToo) {
  TemplateMatch cliffs(without_rules("platformer"));
  Remote& other = cliffs.rig.join(bad_link());
  cliffs.place(cliffs.remote, brink);
  const Body rabbit = cliffs.body();
  const auto rope_seen_by = [&](const Remote& viewer) {
    return Art(viewer.client).line(*viewer.client.body(rabbit.id()));
  };
  EXPECT_FALSE(rope_seen_by(other));

  cliffs.remote.client.set_input({.buttons = cliffs.button("hook")});
  ASSERT_TRUE(cliffs.rig.run_until([&] { return rope_seen_by(cliffs.remote).has_value(); }, 1s));
  EXPECT_EQ(rabbit.number("hooked"), 0);
  cliffs.rig.run(1s);
  EXPECT_EQ(rope_seen_by(other), (Vec2{rabbit.slot("hook_x"), rabbit.slot("hook_y")}));
  EXPECT_EQ(rope_seen_by(cliffs.remote), rope_seen_by(other));

  cliffs.remote.client.set_input({});
  ASSERT_TRUE(cliffs.rig.run_until([&] { return !rope_seen_by(other); }, 700ms));
}

/// Runs to the chasm, and then swings to and fro over it. It lets go at random, and hooks again as it falls.
std::function<void(Client&)> swinger(std::uint64_t seed, Buttons hook, Buttons jump) {
  return [=, random = sim::Random(seed), way = 1.0F](Client& client) mutable {
    const BodyView* own = client.own_body();
    if (own == nullptr) return;
    const Vec2 at = own->position;
    if (at.x < 22 || at.x > 34) way = at.x < 22 ? 1 : -1;
    Input input{.move = {way, 0}};
    if (own->number("hooked") != 0) {
      if (std::abs(own->velocity.x) > 0.5F && at.x > 22 && at.x < 34)
        input.move.x = std::copysign(1.0F, own->velocity.x);
      const bool lets_go = own->velocity.y < -2 && own->velocity.x * way > 0 && random.chance(0.05);
      input.buttons = lets_go ? 0 : hook;
    } else if (at.x > 15 && at.x < 41 && own->velocity.y >= 0) {
      input.buttons = hook;
    } else if (own->velocity.y < 0 || number(client.tick()) % 4 < 2) {
      input.buttons = jump;
    }
    client.set_input(input);
  };
}

TEST(PlatformerTemplate, ALoneSwingerOnABadLinkIsCorrectedInUnderTwoPercentOfSnapshots) {
  WorstPrediction worst;
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    TemplateMatch cliffs(template_game("platformer"), seed);
    cliffs.remote.play = swinger(seed, cliffs.button("hook"), cliffs.button("jump"));
    constexpr int samples = 3000;
    int hooked = 0;
    int throws = 0;
    bool was_hooked = false;
    for (int i = 0; i < samples; ++i) {
      cliffs.rig.run(100ms);
      const BodyView* rabbit = cliffs.remote.client.own_body();
      const bool swings = rabbit != nullptr && rabbit->number("hooked") == 1;
      hooked += swings ? 1 : 0;
      throws += swings && !was_hooked ? 1 : 0;
      was_hooked = swings;
    }
    EXPECT_GT(hooked, samples / 2);
    EXPECT_GT(throws, 50);
    RecordProperty(fmt::format("seed_{}", seed),
                   fmt::format("hooked {}%, {} throws", 100 * hooked / samples, throws));
    worst.add(cliffs.remote);
  }
  worst.expect_small();
}

/// The speed at which a car moves sideways.
float slide_of(const Body& car) { return std::abs(dot(car.velocity(), direction(car.angle() + 90))); }

TEST(RacingTemplate, ACarSlidesThroughATurnOnlyInADrift) {
  const auto most_slide = [](bool drifts) {
    TemplateMatch race(without_rules("racing"));
    race.place(race.remote, {9, 23.5});
    race.remote.client.set_input({.move = {0, -1}});
    race.rig.run(1s);
    race.remote.client.set_input({.move = {-1, -1}, .buttons = drifts ? race.button("drift") : 0});
    float most = 0;
    for (int i = 0; i < 12; ++i) {
      race.rig.run(50ms);
      most = std::max(most, slide_of(race.body()));
    }
    EXPECT_LT(race.body().angle(), -30);
    return most;
  };
  EXPECT_LT(most_slide(false), 1);
  EXPECT_GT(most_slide(true), 5);
}

TEST(RacingTemplate, ARammedCarIsPushedAwayAndItsDriverSeesThat) {
  TemplateMatch race(without_rules("racing"));
  Remote& victim = race.rig.join(bad_link());
  race.place(victim, {18, 22});
  race.place(race.remote, {10, 22});
  race.remote.client.set_input({.move = {0, -1}});
  const Body rammed = race.rig.body_of(victim);
  ASSERT_TRUE(race.rig.run_until([&] { return rammed.velocity().x > 0; }, 2s));
  race.remote.client.set_input({});
  race.rig.run(100ms);
  EXPECT_GT(rammed.velocity().x, 6);
  race.rig.run(5s);
  EXPECT_GT(rammed.position().x, 22);
  EXPECT_TRUE(near(victim.client.own_body()->position, rammed.position(), 0.01));
}

/// Steers at each checkpoint in turn, with left and right as on a keyboard, and drifts through the corners.
std::function<void(Client&)> racer(Buttons drift) {
  std::vector<Rect> checkpoints;
  MatchFixture track(template_game("racing"));
  for (const MapObject& object : track.match().objects("checkpoint")) checkpoints.push_back(object.bounds);
  return [checkpoints, drift, next = std::size_t{0}](Client& client) mutable {
    const BodyView* own = client.own_body();
    if (own == nullptr || client.status().phase != Phase::playing) {
      next = 0;
      return;
    }
    if (checkpoints[next].overlaps(Rect::around(own->position, {0.1F, 0.1F})))
      next = (next + 1) % checkpoints.size();
    const float turn =
        std::remainder(angle_of(checkpoints[next].centre() - own->position) - own->angle, 360.0F);
    const float steering = std::abs(turn) > 8 ? std::copysign(1.0F, turn) : 0;
    client.set_input({.move = {steering, -1}, .buttons = std::abs(turn) > 35 ? drift : 0});
  };
}

TEST(RacingTemplate, LapsAreCountedAndTheLastWinsTheRound) {
  TemplateMatch race(template_game("racing"));
  race.remote.play = racer(race.button("drift"));
  for (int lap = 1; lap < 5; ++lap) {
    EXPECT_EQ(race.remote.client.own_body()->number("lap"), lap);
    ASSERT_TRUE(race.rig.run_until([&] { return race.remote.client.own_body()->number("lap") != lap; }, 20s));
  }
  EXPECT_GT(race.remote.client.own_body()->number("best_time"), 5);
  EXPECT_LT(race.remote.client.own_body()->number("best_time"), 12);
  EXPECT_EQ(race.remote.client.status().phase, Phase::playing);
  ASSERT_TRUE(race.rig.run_until([&] { return race.remote.client.status().phase == Phase::result; }, 20s));
  EXPECT_EQ(race.remote.client.status().winning_player, race.remote.client.own_player_id());
  EXPECT_EQ(race.remote.client.status().reason, "laps");
}

TEST(RacingTemplate, ALoneCarOnABadLinkIsCorrectedInUnderTwoPercentOfSnapshots) {
  WorstPrediction worst;
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    TemplateMatch race(template_game("racing"), seed);
    race.remote.play = racer(race.button("drift"));
    race.rig.run(200s);
    EXPECT_GE(race.rig.results.size(), 3U);
    // A wanderer hits the barriers and the cones too.
    race.remote.wander(seed);
    race.rig.run(100s);
    worst.add(race.remote);
  }
  worst.expect_small();
}

}  // namespace
}  // namespace tilewire::test
