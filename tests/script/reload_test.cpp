// Reloading a running match in the rig: new rules, a new world, and the pause after an error.
#include "support/lua_game.hpp"
#include "support/process.hpp"
#include "support/rig.hpp"
#include "tilewire/art.hpp"
#include "tilewire/replay.hpp"

namespace tilewire::test {
namespace {

const ClientOptions following{.follows_world_changes = true};

/// `hero_game` on a field of another width.
std::string field_of(int width) { return replaced(hero_game, "[24,", "[" + std::to_string(width) + ","); }

GamePtr ruled(const std::string& code, const std::string& toml = hero_game) {
  return game_of_files(with_rules(code, toml));
}

/// What the rules have printed since the last call, without the file and the line.
Words take_printed(Rig& rig) {
  Words lines = std::exchange(rig.printed, {});
  for (std::string& line : lines) line.erase(0, line.find(' ') + 1);
  return lines;
}

/// Rules that print each of these calls.
const std::string talkative = R"(
  for _, name in ipairs{ "start", "reload", "join", "spawn", "leave" } do game["on_" .. name] = function() print(name) end end
)";

TEST(ReloadRules, NewHandlersRunWhileBodiesValuesAndStateStay) {
  const std::string rules = R"(local version = 1
    function game.on_start(match)
      match.state.coin = match:spawn{ kind = "coin", at = {1, 1} }
      match.values.best = 7
      match:every(1, "named") match:every(1, "gone") match:every(1, function() print("closure", version) end)
    end
    function game.named() print("named", version) end
    function game.gone() end
    function game.on_reload(match) print("reload", match.state.coin.exists, match.values.best) end)";
  Rig rig(ruled(rules));
  Remote& remote = rig.join();
  const BodyId body = remote.client.own_body()->id;
  rig.reload(ruled(replaced(replaced(rules, "version = 1", "version = 2"), "function game.gone() end", "")));
  rig.run(1.5s);
  EXPECT_EQ(take_printed(rig),
            (Words{"reload true 7", "named 2", "timer for \"gone\" is stopped, because that function is gone",
                   "closure 1"}));
  EXPECT_EQ(remote.client.own_body()->id, body);
  EXPECT_EQ(remote.client.bodies().size(), 2U);
}

TEST(ReloadWorld, PlayersKeepTheirSeatsAndTheirTeamsByName) {
  const std::string rules = R"(function game.on_start(match)
    match.state.starts = (match.state.starts or 0) + 1
    match:announce(match.state.starts .. " " .. match.level.bounds.width) end)";
  Rig rig(ruled(rules, "kinds.old = { circle = 1 }" + hero_game));
  Remote& red = rig.join(bad_link(), {.team = "red", .follows_world_changes = true});
  Remote& blue =
      rig.join(bad_link(), {.team = "blue", .transport = Transport::tcp, .follows_world_changes = true});
  Remote& watcher = rig.join(bad_link(), {.spectate = true, .follows_world_changes = true});
  rig.run(1s);
  const Art old_art(red.client);
  const BodyId old_body = red.client.own_body()->id;

  rig.reload(
      ruled(rules, "tick_rate = 30" + replaced(field_of(40), R"(["red", "blue"])", "['blue', 'green']")));
  rig.run(2s);
  for (const Remote* remote : {&red, &blue, &watcher}) {
    EXPECT_EQ(remote->client.state(), ClientState::playing);
    EXPECT_EQ(remote->client.level().bounds().width, 40);
    EXPECT_EQ(remote->heard<WorldChanged>().size(), 1U);
    EXPECT_TRUE(remote->heard<EventsMissed>().empty());
    EXPECT_EQ(remote->heard<Announcement>().at(0).text, "2 40.0");
    EXPECT_EQ(remote->client.bodies().size(), 2U);
    EXPECT_EQ(remote->heard<PlayerJoined>().size(), 2U);
  }
  EXPECT_EQ(red.client.level().name(red.client.own_player()->team), "green");
  EXPECT_EQ(blue.client.level().name(blue.client.own_player()->team), "blue");
  EXPECT_GT(red.client.own_body()->id, old_body);
  EXPECT_TRUE(contains(error_of([&] { old_art.title(); }), "create a new Art"));
}

TEST(ReloadWorld, ARoundWhoseStartHasFailedStartsAgainWithoutItsScores) {
  const std::string failing = R"(function game.on_start(match)
    for _, player in ipairs(match.players) do
      match:add_score(player, 5)
      error("a mistake")
    end
  end
  function game.on_message(match) match:end_round(nil) end)";
  const std::string keys = "round = { result = 0.1 }" + hero_game;
  Rig rig(ruled(failing, keys), {.pauses_on_error = true});
  Remote& remote = rig.join();
  rig.run(1s);
  remote.client.send({"end"});
  rig.run(1s);
  ASSERT_EQ(remote.client.own_player()->score, 5);
  rig.reload(ruled("", keys));
  rig.run(1s);
  EXPECT_EQ(remote.client.own_player()->score, 0);
}

TEST(ReloadWorld, ANewControllerIsPredictedExactly) {
  Rig rig(game_of(hero_game));
  Remote& remote = rig.join(link(150ms), following);
  remote.wander(1);
  rig.run(2s);
  rig.reload(game_of_files(with_controller(lua_dash())));
  rig.run(2s);
  const LinkStats before = remote.client.stats();
  rig.run(20s);
  EXPECT_GT(remote.client.stats().predictions, before.predictions + 590);
  EXPECT_EQ(remote.client.stats().mispredictions, before.mispredictions);
}

TEST(ReloadWorld, AClientThatCannotFollowStaysUntilItsWorldIsGone) {
  Rig rig(ruled(talkative));
  Remote& remote = rig.join();
  // Clients are not sent `respawn`, so their world is the same.
  rig.reload(ruled(talkative, "respawn = 1" + hero_game));
  rig.run(1s);
  EXPECT_EQ(take_printed(rig), (Words{"start", "join", "spawn", "start", "spawn"}));
  ASSERT_NE(remote.client.own_body(), nullptr);
  rig.reload(ruled(talkative, field_of(30)));
  rig.run(1s);
  EXPECT_EQ(remote.reason(), "match_ended");
  EXPECT_TRUE(contains(remote.client.ending()->text, "moved to another world"));
}

TEST(ReloadWorld, ANewModeHearsOfThePlayersWhoAreThere) {
  Rig rig(game_of(hero_game));
  rig.join({}, following);
  rig.reload(ruled(talkative));
  rig.run(1s);
  EXPECT_EQ(take_printed(rig), (Words{"start", "join", "spawn"}));
  Files other = with_rules(talkative);
  other["other.lua"] = other["rules.lua"];
  other["game.toml"] = replaced(other["game.toml"], "rules.lua", "other.lua");
  rig.reload(game_of_files(other));
  rig.run(1s);
  EXPECT_EQ(take_printed(rig), (Words{"start", "join", "spawn"}));
  int joins = 0;
  rig.hooks.join = [&](Match&, const Player&) { ++joins; };
  rig.reload(game_of(field_of(30)));
  rig.run(1s);
  EXPECT_EQ(joins, 1);
}

TEST(ReloadWorld, APlayerLosesAKindThatIsNoLongerOffered) {
  Rig rig(game_of(replaced(hero_game, R"(player = "hero")", "player = ['hero', 'coin']")));
  const Remote& remote = rig.join({}, {.kind = "coin", .follows_world_changes = true});
  rig.reload(game_of(hero_game));
  rig.run(1s);
  EXPECT_EQ(remote.client.own_body()->kind, "hero");
}

// Each seed has changes that overlap with each other, with joins and with broken streams.
TEST(ReloadWorld, EveryClientEndsUpInTheLastWorld) {
  const std::string rules =
      "function game.on_tick(match) match:send{ 'tick', match.tick } match.values.width = "
      "match.level.bounds.width end";
  const std::array games{
      ruled(rules), ruled(rules, "kinds.more = { circle = 1 }" + field_of(30)),
      ruled(rules, "tick_rate = 20" + replaced(field_of(40), R"(["red", "blue"])", "['red']"))};
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    Rig rig(games[0], {.seed = seed});
    sim::Random random(seed);
    std::vector<Remote*> remotes{&rig.join(bad_link(), following)};
    std::size_t last = 0;
    for (int change = 0; change < 30; ++change) {
      if (random.chance(0.25)) remotes.push_back(&rig.add(bad_link(), following));
      remotes.back()->wander(seed);
      rig.run(Seconds(random.between(0, 0.25)));
      rig.reload(games[last = random.index(games.size())]);
      Remote& unlucky = *remotes[random.index(remotes.size())];
      if (random.chance(0.2) && unlucky.client.ready()) rig.break_stream(unlucky);
    }
    // A stream that breaks while it is being opened is silent, and the client waits 5 s for it.
    rig.run(8s);
    for (const Remote* remote : remotes) {
      ASSERT_EQ(remote->client.state(), ClientState::playing) << seed << ": " << remote->reason();
      EXPECT_EQ(remote->client.level().bounds().width, games[last]->def().map.bounds().width) << seed;
      EXPECT_EQ(number_in(remote->client.values(), "width"), remote->client.level().bounds().width);
      EXPECT_EQ(remote->client.bodies().size(), remotes.size()) << seed;
      const std::vector<Message> ticks = remote->heard<Message>();
      const bool has_all =
          std::stoi(ticks.back().data) - std::stoi(ticks.front().data) + 1 == std::ssize(ticks);
      EXPECT_TRUE(has_all || !remote->heard<EventsMissed>().empty()) << seed;
    }
  }
}

TEST(ReloadWorld, AStreamThatBreaksAtTheChangeLosesNoMessage) {
  const std::string rules = "function game.on_tick(match) match:send{ 'tick', match.tick } end";
  Rig rig(ruled(rules));
  Remote& remote = rig.join(bad_link(), following);
  for (const int width : {30, 40, 50}) {
    rig.run(1s);
    remote.line->unplugged = true;
    rig.run(0.5s);
    rig.reload(ruled(rules, field_of(width)));
    rig.run(0.5s);
    remote.line->unplugged = false;
    ASSERT_TRUE(rig.run_until(
        [&] { return remote.client.level().bounds().width == static_cast<float>(width); }, 10s));
  }
  const std::vector<Message> ticks = remote.heard<Message>();
  EXPECT_EQ(std::stoi(ticks.back().data) - std::stoi(ticks.front().data) + 1, std::ssize(ticks));
  EXPECT_TRUE(remote.heard<EventsMissed>().empty());
}

TEST(ReloadWorld, NoEarlierGameIsKept) {
  Rig rig(ruled("function game.on_start(match) match:every(1, print) end"), {.records = true});
  rig.join({}, following);
  std::vector<std::weak_ptr<const content::Game>> games;
  for (int version = 0; version < 20; ++version) {
    const GamePtr game = ruled("local version = " + std::to_string(version), field_of(20 + version / 2));
    games.push_back(game);
    rig.reload(game);
    rig.run(0.1s);
  }
  // The last has brought only rules, so the world is still that of the one before.
  EXPECT_EQ(std::ranges::count_if(games, [](const auto& game) { return !game.expired(); }), 2);
}

TEST(ReloadWorld, AClientThatNeverLoadsTheWorldLosesItsSeat) {
  Rig rig(game_of(hero_game), {.limits = {.join_time = 3s}});
  Remote& remote = rig.join({}, following);
  remote.line->tap_up = [](sdk::TransportEvent& sent) {
    if (sent.type == sdk::TransportEvent::Type::frame) sent.content.clear();
  };
  rig.reload(game_of(field_of(30)));
  rig.run(5s);
  EXPECT_EQ(remote.reason(), "timed_out");
}

TEST(ReloadWorld, ARecordingFollowsTheChange) {
  Rig rig(game_of(hero_game), {.records = true});
  Remote& remote = rig.join({}, following);
  rig.run(2s);
  EXPECT_EQ(rig.recording.substr(8, 4), std::string("\0\0\0\1", 4));
  rig.reload(game_of("tick_rate = 30\nkinds.more = { circle = 1 }" + field_of(40)));
  rig.run(3s);
  remote.client.leave();
  rig.run(1s);
  EXPECT_EQ(rig.recording.substr(8, 4), std::string("\0\0\0\2", 4));

  Replay replay = Replay::from_bytes(rig.recording, {.follows_world_changes = true});
  EXPECT_TRUE(replay.complete());
  EXPECT_NEAR(replay.duration().count(), 5, 0.1);
  const auto changed = [&] { return std::ranges::count_if(replay.events(), &Event::as<WorldChanged>); };
  std::ptrdiff_t changes = 0;
  for (; replay.position() < 4.5s; changes += changed()) {
    replay.update(0.07s);
    EXPECT_EQ(replay.bodies().size(), 1U);
    EXPECT_EQ(replay.bodies()[0].kind, "hero");
  }
  EXPECT_EQ(changes, 1);
  EXPECT_EQ(replay.level().bounds().width, 40);
  replay.seek(1s);
  EXPECT_EQ(changed(), 1);
  EXPECT_EQ(replay.level().bounds().width, 24);
  replay.seek(1.5s);
  EXPECT_EQ(changed(), 0);

  const Replay first_world = Replay::from_bytes(rig.recording);
  EXPECT_FALSE(first_world.complete());
  EXPECT_NEAR(first_world.duration().count(), 2, 0.1);
}

// Every later version must play this file as it is. Never write it afresh.
TEST(RecordingFormat, TheSecondFormatStillPlays) {
  Replay replay = Replay::open(source_file("tests/fixtures/format-2.twrec"), {.follows_world_changes = true});
  EXPECT_TRUE(replay.complete());
  replay.update(1s);
  EXPECT_EQ(replay.level().bounds().width, 30);
  EXPECT_EQ(replay.bodies().size(), 5U);
  replay.update(4s);
  EXPECT_EQ(replay.level().bounds().width, 40);
  EXPECT_EQ(replay.players().size(), 2U);
  ASSERT_EQ(replay.bodies().size(), 2U);
  EXPECT_EQ(replay.bodies().front().kind, "hero");
}

TEST(Pause, AnErrorStopsTheMatchUntilTheRulesAreMended) {
  const std::string rules = talkative + "function game.on_message() error('oops') end";
  Rig rig(ruled(rules), {.pauses_on_error = true});
  Remote& stays = rig.join(link(100ms));
  Remote& leaves = rig.join();
  stays.client.set_input({.move = {0.1F, 0}});
  stays.client.send({"boom"});
  rig.run(1s);
  take_printed(rig);
  EXPECT_TRUE(stays.client.paused());
  EXPECT_TRUE(stays.client.game_error().starts_with("rules.lua:4: oops\nstack traceback:"));
  const Tick tick = stays.client.tick();
  const Vec2 position = stays.client.own_body()->position;

  leaves.client.leave();
  Remote& comes = rig.join();
  rig.run(30s);
  EXPECT_EQ(rig.pauses.size(), 1U);
  EXPECT_TRUE(comes.client.paused());
  EXPECT_EQ(stays.client.state(), ClientState::playing);
  EXPECT_EQ(stays.client.tick(), tick);
  EXPECT_TRUE(near(stays.client.own_body()->position, position, 0.01));
  EXPECT_EQ(take_printed(rig), Words{});

  const std::uint64_t mispredictions = stays.client.stats().mispredictions;
  rig.reload(ruled(talkative));
  rig.run(1s);
  EXPECT_EQ(take_printed(rig), (Words{"reload", "leave", "join", "spawn"}));
  EXPECT_EQ(stays.client.game_error(), "");
  EXPECT_NEAR(static_cast<double>(stays.client.tick() - tick), 57, 6);
  EXPECT_EQ(stays.client.stats().mispredictions, mispredictions);
  EXPECT_NE(comes.client.own_body(), nullptr);
}

TEST(Pause, AHandlerThatSetsSomethingUpRunsAgainOnceItIsMended) {
  for (const auto& [handler, calls] : std::map<std::string, Words>{{"start", {"start", "join", "spawn"}},
                                                                   {"join", {"reload", "join", "spawn"}},
                                                                   {"spawn", {"reload", "spawn"}}}) {
    Rig rig(ruled(talkative + "function game.on_" + handler + "() while true do end end"),
            {.pauses_on_error = true});
    Remote& remote = rig.join();
    rig.run(1s);
    EXPECT_TRUE(remote.client.paused());
    take_printed(rig);
    rig.reload(ruled(talkative));
    rig.run(1s);
    EXPECT_EQ(take_printed(rig), calls) << handler;
    EXPECT_EQ(remote.client.bodies().size(), 1U);
  }
}

TEST(Pause, TheRulesSeeAPlayerOnlyFromItsOnJoin) {
  const std::string rules = R"(function game.on_join(match, player) match.state[player] = #match.players end
    function game.on_start(match) for _, player in ipairs(match.players) do print(match.state[player] + 0) end end
    game.on_reload = game.on_start
  )";
  Rig rig(ruled(rules + "game.on_message = error"), {.pauses_on_error = true});
  Remote& first = rig.join({}, following);
  first.client.send({"boom"});
  rig.run(1s);
  rig.join({}, following);
  rig.reload(ruled(rules, field_of(30)));
  rig.run(1s);
  EXPECT_EQ(take_printed(rig), Words{"1"});
  rig.reload(ruled(rules + "-- changed", field_of(30)));
  rig.run(1s);
  EXPECT_EQ(take_printed(rig), (Words{"1", "2"}));
}

TEST(Pause, SavingWithNoChangeGetsRidOfWhatOlderRulesLeft) {
  Rig rig(ruled("function game.on_start(match) match:every(0.1, function() error('old') end) end"),
          {.pauses_on_error = true});
  Remote& remote = rig.join();
  for (const Words& calls : {Words{"reload"}, Words{"start", "join", "spawn"}}) {
    rig.run(1s);
    EXPECT_TRUE(remote.client.paused());
    rig.reload(ruled(talkative));
    rig.run(1s);
    EXPECT_EQ(take_printed(rig), calls);
  }
  EXPECT_FALSE(remote.client.paused());
  EXPECT_NE(remote.client.own_body(), nullptr);
}

TEST(Pause, AControllersErrorPausesTooAndTheSameErrorIsReportedAgain) {
  const GamePtr broken =
      game_of_files(with_controller("return { drive = function(body) return body.speed end }"));
  Rig rig(broken, {.pauses_on_error = true});
  Remote& remote = rig.join({}, following);
  rig.run(1s);
  rig.reload(broken);
  rig.run(1s);
  EXPECT_EQ(rig.pauses.size(), 2U);
  EXPECT_TRUE(remote.client.game_error().starts_with("move.lua:1: "));
  rig.reload(game_of_files(with_controller(lua_dash())));
  rig.run(1s);
  EXPECT_FALSE(remote.client.paused());
  EXPECT_NE(remote.client.own_body(), nullptr);
}

}  // namespace
}  // namespace tilewire::test
