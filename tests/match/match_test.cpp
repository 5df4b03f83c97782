// A mode's hold on its match.
#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

class MatchApi : public testing::Test {
 protected:
  MatchFixture fixture{
      std::string(tank_game) + tank_tiles + "[kinds.flag]\ncircle = 0.3\nsensor = true\ncontacts = ['tank']",
      {"............", "............", "....~...#...", "............", "............"}};
  Match& match = fixture.match();
};

TEST_F(MatchApi, AScoreStopsAtTheEndsOfItsRange) {
  const Player player = fixture.join({2, 2}).player().value();
  for (int i = 0; i < 2; ++i) {
    match.add_score(player.id(), INT64_MAX);
    match.add_score(player.team(), INT64_MIN);
  }
  EXPECT_EQ(player.score(), INT64_MAX);
  EXPECT_EQ(match.status().score(player.team()), INT64_MIN);
}

TEST_F(MatchApi, NothingImpossibleReachesBox2d) {
  const Body body = fixture.join({2, 2});
  const std::vector<std::pair<std::function<void()>, std::string>> calls{
      {[&] { body.teleport({NAN, 0}); }, "teleport"},
      {[&] { body.teleport({1e20F, 0}); }, "teleport"},
      {[&] { body.set_velocity({0, INFINITY}); }, "set_velocity"},
      {[&] { body.set_velocity({121, 0}); }, "over 120 tiles a second"},
      {[&] { body.set_angle(NAN); }, "set_angle"},
      {[&] { body.set_spin(INFINITY); }, "set_spin"},
      {[&] { body.apply_impulse({NAN, NAN}); }, "apply_impulse"},
      {[&] { body.set_team(Team{3}); }, "no such team"},
      {[&] { body.set_collides({"wal"}); }, "did you mean \"wall\""},
      {[&] { body.set("x", NAN); }, "set(\"x\")"},
      {[&] { body.set("x", std::string(500, 'x')); }, "more than 480 bytes"},
      {[&] { body.set("x", "\xFF"); }, "UTF-8"},
      {[&] { body.attach(body); }, "carry itself"},
      {[&] { body.steer({}); }, "a player controls"},
      {[&] { match.spawn({.kind = "tonk"}); }, "did you mean \"tank\""},
      {[&] { match.spawn({.kind = "tank", .angle = NAN}); }, "spawn"},
      {[&] { match.overlapping({0, 0, NAN, 1}); }, "overlapping"},
      {[&] { match.overlapping({0, 0}, -1); }, "overlapping"},
      {[&] { match.cast_ray({0, 0}, {NAN, 0}); }, "cast_ray"},
      {[&] { match.set_tile({{99, 0}, "wall"}); }, "outside the map"},
      {[&] { match.after(Seconds(NAN), [] {}); }, "after"},
      {[&] { match.body(BodyId{99}).position(); }, "body 99 is gone"}};
  for (const auto& [call, message] : calls) EXPECT_TRUE(contains(error_of(call), message));
  body.apply_impulse({1e15F, 0});
  EXPECT_FALSE(match.cast_ray({1, 1}, {1, 1}));
  fixture.run(5);
  EXPECT_TRUE(body.exists());
}

TEST_F(MatchApi, AControllerThatSetsNoNumberIsRefusedByName) {
  struct Broken : Controller {
    explicit Broken(ControllerSetup& /*setup*/) {}
    void drive(DrivenBody& body) const override { body.set_velocity({NAN, 0}); }
  };
  MatchFixture broken(
      "size = [9, 9]\nplayer = 'hero'\nkinds.hero = { circle = 1, move = { type = 'broken' } }", {},
      Extensions().controller<Broken>("broken"));
  broken.join({4, 4});
  EXPECT_EQ(error_of([&] { broken.run(1); }),
            "the controller of \"hero\" set a velocity that is not a number");
}

TEST_F(MatchApi, EveryCellUnderARectangleCountsAndTheOutsideIsBlocked) {
  const Level level = match.level();
  EXPECT_EQ(level.classes({4, 2}), std::vector<std::string_view>{"river"});
  EXPECT_TRUE(level.classes({-1, 2}).empty());
  EXPECT_TRUE(level.blocked({3, 1, 3, 3}, "tank"));
  EXPECT_FALSE(level.blocked({3, 1, 3, 3}, "shell"));
  EXPECT_TRUE(level.blocked({7, 1, 3, 3}, "shell"));
  EXPECT_FALSE(level.blocked({5, 0, 3, 5}, "tank"));
  EXPECT_TRUE(level.blocked({-0.1F, 0, 1, 1}, "shell"));
  EXPECT_TRUE(level.blocked({8.5, 2.5, 0, 0}, "tank"));
}

TEST_F(MatchApi, RaysAndOverlapsObeyTheFilters) {
  const Body own = fixture.join({1, 2.5}, "red");
  const Body ally = fixture.join({2.9F, 2.5}, "red");
  const Body enemy = fixture.join({6.5, 2.5}, "blue");
  const Body flag = match.spawn({.kind = "flag", .at = {2, 2.5}});
  const auto first = [&](const Query& query) { return match.cast_ray({1, 2.5}, {20, 2.5}, query).value(); };
  EXPECT_EQ(first({}).party.id(), own.id());
  EXPECT_EQ(first({.as = own.id()}).party.cells(), (std::vector<Cell>{{4, 2}}));
  EXPECT_EQ(first({.as = own.id()}).normal, (Vec2{-1, 0}));
  EXPECT_EQ(first({.as = own.id(), .only = {{"enemy:tank", "wall"}}}).party.id(), enemy.id());
  EXPECT_EQ(first({.as = own.id(), .only = {{"ally:tank"}}}).party.id(), ally.id());
  EXPECT_EQ(first({.only = {{"edge"}}}).distance, 11);
  EXPECT_NEAR(first({.only = {{"flag"}}}).distance, 0.7, 1e-5);

  EXPECT_EQ(match.overlapping({0, 0, 12, 5}), (std::vector{own, ally, enemy}));
  EXPECT_EQ(match.overlapping({0, 0, 12, 5}, {.as = own.id()}), std::vector{enemy});
  EXPECT_EQ(match.overlapping({2, 3}, 0.25, {.only = {{"flag"}}}), std::vector{flag});
  EXPECT_TRUE(match.overlapping({2, 3}, 0.15F, {.only = {{"flag"}}}).empty());
}

TEST_F(MatchApi, ACarriedBodyFollowsAndReportsAndIsDroppedWithItsCarrier) {
  const Body carrier = fixture.join({2, 1}, "red");
  fixture.join({10.5, 2.2F}, "red");
  const Body flag = match.spawn({.kind = "flag", .at = {6, 4}});
  flag.attach(carrier, {0, 0.25});
  fixture.input(carrier, {.move = {1, 0}});
  fixture.run(85);
  EXPECT_EQ(flag.position(), carrier.position() + (Vec2{0, 0.25}));
  EXPECT_EQ(fixture.begins().size(), 1U);
  const Vec2 dropped = flag.position();
  match.remove(carrier);
  fixture.run(5);
  EXPECT_FALSE(flag.carrier());
  EXPECT_EQ(flag.position(), dropped);
}

TEST_F(MatchApi, TheModeSteersABodyAsAPlayerWould) {
  const Body drone = match.spawn({.kind = "tank", .at = {2, 1}, .team = Team{2}});
  drone.steer({.move = {1, 0}, .buttons = 1});
  fixture.run(10);
  EXPECT_NEAR(drone.position().x, 3, 0.01);
  EXPECT_EQ(match.bodies("shell").at(0).team(), Team{2});
}

TEST_F(MatchApi, AFreePlaceIsClearOfWallsEvenForASensor) {
  for (int i = 0; i < 50; ++i) {
    const Vec2 at = match.free_place("flag", {7, 2, 3, 1});
    EXPECT_GE(std::abs(at.x - 8.5), 0.8);
    EXPECT_NEAR(at.y, 2.5, 0.2);
  }
}

TEST_F(MatchApi, OfTwoTeamsEachIsTheOthersOpponent) {
  EXPECT_EQ(match.level().opponent(Team{1}), Team{2});
  EXPECT_EQ(match.level().opponent(Team{2}), Team{1});
  EXPECT_EQ(match.level().opponent(Team::none), Team::none);
}

TEST_F(MatchApi, TimersRunOnTheirTicksUntilCancelled) {
  std::vector<std::int64_t> ticks;
  const TimerId repeating = match.every(500ms, [&] { ticks.push_back(number(match.tick())); });
  match.after(1200ms, [&] { match.cancel(repeating); });
  fixture.run(200);
  EXPECT_EQ(ticks, (std::vector<std::int64_t>{30, 60}));
}

TEST_F(MatchApi, RandomnessFollowsTheSeed) {
  const auto draw = [](std::uint64_t seed) {
    return MatchFixture(shipped_game("sandbox"), seed).match().random(5, 6);
  };
  EXPECT_EQ(draw(1), draw(1));
  EXPECT_NE(draw(1), draw(2));
  EXPECT_NEAR(draw(1), 5.5, 0.5);
}

TEST(Rounds, AMatchWaitsCountsDownPlaysShowsItsResultAndStartsAfresh) {
  MatchFixture fixture(
      std::string("min_players = 2\nround = { countdown = 1, duration = 2, result = 1, count = 2 }\n") +
          tank_game + tank_tiles,
      Rows(6, "#.........."));
  Match& match = fixture.match();
  const Player first = fixture.join({3, 2}).player().value();
  match.clear_tile({0, 0}, "wall");
  fixture.run(100);
  EXPECT_EQ(match.status().phase, Phase::waiting);

  fixture.join({8, 2});
  fixture.run(1);
  EXPECT_EQ(match.status().phase, Phase::countdown);
  EXPECT_TRUE(match.level().has({0, 0}, "wall"));
  fixture.input(first.body().value(), {.move = {1, 1}, .buttons = 1});
  fixture.run(59);
  EXPECT_EQ(match.bodies().size(), 2U);
  fixture.run(1);
  EXPECT_EQ(match.status().phase, Phase::playing);
  EXPECT_EQ(match.bodies("shell").size() + fixture.begins().size(), 1U);

  match.add_score(first.team(), 2);
  fixture.run(119);
  ASSERT_EQ(fixture.results.size(), 1U);
  EXPECT_EQ(fixture.results[0].status.winning_team, first.team());
  EXPECT_EQ(fixture.results[0].status.reason, "time");
  fixture.run(61);
  EXPECT_EQ(std::tuple(match.status().phase, match.status().round, match.status().score(first.team())),
            std::tuple(Phase::countdown, 2, 0));
  fixture.run(180);
  EXPECT_EQ(fixture.results.at(1).status.winning_team, Team::none);
  EXPECT_FALSE(fixture.state.rounds().finished());
  fixture.run(61);
  EXPECT_TRUE(fixture.state.rounds().finished());
}

TEST(Spawns, PlayersStartClearOfTilesAndOfEachOtherAndRespawnAwayFromEnemies) {
  MatchFixture fixture(R"(player = "hero"
    respawn = 0.5
    tiles.wall = {}
    kinds.hero = { box = [1.8, 1.8], move = { type = "top-down" } }
    spawns = [{ area = [0, 0, 20, 2], angle = 90 }])",
                       {"..###..###..###..###", "..###..###..###..###", "...................."});
  for (int i = 0; i < 4; ++i) fixture.state.join({});
  std::set<float> columns;
  for (const Body& body : fixture.match().bodies()) {
    columns.insert(body.position().x);
    EXPECT_EQ(body.angle(), 90);
  }
  EXPECT_EQ(columns, (std::set<float>{1, 6, 11, 16}));

  for (const Body& body : fixture.match().bodies()) {
    if (body.position().x > 2) fixture.state.leave(body.player().value().id());
  }
  const Player player = fixture.join({6, 1}).player().value();
  fixture.match().remove(player.body().value());
  fixture.run(29);
  EXPECT_FALSE(player.body());
  fixture.run(1);
  EXPECT_GE(player.body().value().position().x, 11);
}

TEST(Spawns, APointInTheFloorGivesTheNearestFreePlace) {
  MatchFixture fixture(
      "player = 'hero'\ntiles.wall = {}\nkinds.hero = { box = [1, 1] }\nspawns = [{ at = [2, 2] }]",
      {"....", "....", "####"});
  fixture.state.join({});
  EXPECT_EQ(fixture.match().bodies().at(0).position(), (Vec2{2, 1.5}));
}

TEST_F(MatchApi, ARepeatingTimerKeepsItsOwnState) {
  std::vector<int> counted;
  match.every(50ms, [&, left = 3]() mutable { counted.push_back(--left); });
  fixture.run(9);
  EXPECT_EQ(counted, (std::vector{2, 1, 0}));
}

TEST_F(MatchApi, AModeThatAnswersEveryRemovalWithASpawnLeavesNoGhost) {
  const Player player = fixture.join({2, 2}).player().value();
  fixture.hooks.remove = [](Match& /*match*/, const Body& body, Removal /*why*/) { body.player()->spawn(); };
  match.remove(player.body().value());
  const Body last = player.spawn();
  EXPECT_EQ(match.bodies(), std::vector{last});
  fixture.state.leave(player.id());
  EXPECT_TRUE(match.bodies().empty());
}

TEST_F(MatchApi, ACategoryIsRefusedAsTheGameFileWouldRefuseIt) {
  const Body body = fixture.join({2, 2});
  for (const char* word : {"edge", "enemy:tank"})
    EXPECT_TRUE(contains(error_of([&] { body.set_category({word}); }), "unknown category"));
}

TEST(Modes, ADestructorMayReadTheMatch) {
  static std::string last_words;
  struct Sentimental : Mode {
    void on_join(Match& /*match*/, const Player& player) override { first = player; }
    ~Sentimental() override { last_words = first->name(); }
    std::optional<Player> first;
  };
  match::MatchState({game_of("size = [9, 9]"), mode<Sentimental>("")}, {})
      .join({.name = "a name too long to be kept in place"});
  EXPECT_EQ(last_words, "a name too long to be kept in place");
}

}  // namespace
}  // namespace tilewire::test
