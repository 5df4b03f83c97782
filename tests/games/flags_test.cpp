#include "flags.hpp"

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

// On the shipped map.
constexpr Vec2 red_stand{3.5F, 14.48F};
constexpr Vec2 blue_stand{56.5F, 14.48F};
constexpr Vec2 red_yard{12, 20.48F};
constexpr Vec2 blue_yard{48, 20.48F};

/// The shipped game with one runner a side, just after the countdown.
class Field {
 public:
  explicit Field(const std::string& rules = "")
      : state({.game = shipped_game("flags"),
               .mode = mode<modes::Flags>("flags"),
               .rules = content::parse_toml(rules, "rules").items},
              {.on_event =
                   [this](const match::AddressedEvent& addressed) {
                     if (const auto* message = std::get_if<Message>(&addressed.event.content))
                       messages.push_back(*message);
                   }}),
        red(join("ada", "red", red_yard)),
        blue(join("bo", "blue", blue_yard)) {
    while (match().status().phase != Phase::playing) state.tick();
  }

  Match& match() { return state.match(); }
  Player join(const std::string& name, const std::string& team, Vec2 at) {
    return match().player(state.join({.name = name, .team = match().level().team(team), .at = at})).value();
  }
  Body flag_of(const Player& player) {
    const std::vector<Body> flags = match().bodies("flag");
    return flags.at(flags.front().team() == player.team() ? 0 : 1);
  }
  std::int64_t score_of(const Player& player) { return match().status().score(player.team()); }
  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) state.tick();
  }
  void move(const Player& player, Vec2 to) {
    player.body().value().teleport(to);
    run(2);
  }
  void hold(const Player& player, const Input& input) {
    sim::Command command = sim::Command::from(input);
    command.pressed = command.held;
    state.roster().set_input(player.id(), command);
  }
  /// Red takes blue's flag, and is knocked out in its own yard.
  void drop_blue_flag() {
    move(red, blue_stand);
    move(red, red_yard);
    match().remove(red.body().value());
    run(1);
  }

  std::vector<Message> messages;
  match::MatchState state;
  Player red;
  Player blue;
};

TEST(Flags, AnEnemyTakesAFlagAndItsOwnTeamDoesNot) {
  Field field;
  const Body flag = field.flag_of(field.blue);
  field.move(field.blue, blue_stand);
  EXPECT_EQ(flag.text("state"), "home");

  field.move(field.blue, blue_yard);
  field.move(field.red, blue_stand);
  field.move(field.red, red_yard);
  EXPECT_EQ(flag.text("state"), "carried");
  EXPECT_EQ(flag.carrier(), field.red.body());
  EXPECT_TRUE(near(flag.position(), red_yard, 1));
  EXPECT_EQ(field.messages, (std::vector<Message>{{"flag_taken", "ada"}}));
}

TEST(Flags, BringingItHomeScoresAndEnoughCapturesWinTheRound) {
  Field field("captures = 2");
  field.move(field.red, blue_stand);
  field.move(field.red, red_stand);
  EXPECT_EQ(field.score_of(field.red), 1);
  EXPECT_EQ(field.red.score(), 5);
  EXPECT_TRUE(near(field.flag_of(field.blue).position(), blue_stand, 0.5));
  EXPECT_EQ(field.match().status().phase, Phase::playing);

  field.move(field.red, blue_stand);
  field.move(field.red, red_stand);
  EXPECT_EQ(field.match().status().winning_team, field.red.team());
  EXPECT_EQ(field.match().status().reason, "captures");
}

TEST(Flags, TheNextRoundStartsWithBothFlagsAtHome) {
  Field field;
  field.move(field.red, blue_stand);
  field.match().end_round(Team::none);
  field.run(8 * ticks_per_second);
  EXPECT_EQ(field.match().status().round, 2);
  EXPECT_EQ(field.flag_of(field.blue).text("state"), "home");
  field.move(field.red, blue_stand);
  field.move(field.red, red_stand);
  EXPECT_EQ(field.score_of(field.red), 1);
}

TEST(Flags, ACaptureWaitsForTheOwnFlagUntilAStandoffIsCalled) {
  Field field("standoff_time = 2");
  field.move(field.red, blue_stand);
  field.move(field.blue, red_stand);
  field.move(field.blue, blue_yard);
  field.move(field.red, red_stand);
  field.run(2 * ticks_per_second - 10);
  EXPECT_EQ(field.score_of(field.red), 0);
  field.run(10);
  EXPECT_EQ(field.score_of(field.red), 1);
  EXPECT_EQ(field.score_of(field.blue), 0);
  EXPECT_EQ(field.match().number("standoff"), 0);
}

TEST(Flags, TwoLastCapturesInOneTickWinForNobody) {
  Field field("standoff_time = 1\ncaptures = 1");
  field.move(field.red, blue_stand);
  field.move(field.blue, red_stand);
  field.move(field.red, red_yard);
  field.move(field.blue, blue_stand);
  field.move(field.red, red_stand);
  field.run(ticks_per_second);
  EXPECT_EQ(field.match().status().scores, (std::vector<std::int64_t>{1, 1}));
  EXPECT_EQ(field.match().status().phase, Phase::playing);
}

TEST(Flags, ADroppedFlagLiesUntilItsTimeIsUp) {
  Field field("return_time = 2");
  field.drop_blue_flag();
  const Body flag = field.flag_of(field.blue);
  field.run(2 * ticks_per_second - 5);
  EXPECT_EQ(flag.text("state"), "dropped");
  EXPECT_TRUE(near(flag.position(), red_yard, 0.5));
  field.run(5);
  EXPECT_EQ(flag.text("state"), "home");
  EXPECT_TRUE(near(flag.position(), blue_stand, 0.5));
}

TEST(Flags, ADroppedFlagIsReturnedByItsTeamAndTakenUpByTheOther) {
  Field returned;
  returned.drop_blue_flag();
  returned.move(returned.blue, red_yard);
  EXPECT_EQ(returned.flag_of(returned.blue).text("state"), "home");
  EXPECT_EQ(returned.blue.score(), 1);

  Field taken;
  taken.drop_blue_flag();
  const Player ally = taken.join("cy", "red", red_yard);
  taken.run(1);
  EXPECT_EQ(taken.flag_of(taken.blue).carrier(), ally.body());
}

TEST(Flags, ACarrierWhoLeavesDropsTheFlag) {
  Field field;
  field.move(field.red, blue_stand);
  field.state.leave(field.red.id());
  field.run(1);
  EXPECT_EQ(field.flag_of(field.blue).text("state"), "dropped");
}

TEST(Flags, AFlagThatIsDestroyedComesBackAtHome) {
  Field field;
  field.move(field.red, blue_stand);
  field.move(field.red, red_yard);
  field.match().remove(field.flag_of(field.blue));
  field.run(1);
  EXPECT_EQ(field.flag_of(field.blue).text("state"), "home");
  EXPECT_TRUE(near(field.flag_of(field.blue).position(), blue_stand, 0.5));
}

TEST(Flags, ThreeBallsKnockOutAnEnemyAndPassAnAlly) {
  Field field;
  const Player ally = field.join("cy", "red", red_yard + Vec2{1.5F, 0});
  field.run(2 * ticks_per_second);
  field.move(field.blue, red_yard + Vec2{3, 0});
  field.hold(field.red, {.buttons = field.match().level().button("fire")});
  field.run(ticks_per_second);
  EXPECT_EQ(field.blue.body().value().number("health"), 1);
  field.run(ticks_per_second / 2);
  EXPECT_FALSE(field.blue.body());
  EXPECT_EQ(field.red.score(), 1);
  EXPECT_EQ(ally.body().value().number("health"), 3);

  field.run(3 * ticks_per_second);
  EXPECT_EQ(field.blue.body().value().number("health"), 3);
  EXPECT_TRUE(near(field.blue.body().value().position(), blue_yard, 3));
}

TEST(Flags, AStompKnocksOutWhoeverIsBelowAndBouncesTheOther) {
  for (const bool red_on_top : {true, false}) {
    Field field;
    const Player upper = red_on_top ? field.red : field.blue;
    const Player lower = red_on_top ? field.blue : field.red;
    field.move(upper, lower.body().value().position() - Vec2{0, 2});
    for (int i = 0; i < ticks_per_second && lower.body(); ++i) field.run(1);
    EXPECT_FALSE(lower.body());
    EXPECT_EQ(upper.body().value().velocity().y, -12);
  }
}

TEST(Flags, RunningIntoAnEnemyHurtsNeither) {
  Field field;
  field.move(field.blue, red_yard + Vec2{2, 0});
  field.hold(field.red, {.move = {1, 0}});
  field.run(ticks_per_second);
  EXPECT_LT(field.red.body().value().position().x, red_yard.x + 1.5F);
  EXPECT_EQ(field.red.body().value().number("health"), 3);
  EXPECT_EQ(field.blue.body().value().number("health"), 3);
}

TEST(Flags, ANewRunnerIsShieldedForAWhile) {
  Field field;
  const Player fresh = field.join("cy", "blue", red_yard + Vec2{3, 0});
  field.hold(field.red, {.buttons = field.match().level().button("fire")});
  field.run(80);
  EXPECT_EQ(fresh.body().value().number("health"), 3);
  field.run(50);
  EXPECT_EQ(fresh.body().value().number("health"), 2);
}

TEST(Flags, TheRunnersValuesAreTrueToHowItMoves) {
  Field field;
  const Body runner = field.red.body().value();
  const float tick_of_gravity = field.match().level().gravity().y / ticks_per_second;
  field.hold(field.red, {.move = {-1, 0}});
  field.run(3);
  EXPECT_NEAR(-runner.velocity().x, runner.number("acceleration") * 3 / ticks_per_second, 0.05);
  field.run(10);
  EXPECT_NEAR(-runner.velocity().x, runner.number("max_speed"), 0.05);
  for (int i = 0; i < ticks_per_second && runner.velocity().y > -1; ++i) field.run(1);
  EXPECT_NEAR(-runner.velocity().y, runner.number("spring_speed"), 0.05);

  field.hold(field.red, {});
  field.move(field.red, red_stand);
  field.run(2 * ticks_per_second);
  int jumps = 0;
  for (int press = 0; press < 5; ++press) {
    field.hold(field.red, {.buttons = field.match().level().button("jump")});
    field.run(1);
    if (std::abs(tick_of_gravity - runner.velocity().y - runner.number("jump_speed")) < 0.05) ++jumps;
    field.run(5);
  }
  EXPECT_EQ(jumps, runner.number("jumps"));
}

TEST(Flags, ARunnerRidesAFerryThereAndBack) {
  Field field;
  const Body ferry = field.match().bodies("ferry").front();
  field.move(field.red, ferry.position() - Vec2{0, 0.8F});
  for (int i = 0; i < 5; ++i) {
    const Vec2 before = ferry.position();
    field.run(ticks_per_second);
    EXPECT_NE(ferry.position(), before);
    EXPECT_TRUE(near(field.red.body().value().position(), ferry.position() - Vec2{0, 0.75F}, 0.75));
  }
}

TEST(Flags, ARunnerPushesACrate) {
  Field field;
  const Body crate = field.match().bodies("crate").front();
  const Vec2 start = crate.position();
  field.move(field.red, start + Vec2{1, 0});
  field.hold(field.red, {.move = {-1, 0}});
  field.run(ticks_per_second);
  EXPECT_LT(crate.position().x, start.x - 2);
}

TEST(Flags, TheMapIsItsOwnMirrorImage) {
  Field field;
  const Level level = field.match().level();
  const auto width = static_cast<int>(level.bounds().width);
  for (int y = 0; y < static_cast<int>(level.bounds().height); ++y) {
    for (int x = 0; x < width / 2; ++x) EXPECT_EQ(level.classes({x, y}), level.classes({width - 1 - x, y}));
  }
}

TEST(Flags, AGameThatLacksTeamsOrAFlagIsToldSo) {
  const auto start = [](const std::string& toml) {
    return error_of(
        [&] { match::MatchState({.game = game_of(toml), .mode = mode<modes::Flags>("flags")}, {}); });
  };
  EXPECT_TRUE(contains(start("size = [8, 8]"), "needs two `teams`, and the game has 0"));
  EXPECT_TRUE(contains(start(R"(size = [8, 8]
                                teams = ["red", "blue"]
                                kinds.flag = { box = [1, 1] }
                                bodies = [{ kind = "flag", team = "red", at = [2, 2] }])"),
                       R"(kind "flag" with team = "blue", and the game places 0)"));
}

}  // namespace
}  // namespace tilewire::test
