// Each match has its own game, so the matches of one server can differ.
#include "support/rig.hpp"
#include "support/wiretap.hpp"

namespace tilewire::test {
namespace {

GamePtr duel() {
  return game_of(R"(size = [10, 10]
    teams = ["red", "blue"]
    max_players = 2
    player = "knight"
    kinds.knight = { circle = 0.4, move = { type = "top-down" } })");
}

GamePtr race() {
  return game_of(R"(size = [40, 5]
    tick_rate = 30
    teams = ["green"]
    player = "car"
    kinds.car = { box = [1, 0.5], move = { type = "top-down" } })");
}

TEST(HostedGame, MatchesOfOneServerPlayDifferentGamesAtTheirOwnTickRates) {
  Rig rig(duel());
  rig.lobby().directory().create({.name = "race", .game = rig.host(race())});
  const Remote& knight = rig.join({}, {.match = "duel", .team = "blue"});
  const Remote& car = rig.join({}, {.match = "race", .team = "green"});
  const Tick duel_start = rig.match("duel").tick();
  const Tick race_start = rig.match("race").tick();
  rig.run(2s);

  EXPECT_EQ(rig.match("duel").tick() - duel_start, 120);
  EXPECT_EQ(rig.match("race").tick() - race_start, 60);
  EXPECT_EQ(knight.client.own_body()->kind, "knight");
  EXPECT_EQ(car.client.own_body()->kind, "car");
  EXPECT_EQ(car.client.level().bounds().width, 40);
}

TEST(HostedGame, TeamsAndSeatsAreThoseOfTheMatchsOwnGame) {
  Rig rig(race());
  rig.lobby().directory().create({.name = "duel", .game = rig.host(duel())});
  EXPECT_EQ(rig.join({}, {.match = "duel", .team = "green"}).client.ending().value().reason, "bad_request");
  for (int i = 0; i < 2; ++i) EXPECT_TRUE(rig.join({}, {.match = "duel", .team = "red"}).client.active());
  EXPECT_EQ(rig.join({}, {.match = "duel"}).client.ending().value().reason, "match_full");
}

TEST(HostedGame, ANewDefaultGameIsForNewMatchesOnly) {
  Rig rig(duel());
  rig.join();
  rig.default_game = rig.host(race());
  EXPECT_EQ(rig.body_of(rig.join()).kind(), "knight");
  // The first match is now full.
  EXPECT_EQ(rig.body_of(rig.join()).kind(), "car");
}

TEST(HostedGame, AClientOnlyGetsASeatInTheGameThatItHasLoaded) {
  Rig rig(duel());
  const Remote& named = rig.add(link(200ms), {.match = "final"});
  Remote& anywhere = rig.add(link(200ms));
  const Wiretap tap(*anywhere.line);
  ASSERT_TRUE(rig.run_until([&] { return tap.got_world; }, 5s));
  rig.run(50ms);

  rig.lobby().directory().create({.name = "final", .game = rig.host(race()), .open_to_all = true});
  rig.run(2s);
  EXPECT_TRUE(contains(named.client.ending().value().text, "another game"));
  EXPECT_EQ(rig.body_of(anywhere).kind(), "knight");
}

TEST(HostedGame, TheGaugesSumAllMatchesAndEndAtZero) {
  Rig rig(duel());
  rig.lobby().directory().create(
      {.name = "race",
       .game = rig.host(game_of(
           "tiles.wall = {}\nplayer = 'car'\nkinds.car = { circle = 0.4, move = { type = 'top-down' } }",
           {"...#"}))});
  for (const char* name : {"duel", "duel", "race"}) rig.join({}, {.match = name});
  rig.run(2s);
  const match::Counters& counters = rig.shard().counters();
  EXPECT_EQ(counters.awake_bodies.get(), 3U);
  EXPECT_GT(counters.loaded_chunks.get(), 0U);

  for (const char* name : {"duel", "race"})
    rig.lobby().end_match(rig.lobby().directory().find(name), {net::Reason::match_ended});
  rig.run(100ms);
  EXPECT_EQ(counters.awake_bodies.get(), 0U);
  EXPECT_EQ(counters.loaded_chunks.get(), 0U);
}

}  // namespace
}  // namespace tilewire::test
