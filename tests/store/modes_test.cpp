// Saved data and leaderboards as modes and clients see them, in virtual time.
#include "scoring_game.hpp"
#include "support/process.hpp"
#include "support/rig.hpp"

namespace tilewire::test {
namespace {

double visits_of(Rig& rig, const std::string& name, const std::string& key, const std::string& match = "") {
  const Remote& remote = rig.join({}, {.name = name, .match = match, .player_key = key});
  return number_in(remote.client.values(), name);
}

TEST(SavedData, APlayerIsKnownByTheKeyAndNeverByTheName) {
  Rig rig(game_of_files(scoring_game()));
  EXPECT_EQ(visits_of(rig, "ada", key_of_ada, "a"), 1);
  rig.run(2s);
  EXPECT_EQ(visits_of(rig, "renamed", key_of_ada, "b"), 2);
  EXPECT_EQ(visits_of(rig, "ada", key_of_grace, "c"), 1);
  EXPECT_EQ(visits_of(rig, "ada", "", "d"), 1);
  rig.run(2s);
  EXPECT_EQ(visits_of(rig, "ada", "", "e"), 1);
  EXPECT_EQ(rig.join({}, {.player_key = "short"}).reason(), "bad_request");
}

TEST(SavedData, TwoSeatsWithOneKeyInOneMatchShareTheDocument) {
  Rig rig(game_of_files(scoring_game()));
  Remote& first = rig.join({}, {.name = "ada", .player_key = key_of_ada});
  Remote& second = rig.join({}, {.name = "tab", .player_key = key_of_ada});
  EXPECT_EQ(number_in(second.client.values(), "tab"), 2);
  second.client.leave();
  rig.run(2s);
  EXPECT_TRUE(first.client.active());
  first.client.leave();
  const Remote& third = rig.join({}, {.name = "ada", .player_key = key_of_ada});
  EXPECT_EQ(number_in(third.client.values(), "leaves"), 2);
}

TEST(SavedData, AnEarlierSessionThatEndsLateDoesNotReplaceANewerDocument) {
  Rig rig(game_of_files(scoring_game()));
  Remote& ghost = rig.join({}, {.name = "ada", .match = "a", .player_key = key_of_ada});
  rig.run(2s);
  EXPECT_EQ(visits_of(rig, "ada", key_of_ada, "b"), 2);
  rig.run(2s);
  ghost.client.leave();
  rig.run(1s);
  EXPECT_EQ(visits_of(rig, "ada", key_of_ada, "c"), 3);
}

TEST(SavedData, AModeInCppSetsReadsAndErasesFields) {
  Rig rig(game_of(hero_game));
  std::vector<Values> seen;
  rig.hooks.join = [&](Match& /*match*/, const Player& player) {
    seen.push_back(player.saved());
    player.save("coins", number_in(player.saved(), "coins") + 2.5);
    player.save("hat", "red");
    player.save("gone", 1.0);
    player.erase_saved("gone");
    EXPECT_TRUE(
        contains(error_of([&] { player.save("x", std::string(Player::max_saved_bytes, 'x')); }), "16384"));
    EXPECT_TRUE(contains(error_of([&] { player.save("x", NAN); }), "finite"));
    EXPECT_TRUE(contains(error_of([&] { player.save("x", "\xff"); }), "UTF-8"));
  };
  rig.join({}, {.player_key = key_of_ada}).client.leave();
  rig.join({}, {.player_key = key_of_ada});
  EXPECT_EQ(seen, (std::vector<Values>{{}, {{"coins", 2.5}, {"hat", "red"}}}));
}

Outcome run_lua_test(const std::string& code) {
  const Scratch folder;
  Files files = scoring_game();
  files["store_test.lua"] =
      "return { it = function(t) local ada = t:join{ name = 'ada', account = 'a' }\n" + code + " end }";
  Outcome outcome = run({"tilewire-server", "test", write_files(folder, files)});
  outcome.out += outcome.err;
  return outcome;
}

TEST(SavedData, ALuaTableComesBackAsItWas) {
  const Outcome outcome = run_lua_test(R"(
    local kept = ada.saved
    t:step(100)
    kept.all = { list = { "a", { 2 } }, [7] = 2.0, ["[7]"] = false, ["7"] = "\0é", big = math.maxinteger, none = {} }
    kept[1] = { { { { { { { 0.1 } } } } } } }
    t:leave(ada)
    ada = t:join{ name = "ada", account = "a" }
    local all = ada.saved.all
    t:equal(ada.saved.visits, 2) t:equal(ada.saved[1][1][1][1][1][1][1][1], 0.1)
    t:equal(all.list[2][1], 2) t:equal(#all.list, 2) t:equal(math.type(all[7]), "float")
    t:equal(all["[7]"], false) t:equal(all["7"], "\0é") t:equal(all.big, math.maxinteger) t:equal(next(all.none), nil)
    ada.saved = {}
    t:leave(ada)
    t:equal(t:join{ name = "ada", account = "a" }.saved.visits, 1))");
  EXPECT_EQ(outcome.status, 0) << outcome.out;
}

TEST(SavedData, AMistakeInLuaIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"ada.saved.bag = { 1, print }", "player.saved.bag[2] cannot be saved"},
      {"ada.saved.me = ada", "player.saved.me cannot be saved"},
      {"ada.saved.x = 0 / 0", "player.saved.x is not a finite number"},
      {"ada.saved.x = '\\xff'", "not UTF-8"},
      {"ada.saved[1.5] = 1", "neither text nor a whole number"},
      {"ada.saved.loop = ada.saved", "or in itself"},
      {"ada.saved.x = ('x'):rep(16384)", "over 16384 bytes"},
      {"local a = {} for _ = 1, 6 do local b = {} for i = 1, 99 do b[i] = a end a = b end ada.saved.a = a",
       "over 16384 bytes"},
      {"t.match:submit_score('tims', ada, 1)", "did you mean \"times\""},
      {"t.match:submit_score('times', ada, 1 / 0)", "finite"},
      {"t.match:top('times', 101, print)", "100"},
      {"for _ = 1, 1025 do t.match:top('times', 1, print) end", "may wait for 1024 answers"},
      {"t.match:top('times', 1)", "a function"}};
  for (const auto& [code, why] : cases) {
    const Outcome outcome = run_lua_test(code + " t:step()");
    EXPECT_EQ(outcome.status, 1) << code;
    EXPECT_TRUE(contains(outcome.out, why));
  }
}

TEST(Leaderboards, TopComesInALaterTickWithTheScoresSoFarEvenInANewRound) {
  MatchFixture fixture(hero_game + "leaderboards.points = {}\nround = { countdown = 0, result = 0 }");
  Match& match = fixture.match();
  const Player ada = match.player(fixture.state.join({.name = "ada"})).value();
  const Player grace = match.player(fixture.state.join({.name = "grace"})).value();
  fixture.run(5);
  for (const double score : {3, 9, 4}) match.submit_score("points", ada, score);
  match.submit_score("points", grace, 5);
  std::vector<LeaderboardEntry> top;
  match.top("points", 5, [&](const auto& entries) { top = entries; });
  match.end_round(Team::none);
  EXPECT_TRUE(top.empty());
  fixture.run(2);
  EXPECT_EQ(top, (std::vector<LeaderboardEntry>{{"ada", 9}, {"grace", 5}}));
}

TEST(Leaderboards, ClientsGetTheTopTenOfPeopleWhenTheyJoinAndAfterAChange) {
  Rig rig(game_of_files(scoring_game("bots.fill = 2\n")), {.limits = {.name_bytes = 256}});
  Remote& watcher = rig.join(bad_link(), {.match = "other"});
  for (int time = 1; time <= 12; ++time) {
    const std::string name = std::to_string(time) + std::string(250, 'x');
    rig.join({}, {.name = name, .match = "main"}).client.send({"time", std::to_string(time)});
  }
  rig.run(3s);
  EXPECT_TRUE(watcher.heard<Leaderboard>().at(0).entries.empty());
  const Leaderboard board = watcher.heard<Leaderboard>().back();
  ASSERT_EQ(board.entries.size(), 10U);
  EXPECT_EQ(board.entries.front().score, 1);
  EXPECT_TRUE(board.entries.back().name.starts_with("10xxx"));

  const std::size_t changes = watcher.heard<Leaderboard>().size();
  Remote& spectator = rig.join(bad_link(), {.match = "other", .spectate = true});
  rig.run(10s);
  EXPECT_EQ(spectator.heard<Leaderboard>(), std::vector{board});
  EXPECT_EQ(watcher.heard<Leaderboard>().size(), changes);
}

}  // namespace
}  // namespace tilewire::test
