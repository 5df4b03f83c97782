// How a platformer follows slopes, steep faces and one-way tiles. Each case also runs on the mirror image.
#include "support/terrain.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "cli/review/review.hpp"
#include "sim/math/random.hpp"
#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

constexpr float nowhere = 1000;
/// On flat ground, a body rests this much lower than its stated size suggests, at most.
constexpr float touching = 0.03F;

struct Build {
  bool round = false;
  float max_speed = 15.625F;
  float jump_speed = 6.25F;
  std::string more{};

  /// A box with a controller is built 0.04 smaller. A circle may sink a little into what it hits.
  float half_width() const { return round ? 0.392F : 0.38F; }
  float half_height() const { return round ? 0.392F : 0.43F; }
  std::string keys() const {
    return fmt::format("{}, move = {{ {} type = 'platformer', max_speed = {}, jump_speed = {} }}",
                       round ? "circle = 0.4" : "box = [0.8, 0.9]", more, max_speed, jump_speed);
  }
};

const std::vector<Build> builds{
    {},
    {.max_speed = 8, .jump_speed = 12, .more = "jumps = 1, coyote_time = 0.1,"},
    {.max_speed = 30, .jump_speed = 14, .more = "acceleration = 120, drag = 120, jump_cut = 0.5,"},
    {.round = true, .max_speed = 12, .jump_speed = 12}};

/// A lone player on terrain.
class Runner : public MatchFixture {
 public:
  Runner(const Terrain& terrain, Build chosen, float x)
      : MatchFixture(terrain.game(chosen.keys())),
        build(std::move(chosen)),
        surfaces(terrain.surfaces()),
        hero(join({x, 1})) {
    float y = nowhere;
    for (const Segment& segment : terrain.ground) y = std::min(y, resting_y(segment, x));
    hero.teleport({x, y - 0.05F});
    run(20);
  }

  /// The y of the hero's centre if it rested on this segment alone.
  float resting_y(const Segment& segment, float x) const {
    const float reach = build.half_width();
    const float least = std::max(segment.left.x, x - reach);
    const float most = std::min(segment.right.x, x + reach);
    if (least > most) return nowhere;
    const float gradient = segment.gradient();
    const float touch =
        std::clamp(x - reach * gradient / (build.round ? std::hypot(1.0F, gradient) : 1e-3F), least, most);
    const float below = build.round ? std::sqrt(std::max(0.0F, reach * reach - (touch - x) * (touch - x)))
                                    : build.half_height();
    return segment.left.y + gradient * (touch - segment.left.x) - below;
  }

  /// The height above the nearest surface below. It is negative inside solid ground.
  float clearance(bool walkable_only = false) const {
    const Vec2 at = hero.position();
    float least = nowhere;
    for (const Segment& segment : surfaces) {
      if (std::abs(segment.left.x - at.x) > 2 || (walkable_only && !segment.walkable())) continue;
      const float height = resting_y(segment, at.x) - at.y;
      if (!segment.one_way || height > -touching) least = std::min(least, height);
    }
    return least;
  }

  /// What `check` prints: the height of one jump, and of all together.
  std::pair<float, float> stated_heights() const {
    std::pair<float, float> heights;
    const std::string line = cli::review(state.game()).heights.at(0);
    const int read =
        std::sscanf(line.c_str(), "hero jumps %f tiles high, and %f", &heights.first, &heights.second);
    const bool has_one_jump = line.ends_with("high");
    EXPECT_EQ(read, has_one_jump ? 1 : 2);
    if (has_one_jump) heights.second = heights.first;
    return heights;
  }

  void hold(float move, bool jump = false) { input(hero, {.move = {move, 0}, .buttons = jump ? 1U : 0U}); }

  Build build;
  std::vector<Segment> surfaces;
  Body hero;
};

/// Runs of columns, each as a count and a drop.
Terrain hill(float start, const std::vector<std::pair<std::size_t, float>>& runs) {
  std::vector<float> drops;
  for (const auto& [count, drop] : runs) drops.insert(drops.end(), count, drop);
  return Terrain::of_drops(start, drops);
}

/// Calls `test(runner, heading)` for each build, from 2 tiles inside each end of the terrain and its mirror
/// image.
template <class Test>
void both_ways(const Terrain& terrain, Test test) {
  for (const Build& build : builds) {
    for (const float heading : {1.0F, -1.0F}) {
      SCOPED_TRACE(fmt::format("{}, heading {}", build.keys(), heading));
      Runner runner(heading > 0 ? terrain : terrain.mirrored(), build, heading > 0 ? 2 : terrain.width() - 2);
      test(runner, heading);
    }
  }
}

TEST(Terrain, ARunnerStaysOnTheGroundOverCrestsAndPeaks) {
  for (const float drop : {1.0F, 0.5F}) {
    const Terrain terrain = hill(30, {{12, 0}, {4, -drop}, {5, 0}, {4, drop}, {4, -drop}, {6, drop}, {6, 0}});
    both_ways(terrain, [&](Runner& runner, float heading) {
      runner.hold(heading);
      runner.run(400, [&] { ASSERT_LT(runner.clearance(), 0.05) << runner.hero.position(); });
      EXPECT_NEAR(runner.hero.position().x, heading > 0 ? terrain.width() - 0.4 : 0.4, 0.05);
    });
  }
}

TEST(Terrain, ALedgeAKnockAndABouncyFloorStillLaunch) {
  Terrain cliff = hill(20, {{30, 0}});
  for (std::size_t x = 15; x < cliff.ground.size(); ++x)
    cliff.ground[x].left.y = cliff.ground[x].right.y = 21;
  both_ways(cliff, [](Runner& runner, float heading) {
    float highest = 0;
    runner.hold(heading);
    runner.run(150, [&] {
      highest = std::max(highest, runner.clearance());
      if (highest > 0.5) return;
      // It leaves the ledge level, and is not pulled around its corner.
      ASSERT_LT(runner.hero.velocity().y, 2.5);
    });
    EXPECT_GT(highest, 0.9);
  });

  both_ways(hill(30, {{4, 0}, {20, 0.25F}}), [](Runner& runner, float heading) {
    runner.hold(heading);
    runner.run(30);
    const float from = runner.hero.position().y;
    runner.hero.set_velocity({runner.hero.velocity().x, -12});
    runner.run(23);
    EXPECT_NEAR(from - runner.hero.position().y, 2.3, 0.02);
  });

  MatchFixture bouncy(
      "player = 'hero'\ngravity = [0, 30]\ntiles.wall = { restitution = 0.8 }\nkinds.hero = { " +
          Build{}.keys() + " }",
      {"...", "...", "...", "...", "...", "###"});
  const Body hero = bouncy.join({1.5, 1});
  float fastest_rise = 0;
  bouncy.run(60, [&] { fastest_rise = std::min(fastest_rise, hero.velocity().y); });
  EXPECT_NEAR(fastest_rise, -0.8 * std::sqrt(2 * 30 * 3.55), 0.6);
}

TEST(Terrain, EveryJumpOnADescentWorks) {
  for (int wait = 20; wait < 42; wait += 3) {
    both_ways(hill(8, {{4, 0}, {28, 1}, {4, 0}}), [&](Runner& runner, float heading) {
      runner.hold(heading);
      runner.run(wait);
      runner.hold(heading, true);
      runner.run(1);
      EXPECT_NEAR(runner.hero.velocity().y, 0.5 - runner.build.jump_speed, 0.01) << wait;
    });
  }
}

TEST(Terrain, AJumpWhileClimbingClearsTheSlopeAsOnTheFlatAndDoesNotBrake) {
  for (const float drop : {-1.0F, -0.5F}) {
    both_ways(hill(38, {{6, 0}, {32, drop}, {4, 0}}), [](Runner& runner, float heading) {
      runner.hold(heading);
      while (runner.hero.position().y > 34) runner.run(1);
      const float speed = runner.hero.velocity().x * heading;
      float highest = 0;
      runner.hold(heading, true);
      runner.run(30, [&] { highest = std::max(highest, runner.clearance()); });
      EXPECT_NEAR(highest, runner.stated_heights().first, 0.1);
      EXPECT_GT(runner.hero.velocity().x * heading, speed * 0.7);
    });
  }
}

TEST(Terrain, InputGivesNoLiftOnASteepFaceAndDoesNotHoldABodyOnIt) {
  for (const float drop : {-1.125F, -1.5F, -1.75F, -4.0F}) {
    both_ways(hill(38, {{12, 0}, {8, drop}, {4, 0}}), [&](Runner& runner, float heading) {
      const float floor = runner.hero.position().y;
      runner.hold(heading);
      runner.run(150, [&] { ASSERT_LT(floor - runner.hero.position().y, 0.03) << drop; });
      float highest = 0;
      runner.hold(heading, true);
      runner.run(90, [&] { highest = std::max(highest, floor - runner.hero.position().y); });
      EXPECT_NEAR(highest, runner.stated_heights().first, 0.03) << drop;
      EXPECT_NEAR(runner.hero.position().y, floor, 0.03) << drop;
    });
  }
}

TEST(Terrain, ASteepStaticBodyIsAsMuchAWallAsSteepTiles) {
  MatchFixture fixture(R"(size = [60, 30]
    gravity = [0, 30]
    player = "hero"
    kinds.hero = { box = [0.8, 0.9], move = { type = "platformer", max_speed = 8, jump_speed = 12, jumps = 1 } }
    kinds.cliff = { body = "static", polygon = [[0, 0], [11.547, -20], [16.547, -20], [16.547, 0]] }
    bodies = [{ kind = "cliff", at = [10, 30] }])");
  const Body hero = fixture.join({8, 29.55F});
  float top = 30;
  for (const Buttons jump : {0U, 1U}) {
    fixture.input(hero, {.move = {1, 0}, .buttons = jump});
    fixture.run(jump != 0 ? 226 : 14, [&] { top = std::min(top, hero.position().y); });
  }
  EXPECT_NEAR(29.55 - top, 2.3, 0.05);
}

TEST(Terrain, ABodyThatIsWedgedBetweenSteepFacesCanJumpOut) {
  for (const Build& build : builds) {
    Runner runner(hill(20, {{3, 0}, {2, 2}, {2, -2}, {3, 0}}), build, 5);
    for (int jump = 0; jump < 4; ++jump) {
      runner.hold(0, true);
      runner.run(1);
      EXPECT_NEAR(runner.hero.velocity().y, 0.5 - build.jump_speed, 0.01) << build.keys();
      runner.hold(0);
      runner.run(90);
    }
  }
}

TEST(Terrain, EveryOneWayTileKeepsItsOwnTop) {
  Terrain terrain = hill(30, {{40, 0}});
  for (int x = 0; x < 40; ++x) {
    // A floor that crosses two chunk borders, with a shelf and stairs on it, and another row beneath.
    for (int y = 21; y >= 20 - (x > 6 && x < 19 ? 1 : 0) - std::clamp(x - 28, 0, 4); --y)
      terrain.shelves.push_back({x, y});
  }
  both_ways(terrain, [](Runner& runner, float heading) {
    for (const float top : {20.0F, 21.0F}) {
      runner.hero.teleport({heading > 0 ? 1.0F : 39.0F, top - 0.5F});
      runner.hero.set_velocity({});
      runner.hold(0);
      runner.run(20);
      const float y = runner.hero.position().y;
      runner.hold(heading);
      runner.run(320, [&] { ASSERT_NEAR(runner.hero.position().y, y, 0.012) << runner.hero.position(); });
      EXPECT_NEAR(y, top - runner.build.half_height(), touching);
      EXPECT_NEAR(runner.hero.position().x, heading > 0 ? 39.6 : 0.4, 0.05);
    }
  });
}

const Rows pyramid{"....................",  "....................",  "......../\\..........",
                   "......./##\\.........", "....../####\\........", "####################"};

TEST(Terrain, ItFollowsOneWaySlopesAndSolidOnesAtAnyTickRate) {
  for (const int rate : {20, 60, 144}) {
    for (const bool one_way : {false, true}) {
      for (const float heading : {1.0F, -1.0F}) {
        MatchFixture fixture(fmt::format("player = 'hero'\ngravity = [0, 30]\ntick_rate = {}\ntiles.wall = "
                                         "{{ one_way = {} }}\nkinds.hero = {{ {} }}",
                                         rate, one_way, Build{}.keys()),
                             pyramid);
        const Body hero = fixture.join({9 - 8 * heading, 4.5});
        fixture.run(rate / 2);
        float top = 5;
        fixture.input(hero, {.move = {heading, 0}});
        fixture.run(2 * rate, [&] {
          const Vec2 at = hero.position();
          const float ground = std::clamp(2 + std::abs(at.x - 9) - 0.38F, 2.0F, 5.0F);
          ASSERT_NEAR(at.y + 0.45, ground, 0.05)
              << rate << " ticks a second, one-way " << one_way << ", at " << at;
          top = std::min(top, ground);
        });
        EXPECT_EQ(top, 2);
      }
    }
  }
}

TEST(Terrain, AControllerThatWrapsThePlatformerKeepsItsFiveSlotsAndCanLiftOff) {
  class Jetpack : public Controller {
   public:
    explicit Jetpack(ControllerSetup& setup) : legs_(platformer(setup)) {
      EXPECT_EQ(number(setup.slot()), 7);
    }
    void drive(DrivenBody& body) const override {
      legs_->drive(body);
      if (body.input().move.y < 0) body.set_velocity({body.velocity().x, -2});
    }

   private:
    std::unique_ptr<Controller> legs_;
  };
  Extensions extensions;
  extensions.controllers["jetpack"] = [](ControllerSetup& setup) { return std::make_unique<Jetpack>(setup); };
  MatchFixture fixture(
      "player = 'hero'\ngravity = [0, 30]\nbuttons = ['jump']\ntiles.wall = {}\n"
      "kinds.hero = { box = [0.8, 0.9], move = { type = 'jetpack' } }",
      pyramid, extensions);
  const Body hero = fixture.join({14, 4.5});
  fixture.run(30);
  const float floor = hero.position().y;
  fixture.input(hero, {.move = {0.3F, -1}});
  fixture.run(40);
  EXPECT_NEAR(floor - hero.position().y, 1, 0.01);
}

/// Whether the surface that the hero stands on goes on unbroken and walkable for this far on both sides.
bool is_on_open_ground(const Runner& runner, float range) {
  const Vec2 at = runner.hero.position();
  const auto& all = runner.surfaces;
  const auto under = std::ranges::find_if(all, [&](const Segment& segment) {
    return segment.walkable() && std::abs(runner.resting_y(segment, at.x) - at.y) < touching;
  });
  if (under == all.end()) return false;
  for (const auto& [start, end] :
       {std::pair{&Segment::left, &Segment::right}, {&Segment::right, &Segment::left}}) {
    const float side = end == &Segment::right ? 1 : -1;
    for (auto reached = under; ((*reached).*end - at).x * side < range;) {
      reached = std::ranges::find(all, (*reached).*end, start);
      if (reached == all.end() || !reached->walkable()) return false;
    }
  }
  return true;
}

struct Coverage {
  int steps = 0;
  int jumps = 0;
};

/// Plays at random, and checks each tick.
void check_random_play(Runner& runner, float heading, sim::Random& random, Coverage& seen) {
  const Build& build = runner.build;
  const float stated = runner.stated_heights().second;
  const float range = 2 * build.half_width() + build.max_speed / 60 + 0.1F;
  // The y at which the hero would rest on the highest walkable ground that it has been over since it last
  // stood.
  float highest_ground = runner.hero.position().y;
  float move = heading;
  int since_jump = 100;
  int ticks_on_ground = 0;
  for (int tick = 0; tick < 900; ++tick, ++since_jump) {
    if (random.chance(0.03)) move = random.chance(0.7) ? heading : static_cast<float>(random.between(-1, 1));
    const bool press = since_jump > 12 && random.chance(0.025);
    if (press) since_jump = 0;
    const Vec2 from = runner.hero.position();
    const bool stood = ticks_on_ground >= 3 && is_on_open_ground(runner, range);
    runner.hold(move, since_jump < 10);
    runner.run(1);

    const Vec2 to = runner.hero.position();
    const float clearance = runner.clearance();
    const auto where = [&] {
      return fmt::format("tick {}, from ({}, {}) to ({}, {})", tick, from.x, from.y, to.x, to.y);
    };
    if (stood && press) {
      ++seen.jumps;
      ASSERT_LT(runner.hero.velocity().y, 0.51 - build.jump_speed) << "it lost a jump, at " << where();
    } else if (stood) {
      ++seen.steps;
      ASSERT_LT(clearance, 0.05) << "it left the ground, at " << where();
    }
    ASSERT_GT(clearance, -0.06) << "it is inside the ground, at " << where();
    for (const Segment& shelf : runner.surfaces) {
      const bool over = shelf.one_way && std::min(from.x, to.x) >= shelf.left.x - 0.3F &&
                        std::max(from.x, to.x) <= shelf.right.x + 0.3F;
      if (!over || from.y + build.half_height() > shelf.left.y) continue;
      ASSERT_LT(to.y, runner.resting_y(shelf, to.x) + 0.06) << "it fell through a shelf, at " << where();
    }
    ticks_on_ground = clearance < touching && since_jump > 2 &&
                              (stood || runner.hero.velocity().y > -0.1 || ticks_on_ground > 0)
                          ? ticks_on_ground + 1
                          : 0;
    highest_ground = std::min(stood ? from.y : highest_ground, to.y + runner.clearance(true));
    ASSERT_LT(highest_ground - to.y, stated + 0.05) << "it is higher than `check` says, at " << where();
  }
}

TEST(Terrain, OnRandomTerrainItStaysOnTheGroundJumpsWhenToldAndGetsNoHigherThanCheckSays) {
  Coverage seen;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    sim::Random random(seed);
    both_ways(Terrain::random(seed),
              [&](Runner& runner, float heading) { check_random_play(runner, heading, random, seen); });
  }
  EXPECT_GT(seen.steps, 10000);
  EXPECT_GT(seen.jumps, 250);
}

}  // namespace
}  // namespace tilewire::test
