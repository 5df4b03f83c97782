#include <fmt/core.h>

#include "support/table.hpp"

namespace tilewire::test {
namespace {

constexpr Input jump{.buttons = 1};

Rows flat() {
  Rows rows(30, std::string(60, '.'));
  rows.back() = std::string(60, '#');
  return rows;
}

class Stage : public Table {
 public:
  explicit Stage(Vec2 at = {5, 28.5}, const Rows& rows = flat(), const std::string& move = "",
                 const std::string& more = "")
      : Table(fmt::format(R"(player = "hero"
          gravity = [0, 20]
          tiles.wall = {{}}
          tiles.ledge = {{ one_way = true }}
          tiles.spring = {{ spring = [0, -20] }}
          kinds.lift = {{ box = [3, 0.5], body = "kinematic" }}
          kinds.hero = {{ box = [0.8, 1], move = {{ {} type = "platformer" }} }}
          {})",
                          move, more),
              rows),
        hero(join(at)) {
    run(30);
  }

  void hold(const Input& held, int ticks) {
    input(hero, held);
    run(ticks);
  }

  /// Whether a press of the button throws the hero upward.
  bool jumps() {
    hold({}, 1);
    hold(jump, 1);
    return std::abs(hero.velocity().y - (-6.25 + 20.0 / 60)) < 0.001;
  }

  Body hero;
};

TEST(Platformer, ItAcceleratesAndDragsByTheReferenceValues) {
  Stage stage;
  stage.hold({.move = {1, 0}}, 10);
  EXPECT_EQ(stage.hero.velocity().x, 7.8125);
  stage.run(10);
  EXPECT_EQ(stage.hero.velocity().x, 15.625);
  stage.run(10);
  EXPECT_EQ(stage.hero.velocity().x, 15.625);
  stage.hold({}, 49);
  EXPECT_EQ(stage.hero.velocity().x, 0.3125);
  stage.run(1);
  EXPECT_EQ(stage.hero.velocity().x, 0);
  stage.run(5);
  EXPECT_EQ(stage.hero.velocity(), Vec2{});
  stage.hold({.move = {-1, 0}}, 1);
  EXPECT_EQ(stage.hero.angle(), 180);
}

TEST(Platformer, HoldingTheButtonJumpsOnce) {
  Stage stage;
  int take_offs = 0;
  stage.input(stage.hero, jump);
  stage.run(200, [&] { take_offs += stage.hero.velocity().y < -5.9 ? 1 : 0; });
  EXPECT_EQ(take_offs, 1);
}

TEST(Platformer, AThirdPressAtTheTopOfTheArcDoesNothingUntilItStandsAgain) {
  Stage stage;
  EXPECT_TRUE(stage.jumps());
  stage.run(16);
  EXPECT_TRUE(stage.jumps());
  for (int press = 0; press < 15; ++press) EXPECT_FALSE(stage.jumps());
  stage.run(60);
  EXPECT_TRUE(stage.jumps());
  EXPECT_TRUE(stage.jumps());
}

TEST(Platformer, WallsAndCeilingsNeitherRefillJumpsNorHoldIt) {
  Rows rows(30, "...#");
  rows.front() = "####";
  Stage stage({2.58F, 1.6F}, rows, "jumps = 1,", "");
  stage.hero.teleport({2.58F, 1.6F});
  stage.hero.set_velocity({0, -10});
  stage.input(stage.hero, {.move = {1, 0}});
  stage.run(2);
  float speed = stage.hero.velocity().y;
  for (int tick = 0; tick < 80; ++tick) {
    stage.hold({.move = {1, 0}, .buttons = static_cast<Buttons>(tick % 2)}, 1);
    ASSERT_NEAR(stage.hero.velocity().y - std::exchange(speed, stage.hero.velocity().y), 20.0 / 60, 0.001)
        << tick;
  }
}

TEST(Platformer, ItStandsStillOnASlopeAndRunsUpAndOverIt) {
  const Rows rows{"....................",  "....................",  "....................",
                  "......./##\\.........", "....../####\\........", "...../######\\.......",
                  "####################"};
  for (const float x : {6.0F, 6.37F, 11.5F}) {
    Stage stage({x, 2}, rows);
    stage.run(30);
    const Vec2 landed = stage.hero.position();
    EXPECT_NEAR(landed.x, x, 0.12);
    stage.run(600);
    EXPECT_TRUE(near(stage.hero.position(), landed, 0.002));
    EXPECT_TRUE(stage.jumps());
  }
  Stage stage({2, 5.4F}, rows, "max_speed = 4,");
  stage.hold({.move = {1, 0}}, 300);
  EXPECT_GT(stage.hero.position().x, 16);
}

TEST(Platformer, ItRidesAMovingPlatformThroughItsTurns) {
  for (const char* points :
       {"[[10, 20], [16, 20]]", "[[10, 20], [10, 14]]", "[[10, 20], [14, 24], [18, 20]]"}) {
    Stage stage(
        {10, 19.24F}, flat(), "",
        fmt::format("bodies = [{{ kind = 'lift', tag = 1, path = {{ points = {}, speed = 4 }} }}]", points));
    const Vec2 seat = stage.hero.position() - stage.tagged(1).position();
    EXPECT_NEAR(seat.y, -0.75, 0.03);
    stage.run(600, [&] {
      ASSERT_TRUE(near(stage.hero.position() - stage.tagged(1).position(), seat, 0.03)) << points;
    });
  }
}

TEST(Platformer, AOneWayPlatformIsSolidOnlyFromAbove) {
  const Rows rows{"........", "........", "........", "........", "...==...", "........", "########"};
  for (const std::string more : {"",
                                 "kinds.plank = { box = [2, 1], body = 'static', one_way = true }\nbodies = "
                                 "[{ kind = 'plank', at = [4, 4.5] }]"}) {
    Rows own = rows;
    if (!more.empty()) own[4] = "........";
    Stage stage({4, 5.5}, own, "jump_speed = 11,", more);
    stage.hold(jump, 90);
    EXPECT_NEAR(stage.hero.position().y, 3.5, 0.02);
    stage.hero.teleport({1, 4.3F});
    stage.hero.set_velocity({15, -3});
    stage.hold({.move = {1, 0}}, 20);
    EXPECT_GT(stage.hero.position().x, 5.9);
  }
}

TEST(Platformer, ASpringSendsABodyUpByItsMassWhateverItsFallAndIsAWallFromTheSide) {
  Rows rows = flat();
  rows[28][10] = '^';
  for (const auto& [mass, height] : {std::pair{1, 27.0F}, {1, 5.0F}, {2, 20.0F}}) {
    Stage stage({5, 28.5}, rows, "", fmt::format("kinds.crate = {{ box = [0.5, 0.5], mass = {} }}", mass));
    const Body crate = stage.match().spawn({.kind = "crate", .at = {10.5, height}});
    while (crate.velocity().y >= 0) stage.run(1);
    EXPECT_EQ(crate.velocity(), (Vec2{0, -20.0F / static_cast<float>(mass)}));
    stage.run(1);
    EXPECT_NEAR(crate.velocity().y, -20.0 / mass + 20.0 / 60, 0.001);
    stage.hold({.move = {1, 0}}, 40);
    EXPECT_TRUE(near(stage.hero.position(), {9.6F, 28.5}, 0.03));
  }
}

TEST(Platformer, CoyoteTimeKeepsTheGroundJumpForAMoment) {
  Rows rows = flat();
  rows[10].replace(0, 6, "######");
  for (const auto& [wait, allowed] : {std::pair{3, true}, {10, false}}) {
    Stage stage({5, 9.5}, rows, "jumps = 1, coyote_time = 0.1,");
    stage.input(stage.hero, {.move = {1, 0}});
    while (stage.hero.velocity().y <= 0) stage.run(1);
    stage.run(wait);
    EXPECT_EQ(stage.jumps(), allowed);
  }
}

TEST(Platformer, AJumpBufferRemembersAPressFromJustBeforeLanding) {
  for (const auto& [option, remembered] : {std::pair{"", false}, {"jump_buffer = 0.1,", true}}) {
    Stage stage({5, 28.5}, flat(), std::string("jumps = 1,") + option);
    stage.hold(jump, 1);
    stage.hold({}, 32);
    stage.hold(jump, 10);
    EXPECT_EQ(stage.hero.velocity().y < 0, remembered);
  }
}

TEST(Platformer, AnEarlyReleaseLowersTheJumpOnlyIfAskedFor) {
  const auto height = [](const std::string& option) {
    Stage stage({5, 28.5}, flat(), option);
    stage.hold(jump, 3);
    stage.input(stage.hero, {});
    float top = 100;
    stage.run(60, [&] { top = std::min(top, stage.hero.position().y); });
    return stage.hero.position().y - top;
  };
  EXPECT_NEAR(height(""), 0.925, 0.02);
  EXPECT_LT(height("jump_cut = 0.4,"), 0.45);
}

TEST(Platformer, ItStandsOnAnEnemyWithoutMovingIt) {
  Stage stage;
  const Body rider = stage.join({5.2F, 24});
  const Vec2 below = stage.hero.position();
  stage.run(120);
  EXPECT_TRUE(near(stage.hero.position(), below, 0.001));
  EXPECT_NEAR(rider.position().y, below.y - 0.98, 0.01);
}

}  // namespace
}  // namespace tilewire::test
