// How often a lone player on a bad link is corrected, with each of the mechanics.
#include <fmt/core.h>

#include "mechanics/bridge.hpp"
#include "support/rig.hpp"

namespace tilewire::test {
namespace {

struct Corrected {
  double percent = 0;
  /// 99% of the snapshots were within this distance of their prediction.
  double p99 = 0;
};

using Scene = std::function<void(Rig&, Remote&, std::uint64_t seed)>;

/// The worst of three seeds, each played for four minutes in so many matches. The player wanders, unless the
/// scene says otherwise.
Corrected corrected_in(const GamePtr& game, const Scene& scene = {}, const std::string& mode = "",
                       std::uint64_t matches = 1) {
  Corrected worst;
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    std::uint64_t wrong = 0;
    std::vector<float> distances;
    for (std::uint64_t own_seed = seed; own_seed <= 3 * matches; own_seed += 3) {
      Rig rig(game,
              {.mode = mode.empty() ? std::nullopt : std::optional(shipped_mode(mode)), .seed = own_seed});
      Remote& remote = rig.join(bad_link());
      remote.wander(own_seed);
      if (scene) scene(rig, remote, own_seed);
      rig.run(240.0s / matches);
      wrong += remote.client.stats().mispredictions;
      distances.insert(distances.end(), remote.corrections.begin(), remote.corrections.end());
    }
    EXPECT_GT(distances.size(), 6000U);
    worst.percent =
        std::max(worst.percent, 100.0 * static_cast<double>(wrong) / static_cast<double>(distances.size()));
    worst.p99 = std::max(worst.p99, quantile(distances, 0.99));
  }
  testing::Test::RecordProperty("corrected", fmt::format("{:.3f}%, p99 {:.4f}", worst.percent, worst.p99));
  return worst;
}

/// Counts the frames in which a condition holds, to show that the player has met what a test is about.
Scene counting(int& frames, const std::function<bool(const Client&)>& holds) {
  return [&frames, holds](Rig&, Remote& remote, std::uint64_t) {
    remote.play = [&frames, holds, play = remote.play](Client& client) {
      play(client);
      if (client.own_body() != nullptr && holds(client)) ++frames;
    };
  };
}

/// Makes the player walk at one body of a kind for two seconds, and then at the next.
Scene ramming(const std::string& kind, int& frames) {
  return [kind, &frames](Rig&, Remote& remote, std::uint64_t seed) {
    remote.play = [kind, &frames, seed](Client& client) {
      std::vector<const BodyView*> targets;
      for (const BodyView& body : client.bodies()) {
        if (body.kind == kind) targets.push_back(&body);
      }
      if (targets.empty() || client.own_body() == nullptr) return;
      const auto turn = static_cast<std::uint64_t>(number(client.tick()) / 120);
      const Vec2 way = targets[turn * seed % targets.size()]->position - client.own_body()->position;
      if (number(client.tick()) % 20 == 0) client.set_input({.move = unit(way)});
      if (std::ranges::any_of(targets, [](const BodyView* body) { return length(body->velocity) > 0.2F; }))
        ++frames;
    };
  };
}

TEST(PredictedMechanics, IceMudAndBelts) {
  int on_surfaces = 0;
  const GamePtr game = game_of(R"(player = "hero"
    tiles.wall = {}
    tiles.river = { sensor = true, surface = { grip = 0.1 } }
    tiles.grass = { sensor = true, surface = { speed = 0.4 } }
    tiles.ledge = { sensor = true, surface = { push = [4, 0] } }
    tiles.spring = { sensor = true, surface = { push = [-2, -3], grip = 0.5 } }
    kinds.hero = { box = [0.9, 0.9], move = { type = "top-down" } })",
                               {R"(~~~~~..""""~)", R"(~~#~~..""#"~)", R"(~~~~~^^""""~)", "======^====.",
                                R"(""..#~^~~~~~)", R"(""..~~^~~#~~)", R"(""..~~^~~~~~)"});
  const auto is_on_one = [](const Client& client) {
    return !client.level().classes(client.level().cell_at(client.own_body()->position)).empty();
  };
  EXPECT_LT(corrected_in(game, counting(on_surfaces, is_on_one)).percent, 0.2);
  EXPECT_GT(on_surfaces, 20000);
}

TEST(PredictedMechanics, LaddersOneWayFloorsAndSurfacesUnderGravity) {
  int high_up = 0;
  const GamePtr game =
      game_of(R"(player = "hero"
    gravity = [0, 20]
    tiles.wall = { surface = { grip = 0.1 } }
    tiles.steel = { surface = { push = [-3, 0] } }
    tiles.river = { surface = { speed = 0.5 } }
    tiles.ledge = { one_way = true }
    tiles.grass = { sensor = true, surface = { climb = true } }
    kinds.hero = { box = [0.8, 0.9], move = { type = "platformer", max_speed = 6, jump_speed = 9, drop_through = true } })",
              {"............", "............", R"(""===""==="")", R"(""...""..."")", R"(""===""==="")",
               R"(""...""..."")", R"(""===""==="")", R"(""...""..."")", "####%%%%~~~~"});
  const auto is_high_up = [](const Client& client) { return client.own_body()->position.y < 4; };
  EXPECT_LT(corrected_in(game, counting(high_up, is_high_up)).percent, 0.2);
  EXPECT_GT(high_up, 2000);
}

TEST(PredictedMechanics, BreakingWallsInTanks) {
  std::size_t broken = 0;
  const auto count_walls = [&](const Client& client) {
    for (const Event& event : client.events()) broken += event.as<TileChanged>() != nullptr ? 1U : 0U;
    return false;
  };
  int unused = 0;
  EXPECT_LT(corrected_in(shipped_game("tanks"), counting(unused, count_walls), "tanks").percent, 0.3);
  EXPECT_GT(broken, 150U);
}

TEST(PredictedMechanics, PushingCratesInFlags) {
  int moving = 0;
  EXPECT_LT(corrected_in(shipped_game("flags"), {}, "flags").percent, 1);
  EXPECT_LT(corrected_in(shipped_game("flags"), ramming("crate", moving), "flags").percent, 1);
  EXPECT_GT(moving, 500);
}

TEST(PredictedMechanics, PushingNineCratesIntoEachOther) {
  std::string crates;
  for (int i = 0; i < 9; ++i) {
    const auto [row, column] = std::div(i, 3);
    crates += fmt::format("{{ kind = 'crate', at = [{}, {}] }},", 4.9 + 1.1 * column, 3.9 + 1.1 * row);
  }
  const GamePtr game = game_of(fmt::format(R"(size = [12, 10]
    player = "hero"
    kinds.hero = {{ circle = 0.45, move = {{ type = "top-down" }} }}
    kinds.crate = {{ box = [1, 1], damping = 3 }}
    bodies = [{}])",
                                           crates));
  int moving = 0;
  // After a while the crates are all against the edge.
  EXPECT_LT(corrected_in(game, ramming("crate", moving), "", 20).percent, 2);
  EXPECT_GT(moving, 20000);
}

TEST(PredictedMechanics, PushingAHingedGate) {
  const GamePtr game = game_of(R"(size = [5, 4]
    player = "hero"
    kinds.hero = { circle = 0.4, move = { type = "top-down" } }
    kinds.gate = { box = [0.3, 2], damping = 1, joints = [{ type = "hinge", at = [0, -0.9], limits = [-100, 100] }] }
    bodies = [{ kind = "gate", at = [2.5, 2] }])");
  int moving = 0;
  const auto swings = [](const Client& client) {
    return length(std::ranges::find(client.bodies(), "gate", &BodyView::kind)->velocity) > 0.2F;
  };
  const Corrected corrected = corrected_in(game, counting(moving, swings));
  EXPECT_LT(corrected.percent, 2);
  EXPECT_LT(corrected.p99, 0.02);
  EXPECT_GT(moving, 5000);
}

TEST(PredictedMechanics, CrossingARopeBridge) {
  const std::string air(14, '.');
  const std::string banks = "#............#";
  const GamePtr game = bridge_game(1.5, 3.1, {air, air, air, banks, banks, banks, banks});
  const Corrected corrected = corrected_in(
      game, [](Rig& rig, Remote& remote, std::uint64_t) { rig.body_of(remote).teleport({7, 1}); });
  EXPECT_LT(corrected.percent, 2);
  EXPECT_LT(corrected.p99, 0.02);
}

TEST(PredictedMechanics, RecoilAndAPartThatTurns) {
  const GamePtr game = game_of(R"(player = "hero"
    buttons = ["fire"]
    tiles.wall = {}
    kinds.pellet = { circle = 0.05, bullet = true, collides = ["wall"], removed_by = ["wall", "edge"] }
    [kinds.hero]
    circle = 0.4
    move = { type = "top-down" }
    parts = [{ name = "shield", box = [0.1, 0.8], at = [0.5, 0] }]
    weapons = [{ button = "fire", cooldown = 0.6, spawns = "pellet", speed = 22, count = 6, spread = 24, recoil = 4 }])",
                               {"............", "..##....#...", "..#.....#...", "............",
                                "............", "....##....#.", "............"});
  EXPECT_LT(corrected_in(game).percent, 0.3);
}

}  // namespace
}  // namespace tilewire::test
