#include <fmt/core.h>

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

constexpr Input jump_held{.buttons = 1};

Rows flat() {
  Rows rows(30, std::string(60, '.'));
  rows.back() = std::string(60, '#');
  return rows;
}

class Course : public MatchFixture {
 public:
  explicit Course(Vec2 at = {5, 28.5}, const Rows& rows = flat(), const std::string& move = "",
                  const std::string& more = "")
      : MatchFixture(fmt::format(R"(player = "hero"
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
    hold(jump_held, 1);
    return std::abs(hero.velocity().y - (-6.25 + 20.0 / 60)) < 0.001;
  }

  Body hero;
};

TEST(Platformer, ItAcceleratesAndDragsByTheReferenceValues) {
  Course course;
  course.hold({.move = {1, 0}}, 10);
  EXPECT_EQ(course.hero.velocity().x, 7.8125);
  course.run(10);
  EXPECT_EQ(course.hero.velocity().x, 15.625);
  course.run(10);
  EXPECT_EQ(course.hero.velocity().x, 15.625);
  course.hold({}, 49);
  EXPECT_EQ(course.hero.velocity().x, 0.3125);
  course.run(1);
  EXPECT_EQ(course.hero.velocity().x, 0);
  course.run(5);
  EXPECT_EQ(course.hero.velocity(), Vec2{});
  course.hold({.move = {-1, 0}}, 1);
  EXPECT_EQ(course.hero.angle(), 180);
}

TEST(Platformer, HoldingTheButtonJumpsOnce) {
  Course course;
  int take_offs = 0;
  course.input(course.hero, jump_held);
  course.run(200, [&] { take_offs += course.hero.velocity().y < -5.9 ? 1 : 0; });
  EXPECT_EQ(take_offs, 1);
}

TEST(Platformer, AThirdPressAtTheTopOfTheArcDoesNothingUntilItStandsAgain) {
  Course course;
  EXPECT_TRUE(course.jumps());
  course.run(16);
  EXPECT_TRUE(course.jumps());
  for (int press = 0; press < 15; ++press) EXPECT_FALSE(course.jumps());
  course.run(60);
  EXPECT_TRUE(course.jumps());
  EXPECT_TRUE(course.jumps());
}

TEST(Platformer, WallsAndCeilingsNeitherRefillJumpsNorHoldIt) {
  Rows rows(30, "...#");
  rows.front() = "####";
  Course course({2.58F, 1.6F}, rows, "jumps = 1,", "");
  course.hero.teleport({2.58F, 1.6F});
  course.hero.set_velocity({0, -10});
  course.input(course.hero, {.move = {1, 0}});
  course.run(2);
  float speed = course.hero.velocity().y;
  for (int tick = 0; tick < 80; ++tick) {
    course.hold({.move = {1, 0}, .buttons = static_cast<Buttons>(tick % 2)}, 1);
    ASSERT_NEAR(course.hero.velocity().y - std::exchange(speed, course.hero.velocity().y), 20.0 / 60, 0.001)
        << tick;
  }
}

TEST(Platformer, ItStandsStillOnASlopeAndRunsUpAndOverIt) {
  const Rows rows{"....................",  "....................",  "....................",
                  "......./##\\.........", "....../####\\........", "...../######\\.......",
                  "####################"};
  for (const float x : {6.0F, 6.37F, 11.5F}) {
    Course course({x, 2}, rows);
    course.run(30);
    const Vec2 landed = course.hero.position();
    EXPECT_NEAR(landed.x, x, 0.12);
    course.run(600);
    EXPECT_TRUE(near(course.hero.position(), landed, 0.002));
    EXPECT_TRUE(course.jumps());
  }
  Course course({2, 5.4F}, rows, "max_speed = 4,");
  course.hold({.move = {1, 0}}, 300);
  EXPECT_GT(course.hero.position().x, 16);
}

TEST(Platformer, ItRidesAMovingPlatformThroughItsTurns) {
  for (const char* points :
       {"[[10, 20], [16, 20]]", "[[10, 20], [10, 14]]", "[[10, 20], [14, 24], [18, 20]]"}) {
    Course course(
        {10, 19.24F}, flat(), "",
        fmt::format("bodies = [{{ kind = 'lift', tag = 1, path = {{ points = {}, speed = 4 }} }}]", points));
    const Vec2 seat = course.hero.position() - course.tagged(1).position();
    EXPECT_NEAR(seat.y, -0.75, 0.03);
    course.run(600, [&] {
      ASSERT_TRUE(near(course.hero.position() - course.tagged(1).position(), seat, 0.03)) << points;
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
    Course course({4, 5.5}, own, "jump_speed = 11,", more);
    course.hold(jump_held, 90);
    EXPECT_NEAR(course.hero.position().y, 3.5, 0.02);
    course.hero.teleport({1, 4.3F});
    course.hero.set_velocity({15, -3});
    course.hold({.move = {1, 0}}, 20);
    EXPECT_GT(course.hero.position().x, 5.9);
  }
}

TEST(Platformer, ASpringSendsABodyUpByItsMassWhateverItsFallAndIsAWallFromTheSide) {
  Rows rows = flat();
  rows[28][10] = '^';
  for (const auto& [mass, height] : {std::pair{1, 27.0F}, {1, 5.0F}, {2, 20.0F}}) {
    Course course({5, 28.5}, rows, "", fmt::format("kinds.crate = {{ box = [0.5, 0.5], mass = {} }}", mass));
    const Body crate = course.match().spawn({.kind = "crate", .at = {10.5, height}});
    while (crate.velocity().y >= 0) course.run(1);
    EXPECT_EQ(crate.velocity(), (Vec2{0, -20.0F / static_cast<float>(mass)}));
    course.run(1);
    EXPECT_NEAR(crate.velocity().y, -20.0 / mass + 20.0 / 60, 0.001);
    course.hold({.move = {1, 0}}, 40);
    EXPECT_TRUE(near(course.hero.position(), {9.6F, 28.5}, 0.03));
  }
}

TEST(Platformer, CoyoteTimeKeepsTheGroundJumpForAMoment) {
  Rows rows = flat();
  rows[10].replace(0, 6, "######");
  for (const auto& [wait, allowed] : {std::pair{3, true}, {10, false}}) {
    Course course({5, 9.5}, rows, "jumps = 1, coyote_time = 0.1,");
    course.input(course.hero, {.move = {1, 0}});
    while (course.hero.velocity().y <= 0) course.run(1);
    course.run(wait);
    EXPECT_EQ(course.jumps(), allowed);
  }
}

TEST(Platformer, AJumpBufferRemembersAPressFromJustBeforeLanding) {
  for (const auto& [option, remembered] : {std::pair{"", false}, {"jump_buffer = 0.1,", true}}) {
    Course course({5, 28.5}, flat(), std::string("jumps = 1,") + option);
    course.hold(jump_held, 1);
    course.hold({}, 32);
    course.hold(jump_held, 10);
    EXPECT_EQ(course.hero.velocity().y < 0, remembered);
  }
}

TEST(Platformer, AnEarlyReleaseLowersTheJumpOnlyIfAskedFor) {
  const auto height = [](const std::string& option) {
    Course course({5, 28.5}, flat(), option);
    course.hold(jump_held, 3);
    course.input(course.hero, {});
    float top = 100;
    course.run(60, [&] { top = std::min(top, course.hero.position().y); });
    return course.hero.position().y - top;
  };
  EXPECT_NEAR(height(""), 0.925, 0.02);
  EXPECT_LT(height("jump_cut = 0.4,"), 0.45);
}

TEST(Platformer, ItStandsOnAnEnemyWithoutMovingIt) {
  Course course;
  const Body rider = course.join({5.2F, 24});
  const Vec2 below = course.hero.position();
  course.run(120);
  EXPECT_TRUE(near(course.hero.position(), below, 0.001));
  EXPECT_NEAR(rider.position().y, below.y - 0.98, 0.01);
}

}  // namespace
}  // namespace tilewire::test
