// Bots that fill seats, and the teams that players may join.
#include <nlohmann/json.hpp>

#include "support/http.hpp"
#include "support/lua_game.hpp"
#include "support/playing.hpp"
#include "support/rig.hpp"

namespace tilewire::test {
namespace {

std::ptrdiff_t bots_seen_by(const Client& client) {
  return std::ranges::count(client.players(), true, &PlayerInfo::bot);
}

TEST(ServerBots, TheyFillAMatchGiveUpTheirSeatsAndLeaveWithTheLastPerson) {
  Rig rig(game_of("max_players = 4\nmin_players = 4\nbots = { fill = 4 }" + hero_game));
  const Remote& watcher = rig.join({}, {.spectate = true});
  rig.run(1s);
  EXPECT_TRUE(watcher.client.players().empty());
  rig.hooks.join = [](Match& match, const Player&) { EXPECT_LE(match.players().size(), 4U); };

  std::vector<Remote*> people;
  for (int count = 1; count <= 4; ++count) {
    people.push_back(&rig.join(bad_link()));
    rig.run(1s);
    EXPECT_EQ(people.back()->client.match(), "match-1");
    EXPECT_EQ(people.back()->client.players().size(), 4U);
    EXPECT_EQ(people.back()->client.bodies().size(), 4U);
    EXPECT_EQ(bots_seen_by(people.back()->client), 4 - count);
    EXPECT_EQ(rig.match().status().phase, Phase::playing);
    EXPECT_EQ(std::ranges::count(rig.match().players(), Team{1}, &Player::team), 2);
  }
  EXPECT_NE(people[0]->client.own_player()->team, people[1]->client.own_player()->team);

  for (int count = 3; count >= 0; --count) {
    people.at(static_cast<std::size_t>(count))->client.leave();
    rig.run(1s);
    EXPECT_EQ(bots_seen_by(watcher.client), count > 0 ? 4 - count : 0);
  }
}

TEST(ServerBots, AMatchWithOnlyBotsEnds) {
  Rig rig(game_of("bots = { fill = 3 }" + hero_game));
  Remote& remote = rig.join();
  rig.run(1s);
  remote.client.leave();
  rig.run(1s);
  EXPECT_TRUE(rig.lobby().directory().matches().empty());
}

TEST(ServerBots, APersonWhoAsksForATeamTakesASeatInThatTeam) {
  Rig rig(game_of("bots = { fill = 4 }" + hero_game));
  rig.join({}, {.team = "red"});
  rig.run(1s);
  rig.join({}, {.team = "red"});
  rig.run(1s);
  for (const Player& player : rig.match().players()) EXPECT_EQ(player.bot(), player.team() == Team{2});
  EXPECT_EQ(rig.match().players().size(), 4U);
}

TEST(ServerBots, WithoutAHandlerTheyWanderAndAKickedOneIsReplaced) {
  MatchFixture game("bots = { fill = 2 }" + hero_game);
  game.join({1, 1});
  game.run(1);
  const Player bot = game.match().players().at(1);
  EXPECT_EQ(bot.name(), "bot 1");
  std::set<int> headings;
  int presses = 0;
  game.run(600, [&] {
    headings.insert(static_cast<int>(angle_of(bot.body()->input().move)));
    presses += bot.body()->pressed(1) ? 1 : 0;
  });
  EXPECT_GT(headings.size(), 8U);
  EXPECT_NEAR(presses, 10, 7);

  bot.kick("too good");
  game.run(1);
  EXPECT_FALSE(bot.exists());
  EXPECT_TRUE(game.match().players().at(1).bot());
}

TEST(ServerBots, TheRulesSteerThemAndAreToldWhereAWrongInputComesFrom) {
  const std::string keys = "bots = { fill = 2 }\nbodies = [{ kind = 'coin', at = [20, 12] }]" + hero_game;
  MatchFixture game(game_of_files(with_rules(code_blocks("hosting.md", "lua").at(1), keys)));
  game.join({1, 1});
  game.run(600);
  EXPECT_TRUE(near(game.match().players().at(1).body()->position(), {20, 12}, 0.6));

  MatchFixture wrong(
      game_of_files(with_rules("function game.on_think() return { mvoe = {1, 0} } end", keys)));
  wrong.join({1, 1});
  const std::string error = error_of([&] { wrong.run(1); });
  EXPECT_TRUE(contains(error, "rules.lua:2: in what on_think has returned"));
  EXPECT_TRUE(contains(error, R"(did you mean "move")"));
}

TEST(ServerBots, WayToInLuaGivesAnInputAndAStatusAndFollowsAChangeOfMap) {
  Files files = with_rules(
      "", "tiles.wall = {}" + replaced(hero_game, "size = [24, 16]", "maps = ['shut.tmx', 'open.tmx']"));
  files["shut.tmx"] = tmx(Rows(3, "....#...."));
  files["open.tmx"] = tmx(Rows(3, "........."));
  files["way_test.lua"] = R"(return { ways = function(t)
    local ada = t:join{ at = {1.5, 1.5} }
    local input, status = t.match:way_to(ada.body, {7.5, 1.5})
    t:equal(input, nil)
    t:equal(status, "unreachable")
    input, status = t.match:way_to(ada.body, {7.5, 1.5}, { through = { "wall" } })
    t:near(input.move, {1, 0}, 0.1)
    t:equal(status, "moving")
    t.match:load_map("open")
    t:step_until(function()
      input, status = t.match:way_to(ada.body, {7.5, 1.5})
      t:input(ada, input or {})
      return status == "arrived"
    end)
    t:near(ada.body.position, {7.5, 1.5}, 0.2)
  end })";
  const Scratch folder;
  const Outcome outcome = run({"tilewire-server", "test", write_files(folder, files)});
  EXPECT_TRUE(contains(outcome.out, "1 passed, 0 failed")) << outcome.err;
}

TEST(ServerBots, TheFlagFillsAnyGameAndTheAdminApiShowsWhoIsABot) {
  const Serving server("sandbox", {"--bots", "3"});
  Client client = joined({.address = server.address()});
  ASSERT_TRUE(plays_until(client, [&] { return bots_seen_by(client) == 2; }));
  nlohmann::json players;
  ASSERT_TRUE(eventually(
      [&] { return (players = ask(server, "GET /v1/matches/match-1").json()["players"]).size() == 3; }));
  EXPECT_EQ(players[0]["bot"], false);
  EXPECT_EQ(players[2]["bot"], true);
  EXPECT_EQ(metric(server, "players"), 1);
}

TEST(PlayerTeams, PeopleAndBotsJoinOnlyThoseAndTheOthersCannotWin) {
  Rig rig(game_of("player_teams = ['blue']\nbots = { fill = 3 }\nround = { duration = 1 }" + hero_game));
  const Remote& person = rig.join();
  rig.match().add_score(Team{1}, 9);
  const Remote& refused = rig.join({}, {.team = "red"});
  EXPECT_EQ(refused.reason(), "bad_request");
  EXPECT_TRUE(contains(refused.client.ending()->text, R"("red" is not for players)"));
  rig.run(2s);
  EXPECT_EQ(std::ranges::count(person.client.players(), Team{2}, &PlayerInfo::team), 3);
  EXPECT_EQ(person.client.level().player_teams(), std::vector{Team{2}});
  EXPECT_EQ(rig.results.at(0).status.winning_team, Team{2});
  EXPECT_TRUE(rig.results.at(0).players.at(1).player.bot);
}

TEST(PlayerTeams, MistakesInTheKeysAreRefused) {
  const auto refusal = [](const std::string& keys) { return error_of([&] { game_of(keys + hero_game); }); };
  EXPECT_TRUE(contains(refusal("player_teams = ['bleu']"), R"(did you mean "blue")"));
  EXPECT_TRUE(contains(refusal("player_teams = []"), "at least one team"));
  EXPECT_TRUE(contains(refusal("max_players = 4\nbots = { fill = 5 }"), "from 0 to 4"));
  EXPECT_TRUE(contains(refusal("bots = 4"), "must be a table"));
  EXPECT_TRUE(contains(refusal("leaderboards.'a/b' = {}"), "letters, digits"));
  EXPECT_TRUE(contains(refusal("leaderboards.laps = { best = 'low' }"), "lowest"));
}

}  // namespace
}  // namespace tilewire::test
