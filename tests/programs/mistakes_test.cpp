// What the server's commands say about the mistakes of a first game.
#include <nlohmann/json.hpp>

#include "support/lua_game.hpp"
#include "support/playing.hpp"
#include "support/process.hpp"

namespace tilewire::test {
namespace {

Outcome run_command(const Files& files, const std::string& command, const Words& flags = {}) {
  const Scratch folder;
  return run(Words{"tilewire-server", command, write_files(folder, files)} + flags);
}

/// The warnings of `check`, which must succeed, with a line for each.
std::string warnings_of(const Files& files) {
  const Outcome outcome = run_command(files, "check", {"--json"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  std::string lines;
  for (const std::string& line : outcome.json()["warnings"].get<Words>()) lines += line + "\n";
  return lines;
}

std::string on_message(const std::string& code) {
  return "function game.on_message(match, player, contact) " + code + " end";
}

std::string hero_game_on(const std::string& list) {
  return replaced(hero_game, "size = [24, 16]", "maps = " + list);
}

TEST(Mistakes, AMapOnWhichNoClassOrSpawnMatches) {
  Files files{{"game.toml", hero_game_on("['a.tmx', 'b.tmx']") +
                                "[tiles.wall]\n[[spawns]]\nobjects = { names = ['start'] }"},
              {"a.tmx", tmx({"#...", "....", "....", "...."},
                            R"(<objectgroup><object name="start" x="40" y="40"/></objectgroup>)")},
              {"b.tmx", tmx({"%...", "....", "....", "...."})}};
  const std::string warnings = warnings_of(files);
  EXPECT_TRUE(contains(warnings, "no tile class takes a tile of b.tmx"));
  EXPECT_TRUE(contains(warnings, "no spawn matches on b.tmx"));
  EXPECT_EQ(std::ranges::count(warnings, '\n'), 2) << warnings;
  files["b.tmx"] = files["a.tmx"];
  EXPECT_EQ(warnings_of(files), "");
}

TEST(Mistakes, APairThatNeverReportsAContact) {
  const std::string rules = on_message("contact:between('coin', 'hero')");
  const std::string forgotten = replaced(hero_game, R"(, contacts = ["coin"])", "");
  EXPECT_TRUE(contains(warnings_of(with_rules(rules, forgotten)),
                       R"(rules.lua:2: "coin" and "hero" never report a contact)"));
  EXPECT_TRUE(
      contains(warnings_of(with_rules(on_message("contact:between('edge', 'hero')"))), "never report"));
  EXPECT_EQ(warnings_of(with_rules(rules)), "");
  EXPECT_EQ(warnings_of(
                with_rules(rules, forgotten + "[[bodies]]\nkind = 'coin'\nat = [2, 2]\ncontacts = ['hero']")),
            "");
  EXPECT_EQ(
      warnings_of(with_rules(
          rules + " function game.on_admin_message(m) m:tagged(1):set_contacts('coin') end", forgotten)),
      "");
}

TEST(Mistakes, ANameIsFoundHoweverTheCodeIsSpacedButNotInTextOrComments) {
  for (const std::string code :
       {"match:spawn{kind='cion'}", "match:spawn {\n  kind = [[cion]] }", "if contact.kind=='cion' then end",
        "print('--') match:bodies ( 'cion' )", "contact:between(\n  'hero', -- The player.\n  'cion')"}) {
    const std::string warnings = warnings_of(with_rules(on_message(code)));
    EXPECT_TRUE(warnings.starts_with("rules.lua:2: ")) << code;
    EXPECT_TRUE(warnings.ends_with("\"cion\"; did you mean \"coin\"?\n")) << warnings;
  }
  for (const std::string code : {R"lua(print("match:bodies('cion')"))lua", "--[=[\n match:bodies('cion') ]=]",
                                 "match:bodies('co' .. 'in')", "local kinds = contact.kinds == 'cion'"})
    EXPECT_EQ(warnings_of(with_rules(on_message(code))), "") << code;
}

TEST(Mistakes, APositionInPixels) {
  const auto with = [](const std::string& more) { return Files{{"game.toml", hero_game + more}}; };
  const std::string coin = "[[bodies]]\nkind = 'coin'\n";
  EXPECT_TRUE(contains(warnings_of(with(coin + "at = [640, 1376]")),
                       "coin at [640, 1376] is outside the map (24 by 16). Positions are in tiles"));
  EXPECT_EQ(warnings_of(with(coin + "at = [12, -1]")), "");
  EXPECT_EQ(warnings_of(with("edge = { top = 'none' }\n" + coin + "at = [12, -10]")), "");
  EXPECT_TRUE(contains(run_command(with("[[spawns]]\nat = [640, 1376]"), "check").err,
                       "outside the map (24 by 16). Positions are in tiles"));
}

TEST(Mistakes, AMethodThatDoesNotExistInCodeThatIsNotReached) {
  EXPECT_EQ(warnings_of(with_rules(on_message("--[[\n]] match:anounce 'hi'\nplayer:sned{}"))),
            "rules.lua:3: Match: unknown field \"anounce\"; did you mean \"announce\"?\n"
            "rules.lua:4: Player: unknown field \"sned\"; did you mean \"send\"?\n");
  EXPECT_EQ(warnings_of(with_rules(on_message(R"lua(print("\" match:a()", [=[ ]] match:b() ]=]) -- match:c()
    local Own = {} function Own:finish() end
    local match, rematch = Own, Own match:finish() match:upper() rematch:d() player:dance())lua"))),
            "");
}

TEST(Mistakes, AValueOfTheMatchThatTheHudNamesAsABodys) {
  const auto warnings = [](const std::string& hud, const std::string& code) {
    return warnings_of(
        with_rules(on_message("match.values.goal = 5 " + code), hero_game + "hud = ['" + hud + "']"));
  };
  EXPECT_TRUE(contains(warnings("goal", "player.body.values.gold = 1"), R"(did you mean "match.goal"?)"));
  EXPECT_EQ(warnings("match.goal", ""), "");
  for (const std::string code : {"player.body.values.goal = 1", "player.body:set('goal', 1)",
                                 "local v = player.body.values v.goal = 1", "player.body:set(contact, 1)"})
    EXPECT_EQ(warnings("goal", code), "") << code;
}

TEST(Mistakes, ATopLevelKeyAtTheEndOfTheFile) {
  for (const std::string table :
       {"[kinds.rock]\ncircle = 1", "[[spawns]]", "[rules]", "[round]", "[sounds]", "[controls]"}) {
    const Outcome outcome =
        run_command(with_rules("game.rules = { goal = 1 }", hero_game + table + "\nrespawn = 2"), "check");
    EXPECT_EQ(outcome.status, 2) << table;
    EXPECT_TRUE(
        contains(outcome.err, R"("respawn" is a top-level key, which must go above the first table)"));
  }
  EXPECT_FALSE(
      contains(run_command(with_rules("", hero_game + "[round]\nother = 2"), "check").err, "top-level"));
}

TEST(Mistakes, RulesWithNoMode) {
  const Outcome outcome = run_command({{"game.toml", hero_game + "[rules]\ngoal = 5"}}, "check");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.err, "[rules] needs a `mode`"));
}

TEST(Mistakes, APlayersNameForThePlayerAndSteeringABot) {
  Files files = with_rules("function game.on_think(match, bot) if bot.body then bot.body:steer{} end end",
                           hero_game + "bots.fill = 2");
  files["a_test.lua"] = R"(return {
    name = function(t) t.match:end_round(t:join{ name = "ada" }.name) end,
    bot = function(t) t:join() t:step(120) end })";
  const std::string out = run_command(files, "test").out;
  EXPECT_TRUE(contains(out, "pass the Player, not its name"));
  EXPECT_TRUE(contains(out, "return a bot's input from on_think"));
}

TEST(Dev, ItPrintsOnlyNewWarningsAndGoesToANewFirstMap) {
  const Scratch folder;
  const std::string far = "[[bodies]]\nkind = 'coin'\nmap = 'a'\nat = [640, 1]\n";
  write_files(folder, {{"game.toml", hero_game_on("['a.tmx', 'b.tmx']") + far},
                       {"a.tmx", tmx(Rows(4, "...."))},
                       {"b.tmx", tmx(Rows(4, "......"))}});
  const Serving server(folder.path(""), {}, {.command = "dev"});
  Client client = joined({.address = server.address(), .follows_world_changes = true});
  EXPECT_EQ(client.level().bounds().width, 4);
  folder.write("game.toml", "\n" + hero_game_on("['b.tmx', 'a.tmx']") + far + replaced(far, "640", "320"));
  EXPECT_TRUE(plays_until(client, [&] { return client.level().bounds().width == 6; }));
  ASSERT_TRUE(server.prints("coin at [320, 1]"));
  const std::string log = server.so_far().err;
  EXPECT_TRUE(contains(log, "coin at [640, 1]"));
  EXPECT_EQ(log.find("coin at [640, 1]"), log.rfind("coin at [640, 1]"));
}

TEST(Manual, WhatCountsBeforeTheRoundIsPlayed) {
  Files files = with_rules(
      "", hero_game_on("['a.tmx', 'b.tmx']") + "min_players = 2\nround.countdown = 1\n[leaderboards.best]");
  files["a.tmx"] = files["b.tmx"] = tmx(Rows(8, "........"));
  files["a_test.lua"] = R"(return { phases = function(t)
    local match, ada = t.match, t:join{ account = "ada" }
    t:step(2)
    match:add_score(ada, 1) match:submit_score("best", ada, 7) ada.saved.coins = 3 match:end_round(ada)
    t:equal(match.status.phase, "waiting") t:equal(ada.score, 1)
    t:join() t:step(2)
    t:equal(ada.score, 0)
    match:add_score(ada, 2) match:end_round(ada)
    t:equal(match.status.phase, "countdown")
    t:step_until(function() return match.status.phase == "playing" end)
    t:equal(ada.score, 2) t:equal(ada.saved.coins, 3)
    local best
    match:top("best", 1, function(entries) best = entries[1].score end)
    t:step_until(function() return best end)
    t:equal(best, 7)
  end,
  map = function(t) t.match:load_map("b.tmx") t:step() t:equal(t.match.map, "b.tmx") end })";
  const Outcome outcome = run_command(files, "test");
  EXPECT_TRUE(contains(outcome.out + outcome.err, "2 passed, 0 failed"));
}

}  // namespace
}  // namespace tilewire::test
