// Spread, ammunition, recoil, knockback and swings.
#include <fmt/core.h>

#include "support/rig.hpp"

namespace tilewire::test {
namespace {

GamePtr armed_game(const std::string& weapon, const std::string& values = "shells = 2") {
  return game_of(
      fmt::format(R"(player = "hero"
    buttons = ["fire"]
    tiles.wall = {{}}
    kinds.pellet = {{ circle = 0.05, bullet = true, collides = ["wall", "grunt"], removed_by = ["wall", "edge", "grunt"] }}
    kinds.grunt = {{ circle = 0.4, move = {{ type = "top-down" }} }}
    kinds.crate = {{ circle = 0.4, mass = 2 }}
    [kinds.hero]
    circle = 0.4
    move = {{ type = "top-down" }}
    values = {{ {} }}
    weapons = [{{ button = "fire", cooldown = 0.5, {} }}])",
                  values, weapon),
      {"..............................", "..............................", "..............................",
       "..............................", "..............................", "..............................",
       "....................#.........", "....................#.........", "....................#.........",
       ".............................."});
}

/// A hero who faces right.
struct Armed : MatchFixture {
  explicit Armed(const std::string& weapon, Vec2 at = {5, 5})
      : MatchFixture(armed_game(weapon)), hero(join(at)) {
    hooks.ray = [this](Match&, const RayShot& shot) { rays.push_back(shot); };
  }
  void fire() {
    input(hero, {.buttons = 1});
    run(1);
    input(hero, {});
  }
  Body put(const std::string& kind, Vec2 at) { return match().spawn({.kind = kind, .at = at}); }

  Body hero;
  std::vector<RayShot> rays;
};

TEST(Weapons, PelletsAndRaysAreSpacedEvenlyOverTheSpread) {
  Armed gun("spawns = 'pellet', speed = 20, count = 5, spread = 40");
  gun.fire();
  Armed beam("ray = 3, count = 5, spread = 40");
  beam.fire();
  ASSERT_EQ(gun.match().bodies("pellet").size(), 5U);
  ASSERT_EQ(beam.rays.size(), 5U);
  for (std::size_t i = 0; i < 5; ++i) {
    const Vec2 heading = direction(-20 + 10 * static_cast<float>(i));
    EXPECT_TRUE(near(gun.match().bodies("pellet")[i].velocity(), heading * 20, 0.01));
    EXPECT_TRUE(near(beam.rays[i].to, Vec2{5, 5} + heading * 3, 0.01));
  }
}

TEST(Weapons, InAFullCircleTheLastShotDoesNotMeetTheFirst) {
  Armed nova("ray = 2, count = 4, spread = 360");
  nova.fire();
  ASSERT_EQ(nova.rays.size(), 4U);
  for (std::size_t i = 0; i < 4; ++i)
    EXPECT_TRUE(near(nova.rays[i].to, Vec2{5, 5} + direction(90 * static_cast<float>(i)) * 2, 0.01));
}

TEST(Weapons, FiringTakesOneOfTheAmmunitionAndNothingFiresAtZero) {
  Armed gun("ray = 3, count = 3, spread = 10, ammo = 'shells'");
  gun.input(gun.hero, {.buttons = 1});
  gun.run(1);
  EXPECT_EQ(gun.hero.number("shells"), 1);
  gun.run(200);
  EXPECT_EQ(gun.hero.number("shells"), 0);
  EXPECT_EQ(gun.rays.size(), 6U);
  gun.hero.add("shells", 1);
  gun.run(1);
  EXPECT_EQ(gun.rays.size(), 9U);
}

TEST(Weapons, RecoilThrowsTheShooterBackOnceForAllItsPellets) {
  Armed gun("spawns = 'pellet', speed = 20, count = 6, spread = 24, recoil = 4");
  gun.fire();
  EXPECT_EQ(gun.hero.velocity(), (Vec2{-4, 0}));
  gun.run(30);
  EXPECT_NEAR(gun.hero.position().x, 4.4, 0.05);
}

TEST(Weapons, ShotsRaysAndSwingsKnockBackWhatTheyHit) {
  for (const char* weapon : {"spawns = 'pellet', speed = 20", "ray = 5", "arc = 90, reach = 2"}) {
    Armed gun(fmt::format("{}, knockback = 12", weapon));
    const Body grunt = gun.put("grunt", {6.5, 5});
    gun.fire();
    gun.run(40);
    EXPECT_TRUE(near(grunt.position(), {6.5F + 1.6F, 5}, 0.1)) << weapon;
    EXPECT_EQ(gun.hero.position(), (Vec2{5, 5}));
  }
  Armed gun("ray = 5, knockback = 12");
  const Body crate = gun.put("crate", {7, 5});
  gun.fire();
  EXPECT_EQ(crate.velocity(), (Vec2{6, 0}));
}

TEST(Weapons, ASwingIsOneRayForEachBodyWithinItsArcAndReach) {
  Armed sword("arc = 100, reach = 2, hits = ['grunt']");
  const auto at = [](float degrees, float distance) { return Vec2{5, 5} + direction(degrees) * distance; };
  const std::vector<Body> struck{sword.put("grunt", at(0, 1)), sword.put("grunt", at(0, 2.3F)),
                                 sword.put("grunt", at(-60, 1.5))};
  sword.put("grunt", at(80, 1.5));
  sword.put("grunt", at(180, 1));
  sword.put("grunt", at(35, 2.5));
  sword.put("crate", at(45, 1.3F));
  sword.fire();
  ASSERT_EQ(sword.rays.size(), struck.size());
  for (std::size_t i = 0; i < struck.size(); ++i) {
    EXPECT_EQ(sword.rays[i].hit.value().id(), struck[i].id());
    EXPECT_NEAR(length(sword.rays[i].to - struck[i].position()), 0.4, 0.02);
  }
}

TEST(Weapons, AWallStopsASwingWhichIsThenOneMiss) {
  Armed sword("arc = 100, reach = 3, hits = ['grunt']", {19.5, 7.5});
  sword.put("grunt", {21.5, 7.5});
  sword.fire();
  ASSERT_EQ(sword.rays.size(), 1U);
  EXPECT_FALSE(sword.rays[0].hit.has_value());
}

TEST(Weapons, ASwingHitsARunnerWhereItsPlayerSawIt) {
  Rig rig(armed_game("arc = 30, reach = 2, hits = ['grunt']"));
  Remote& remote = rig.join_at({5, 5}, link(150ms));
  rig.run(2s);
  const Body runner = rig.match().spawn({.kind = "grunt", .at = {6.5, 9.5}});
  std::vector<RayShot> rays;
  Vec2 on_server;
  rig.hooks.ray = [&](Match&, const RayShot& shot) {
    rays.push_back(shot);
    on_server = runner.position();
  };
  rig.run(1s);
  runner.steer({.move = {0, -1}});
  ASSERT_TRUE(rig.run_until([&] { return remote.client.body(runner.id())->position.y <= 5; }, 2s));
  remote.client.set_input({.buttons = 1});
  remote.client.set_input({});
  rig.run(1s);
  ASSERT_EQ(rays.size(), 1U);
  EXPECT_EQ(rays[0].hit.value_or(Party{}).id(), runner.id()) << on_server;
}

std::vector<BodyView> pellets_of(const Client& client) {
  std::vector<BodyView> pellets;
  std::ranges::copy_if(client.bodies(), std::back_inserter(pellets),
                       [](const BodyView& body) { return body.kind == "pellet"; });
  return pellets;
}

TEST(Weapons, AnEmptyGunDrawsNoShotEvenIfItsAmmunitionIsPrivate) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    Rig rig(armed_game("spawns = 'pellet', speed = 20, count = 6, spread = 24, ammo = 'shells'"),
            {.seed = seed});
    Remote& remote = rig.join_at({2, 3}, bad_link());
    rig.body_of(remote).set("shells", 3.0, seed == 1 ? Audience::everyone : Audience::owner);
    rig.run(2s);
    std::set<std::uint64_t> drawn;
    remote.play = [&](Client& client) {
      for (const BodyView& pellet : pellets_of(client)) drawn.insert(pellet.key);
    };
    remote.client.set_input({.buttons = 1});
    rig.run(5s);
    EXPECT_EQ(remote.heard<WeaponFired>().size(), 3U);
    EXPECT_EQ(drawn.size(), 18U);
    EXPECT_EQ(rig.body_of(remote).number("shells"), 0);
  }
}

TEST(Weapons, PelletsAppearAtTheMuzzleAndFlyOnWithoutAJolt) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    Rig rig(armed_game("spawns = 'pellet', speed = 22, count = 6, spread = 24, recoil = 4"), {.seed = seed});
    Remote& remote = rig.join_at({12, 3}, bad_link());
    rig.run(2s);
    std::map<std::uint64_t, Vec2> last;
    remote.play = [&](Client& client) {
      for (const BodyView& pellet : pellets_of(client)) {
        const auto [known, is_new] = last.try_emplace(pellet.key, client.own_body()->position);
        EXPECT_LT(length(pellet.position - std::exchange(known->second, pellet.position)), 0.5)
            << seed << (is_new ? " at the muzzle" : " in flight");
      }
    };
    remote.client.set_input({.buttons = 1});
    rig.run(4900ms);
    EXPECT_EQ(last.size(), 60U);
    EXPECT_EQ(remote.client.stats().mispredictions, 0U);
  }
}

/// The velocity of a boss of mass 1, after a bolt with a knockback of 1 has passed through it and its parts.
Vec2 velocity_after_piercing(const std::string& speed, const std::string& wall_x) {
  MatchFixture game(R"(size = [60, 10]
    player = "hero"
    buttons = ["fire"]
    kinds.bolt = { circle = 0.1, bullet = true, collides = [], contacts = ["boss", "plate", "tail"], removed_by = ["wall"] }
    kinds.boss = { circle = 0.3, mass = 1, collides = [], parts = [
      { name = "plate", circle = 0.1, at = [-0.3, 0], sensor = true }, { name = "tail", circle = 0.1, at = [0.3, 0], sensor = true }] }
    kinds.wall = { box = [0.2, 4], body = "static" }
    kinds.hero = { circle = 0.4, move = { type = "top-down" }, weapons = [
      { button = "fire", cooldown = 9, spawns = "bolt", knockback = 1, speed = )" +
                    speed + R"( }] }
    bodies = [{ kind = "boss", tag = 1, at = [8.8, 5] }, { kind = "wall", at = [)" +
                    wall_x + ", 5] }]");
  game.input(game.join({2, 5}), {.buttons = 1});
  game.run(120);
  return game.tagged(1).velocity();
}

TEST(Weapons, APiercingShotKnocksABodyBackOnceForAllItsParts) {
  EXPECT_EQ(velocity_after_piercing("6", "30"), (Vec2{1, 0}));
  EXPECT_EQ(velocity_after_piercing("100", "30"), (Vec2{1, 0}));
}

TEST(Weapons, APiercingShotKnocksBackEvenIfAWallRemovesItInTheSameTick) {
  EXPECT_EQ(velocity_after_piercing("120", "9.6"), (Vec2{1, 0}));
}

}  // namespace
}  // namespace tilewire::test
