#include <fstream>
#include <sstream>

#include "brain.hpp"
#include "support/classic.hpp"
#include "support/rig.hpp"
#include "tanks.hpp"

namespace tilewire::test {
namespace {

std::string replaced(std::string text, const std::string& old, const std::string& with) {
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size()))
    text.replace(at, old.size(), with);
  return text;
}

/// Makes the shells of the example game meet kings.
std::string with_kings(const std::string& toml) { return replaced(toml, R"("edge",)", R"("edge", "king",)"); }

/// A spring stands for the first king, and a coin for the second.
const Rows yard{"....................",  //
                "^^................oo",  //
                "^^................oo",  //
                "....................",  //
                "..........#.%.......",  //
                "..........#.%.......",  //
                "....................",  //
                "...................."};
const std::string two_kings = R"(
  [tiles.red_king]
  gids = [6]
  category = "king"
  [tiles.blue_king]
  gids = [7]
  category = "king"
)";
const std::string one_king = "[tiles.king]\ngids = [7]\n";

GamePtr yard_game(const std::string& tables, const std::string& top = "") {
  return game_of(top + "\n" + with_kings(tank_game) + "[tiles.wall]\n[tiles.steel]\n" + tables, yard);
}

/// A match of the mode, with a player of each team parked out of the way.
class Battle {
 public:
  explicit Battle(GamePtr game) : state_({.game = std::move(game), .mode = modes::tanks()}, {}) {
    red = enter("red", {4, 7});
    blue = enter("blue", {16, 7});
    run(1);
  }

  Match& match() { return state_.match(); }
  const Status& status() { return match().status(); }
  Team team(const std::string& name) { return match().level().team(name); }
  Player player(PlayerId id) { return match().player(id).value(); }
  Body tank(PlayerId id) { return player(id).body().value(); }
  PlayerId enter(const std::string& name, Vec2 at) { return state_.join({.team = team(name), .at = at}); }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) state_.tick();
  }
  /// A shell of this player's comes at a point from two tiles to its left, or with a `side` of 1 to its
  /// right.
  void shell(PlayerId from, Vec2 target, float side = -1) {
    match().spawn({.kind = "shell",
                   .at = target + Vec2{2 * side, 0},
                   .velocity = {-20 * side, 0},
                   .shooter = tank(from).id()});
    run(ticks_per_second / 6);
  }
  void destroy(PlayerId by, PlayerId victim) {
    for (int hit = 0; hit < 3; ++hit) shell(by, tank(victim).position());
  }

  PlayerId red{};
  PlayerId blue{};

 private:
  match::MatchState state_;
};

constexpr Vec2 left_king{1, 2};
constexpr Vec2 right_king{19, 2};

TEST(Tanks, AShellDestroysTheWallThatItTouchesAndNoSteel) {
  Battle battle(yard_game(two_kings));
  battle.shell(battle.red, {10, 4.5F});
  EXPECT_FALSE(battle.match().level().has({10, 4}, "wall"));
  EXPECT_TRUE(battle.match().level().has({10, 5}, "wall"));
  battle.shell(battle.red, {12, 4.5F});
  EXPECT_TRUE(battle.match().level().has({12, 4}, "steel"));
  EXPECT_TRUE(battle.match().bodies("shell").empty());
}

TEST(Tanks, ThreeHitsDestroyATankAndScoreForTheShooter) {
  Battle battle(yard_game(two_kings));
  for (const int health : {2, 1}) {
    battle.shell(battle.red, {16, 7});
    EXPECT_EQ(battle.tank(battle.blue).number("health"), health);
  }
  battle.shell(battle.red, {16, 7});
  EXPECT_FALSE(battle.player(battle.blue).body());
  EXPECT_EQ(battle.player(battle.red).score(), 1);
  EXPECT_EQ(battle.status().scores, (std::vector<std::int64_t>{1, 0}));
}

TEST(Tanks, AnAllyIsNotHarmedEvenIfTheGameFileReportsTheHit) {
  const std::string toml = replaced(with_kings(tank_game), "enemy:tank", "tank") + tank_tiles + two_kings;
  Battle battle(game_of(replaced(toml, "[tiles.river]\ncollides = [\"tank\"]", ""), yard));
  const PlayerId ally = battle.enter("red", {7, 2});
  battle.shell(battle.red, {7, 2});
  EXPECT_TRUE(battle.match().bodies("shell").empty());
  EXPECT_EQ(battle.tank(ally).number("health"), 3);
}

TEST(Tanks, ADestroyedTankReturnsWholeAndIsShieldedForAWhile) {
  Battle battle(yard_game(two_kings));
  battle.destroy(battle.red, battle.blue);
  battle.run(5 * ticks_per_second / 2);
  EXPECT_FALSE(battle.player(battle.blue).body());
  battle.run(ticks_per_second / 2);
  battle.tank(battle.blue).teleport({16, 7});
  battle.shell(battle.red, {16, 7});
  EXPECT_EQ(battle.tank(battle.blue).number("health"), 3);
  battle.run(2 * ticks_per_second);
  battle.shell(battle.red, {16, 7});
  EXPECT_EQ(battle.tank(battle.blue).number("health"), 2);
}

TEST(Tanks, TheGameFilesRespawnTimeIsKept) {
  Battle battle(yard_game(two_kings, "respawn = 0.5"));
  battle.destroy(battle.red, battle.blue);
  EXPECT_FALSE(battle.player(battle.blue).body());
  battle.run(ticks_per_second / 2);
  EXPECT_TRUE(battle.player(battle.blue).body());
}

TEST(Tanks, AKingIsSafeFromItsOwnTeam) {
  Battle battle(yard_game(two_kings));
  battle.shell(battle.red, left_king, 1);
  battle.shell(battle.blue, right_king);
  EXPECT_TRUE(battle.match().bodies("shell").empty());
  EXPECT_EQ(battle.status().phase, Phase::playing);
  battle.shell(battle.blue, left_king, 1);
  EXPECT_EQ(battle.status().winning_team, battle.team("blue"));
}

TEST(Tanks, AKingsLastHitWinsTheRoundAndTheNextStartsAfresh) {
  Battle battle(yard_game(two_kings + "[rules]\nking_health = 2"));
  battle.shell(battle.red, right_king);
  EXPECT_EQ(battle.match().number("blue_king"), 1);
  EXPECT_EQ(battle.status().phase, Phase::playing);
  battle.shell(battle.red, right_king);
  EXPECT_EQ(battle.status().winning_team, battle.team("red"));
  EXPECT_EQ(battle.status().reason, "king");
  EXPECT_EQ(battle.player(battle.red).score(), 10);
  EXPECT_FALSE(battle.match().level().has({19, 2}, "blue_king"));

  battle.run(6 * ticks_per_second);
  EXPECT_EQ(battle.status().round, 2);
  EXPECT_EQ(battle.match().number("blue_king"), 2);
  EXPECT_TRUE(battle.match().level().has({19, 2}, "blue_king"));
}

TEST(Tanks, TheSecondTeamDefendsALoneKingUnlessTheRulesNameAnother) {
  for (const std::string defender : {"blue", "red"}) {
    Battle battle(yard_game(one_king + (defender == "red" ? "[rules]\ndefender = 'red'" : "")));
    EXPECT_EQ(battle.match().text("defender"), defender);
    battle.shell(battle.red, right_king);
    battle.shell(battle.blue, right_king);
    EXPECT_EQ(battle.status().reason, "king");
    EXPECT_EQ(battle.status().winning_team, battle.team(defender == "red" ? "blue" : "red"));
  }
}

TEST(Tanks, TheDefenderWinsOnTimeWhateverTheScore) {
  for (const std::string clock : {"[rules]\nsiege_time = 3", "[round]\nduration = 3"}) {
    Battle battle(yard_game(one_king + clock));
    battle.destroy(battle.red, battle.blue);
    battle.run(2 * ticks_per_second);
    EXPECT_EQ(battle.status().phase, Phase::playing);
    battle.run(ticks_per_second);
    EXPECT_EQ(battle.status().reason, "time");
    EXPECT_EQ(battle.status().winning_team, battle.team("blue"));
  }
}

TEST(Tanks, AGameThatLacksSomethingIsToldWhat) {
  const auto refusal = [](const GamePtr& game) { return error_of([&] { const Battle battle(game); }); };
  EXPECT_TRUE(contains(refusal(game_of("size = [9, 9]")), "needs two teams"));
  EXPECT_TRUE(contains(refusal(game_of("size = [9, 9]\nteams = ['a', 'b']")), "needs a [kinds.tank]"));
  EXPECT_TRUE(contains(refusal(yard_game("[tiles.crown]\ngids = [7]\ncategory = 'king'")), "needs a king"));
  EXPECT_TRUE(
      contains(refusal(yard_game(one_king + "[rules]\ndefender = 'green'")), "one of the game's teams"));
  EXPECT_TRUE(contains(refusal(yard_game(two_kings + "[rules]\ndefender = 'red'")), "has no effect"));
  EXPECT_TRUE(contains(refusal(yard_game(two_kings + "[rules]\nsiege_time = 9")), "has no effect"));
}

/// Measures the longest that a tank has stayed within a tile of one place.
class Lingering {
 public:
  void watch(const Client& client) {
    const BodyView* tank = client.own_body();
    if (tank == nullptr || client.status().phase != Phase::playing || length(tank->position - place_) > 1) {
      if (tank != nullptr) place_ = tank->position;
      since_ = client.tick();
    }
    longest_ = std::max(longest_, client.tick() - since_.value_or(client.tick()));
  }
  double seconds() const { return static_cast<double>(longest_) / ticks_per_second; }

 private:
  Vec2 place_;
  std::optional<Tick> since_;
  std::int64_t longest_ = 0;
};

/// Four bots play the first round of a match, half of them over a bad link.
void expect_a_king_to_fall(const GamePtr& game, std::uint64_t seed) {
  SCOPED_TRACE("seed " + std::to_string(seed));
  std::array<Lingering, 4> lingering;
  Rig rig(game, {.mode = modes::tanks(), .seed = seed});
  for (std::size_t i = 0; i < lingering.size(); ++i) {
    rig.add(i < 2 ? link(40ms) : bad_link()).play = [brain = std::shared_ptr(bot::play_brain(seed * 100 + i)),
                                                     &own = lingering[i],
                                                     thought = Tick{}](Client& client) mutable {
      own.watch(client);
      if (std::exchange(thought, client.tick()) != client.tick()) client.set_input(brain->think(client));
    };
  }
  const net::Time start = rig.now();
  ASSERT_TRUE(rig.run_until([&] { return !rig.results.empty(); }, 320s));
  EXPECT_EQ(rig.results.front().status.reason, "king");
  EXPECT_EQ(rig.results.front().players.size(), lingering.size());
  const double longest = std::ranges::max(lingering, {}, &Lingering::seconds).seconds();
  EXPECT_LT(longest, 8);
  testing::Test::RecordProperty("seed_" + std::to_string(seed),
                                testing::PrintToString(std::tuple{Seconds(rig.now() - start).count(), longest,
                                                                  rig.results.front().status.scores}));
}

/// The game file that the docs give for a classic map.
GamePtr documented_game(const std::string& map) {
  std::ostringstream page;
  page << std::ifstream(source_file("docs/tanks.md")).rdbuf();
  const std::string text = page.str();
  const std::size_t start = text.find("mode = \"tanks\"");
  return game_of(replaced(text.substr(start, text.find("```", start) - start), "Round1.tmx",
                          shared_file("tiled/tankwar/Resources/" + map)));
}

TEST(TanksBots, DestroyAKingOnTheShippedMapWithEachOfTenSeeds) {
  const GamePtr game = shipped_game("tanks");
  for (std::uint64_t seed = 1; seed <= 10; ++seed) expect_a_king_to_fall(game, seed);
}

TEST(TanksBots, DestroyTheKingOfAClassicMapWithEachOfTenSeeds) {
  TILEWIRE_NEEDS_SHARED();
  const GamePtr game =
      game_of(with_kings(classic_game()) + "[tiles.king]\ngids = [17, 18, 23, 24, 25, 26, 31, 32]");
  for (std::uint64_t seed = 1; seed <= 10; ++seed) expect_a_king_to_fall(game, seed);
}

TEST(TanksBots, FindTheirWayRoundSteelAndRiversWithTheDocumentedGameFile) {
  TILEWIRE_NEEDS_SHARED();
  for (std::uint64_t seed = 1; seed <= 4; ++seed)
    expect_a_king_to_fall(documented_game(seed % 2 == 0 ? "Round2.tmx" : "Round12.tmx"), seed);
}

TEST(TanksBots, WanderInAGameThatTheyDoNotKnow) {
  Rig rig(shipped_game("sandbox"));
  const Client& client = rig.join().client;
  rig.run(1s);
  const auto player = bot::play_brain(3);
  const auto wanderer = bot::wanderer(3);
  for (int tick = 0; tick < 100; ++tick) ASSERT_EQ(player->think(client).move, wanderer->think(client).move);
}

}  // namespace
}  // namespace tilewire::test
