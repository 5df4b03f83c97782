// Controllers and vetoes in Lua, and each way in which a script could escape its sandbox or break prediction.
#include <thread>

#include "support/lua_game.hpp"
#include "support/rig.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::test {
namespace {

/// A controller whose `drive` has this code, on line 3. `before` is on line 1.
std::string driver(const std::string& code, const std::string& before = "") {
  return before + "\nreturn { slots = { 'n' }, drive = function(body)\n" + code + "\nend }";
}

/// The hero's velocity after each of three ticks.
std::vector<Vec2> velocities_of(const GamePtr& game) {
  MatchFixture field(game);
  const Body hero = field.join({12, 8});
  std::vector<Vec2> all;
  field.run(3, [&] { all.push_back(hero.velocity()); });
  return all;
}

std::vector<Vec2> velocities_of(const std::string& script) {
  return velocities_of(game_of_files(with_controller(script)));
}

std::string error_in(const std::string& script, const std::string& keys = "") {
  return error_of([&] { velocities_of(game_of_files(with_controller(script, keys))); });
}

TEST(LuaController, ItReadsItsSettingsAndRunsAfterItsBase) {
  MatchFixture field(game_of_files(with_controller(lua_dash(), ", speed = 3, dash_speed = 20")));
  const Body hero = field.join({2, 8});
  field.input(hero, {.move = {1, 0}});
  field.run(1);
  EXPECT_EQ(hero.velocity(), (Vec2{3, 0}));
  field.input(hero, {.move = {1, 0}, .buttons = 1});
  int dashing = 0;
  field.run(30, [&] { dashing += hero.velocity() == Vec2{20, 0} ? 1 : 0; });
  EXPECT_EQ(dashing, 10);
}

TEST(LuaController, EachKindHasItsOwnSettings) {
  Files files = with_controller(
      "return { settings = { x = 1, y = 2 }, drive = function(b) b:set_velocity{b.settings.x, b.settings.y} "
      "end }",
      ", x = 3");
  files["game.toml"] += "kinds.bat = { circle = 0.5, move = { script = 'move.lua', y = 4 } }";
  MatchFixture field(game_of_files(files));
  const Body hero = field.join({2, 2});
  const Body bat = field.match().spawn({.kind = "bat", .at = {9, 9}});
  field.run(1);
  EXPECT_EQ(hero.velocity(), (Vec2{3, 2}));
  EXPECT_EQ(bat.velocity(), (Vec2{1, 4}));
}

TEST(LuaController, APlatformerBaseAddsTheJumpButton) {
  const GamePtr game =
      game_of_files(with_controller("return { base = 'platformer', drive = function() end }"));
  EXPECT_EQ(game->def().buttons, (std::vector<std::string>{"dash", "jump"}));
}

TEST(LuaController, AMistakeIsNamedWithItsLine) {
  EXPECT_TRUE(contains(error_in(lua_dash(), ", dash_sped = 1"),
                       R"(game.toml:6: unknown key "dash_sped"; did you mean "dash_speed"?)"));
  EXPECT_TRUE(
      contains(error_in(lua_dash(), ", dash_speed = 'x'"), "game.toml:6: \"dash_speed\" must be a number"));
  EXPECT_TRUE(contains(error_in(lua_dash(), ", type = 'top-down'"), "cannot stand beside"));
  for (const auto& [script, error] : Files{
           {"\nreturn { drvie = type }", R"(move.lua:2: unknown key "drvie"; did you mean "drive"?)"},
           {"return { base = 'topdown', drive = type }",
            R"(move.lua:1: unknown base "topdown"; did you mean "top-down"?)"},
           {"return { slots = { 'a', 'a' }, drive = type }", R"(move.lua:1: "slots" has "a" twice)"},
           {"local x = 1\n",
            "move.lua:1: the script's result must be a table with a function `drive`, not nil"},
           {"return { base = 'platformer', slots = { 'a', 'b', 'c', 'd', 'e', 'f' }, drive = type }",
            R"(move.lua:1: "slots" may have only 5 names, because "base" takes 7 of the 12)"},
           {"local all = {} for i = 1, 129 do all['k' .. i] = i end return { settings = all, drive = type }",
            R"(move.lua:1: "settings" may have only 128 names)"},
           {"return { slots = { '" + std::string(65, 'a') + "' }, drive = type }", "has over 64 bytes"},
           {"return { settings = { " + std::string(65, 'a') + " = 1 }, drive = type }", "has over 64 bytes"},
           {driver("math.max('a', 'b')"), "move.lua:3: max: argument 1 must be a number, not a string"},
           {driver("body.slots.m = 1"), R"(move.lua:3: unknown slot "m")"},
           {driver("body.slots.n = true"), R"(move.lua:3: "n" must be a number, not a boolean)"},
           {driver("body.dashing = true"), "keep it in a slot"},
           {driver("body.values.x = 1"), "move.lua:3: only the rules can set a value"},
           {driver("body:held('dsah')"), R"(move.lua:3: unknown button "dsah"; did you mean "dash"?)"},
           {driver("body:set_velocity{0 / 0, 0}"), "move.lua:3: the controller of \"hero\" set a velocity"},
           {driver("math.random()"), "clients could not predict a random number"}})
    EXPECT_TRUE(contains(error_in(script), error));
}

TEST(LuaSandbox, OnlySlotsLastFromOneCallToTheNext) {
  const std::vector<Vec2> steady(3, Vec2{1, 0});
  EXPECT_EQ(velocities_of(driver("count = (count or 0) + 1 body:set_velocity{count, 0}")), steady);
  EXPECT_EQ(velocities_of(driver("count = count + 1 body:set_velocity{count, 0}", "local count = 0")),
            steady);
  EXPECT_EQ(velocities_of(driver("math.pi = math.pi // 1 - 2 body:set_velocity{math.pi, 0}")), steady);
  EXPECT_EQ(velocities_of(driver("kept.x = kept.x + 1 body:set_velocity(kept)", "local kept = vec2(0, 0)")),
            steady);
  EXPECT_EQ(velocities_of(driver("body.slots.n = body.slots.n + 1 body:set_velocity{body.slots.n, 0}")),
            (std::vector<Vec2>{{1, 0}, {2, 0}, {3, 0}}));
}

TEST(LuaSandbox, PairsHasOneOrderInEveryState) {
  const std::string script = driver(R"(local a, b, all = {}, {}, ""
    for _, n in pairs{ z = 5, [b] = 7, k = 4, [a] = 6, [9] = 2, a = 3, [-1] = 1 } do all = all .. n end
    assert(all == "1234567", all))");
  for (int state = 0; state < 20; ++state) EXPECT_EQ(error_in(script), "");
}

TEST(LuaSandbox, ItHasNothingThatEscapesTheHookOrLoadsCode) {
  for (const std::string name :
       {"next",  "xpcall",         "setmetatable", "getmetatable", "coroutine", "string", "utf8",
        "load",  "loadfile",       "dofile",       "require",      "package",   "io",     "os",
        "debug", "collectgarbage", "print",        "tostring",     "rawset",    "_G",     "table.concat"})
    EXPECT_EQ(error_in(driver("assert(" + name + " == nil)")), "") << name;
  EXPECT_TRUE(
      contains(error_in(driver("local x = ('a'):rep(9)")), "move.lua:3: attempt to index a string value"));
  EXPECT_TRUE(contains(error_in("\x1bLuaT"), "move.lua:1: this is compiled Lua"));
}

TEST(LuaSandbox, NoLoopOutlastsTheBudget) {
  const std::string sparse = "local t = {} for i = 62, 0, -1 do t[1 << i] = 1 end ";
  std::string ones;
  for (int i = 0; i < 100; ++i) ones += "1, ";
  for (const std::string& code : std::vector<std::string>{
           "while true do end", "while true do pcall(function() while true do end end) end",
           "return pcall(pcall, function() while true do end end)", "table.move({}, 1, 1 << 50, 2)",
           sparse + "table.insert(t, 1, 1)", sparse + "table.remove(t, 1)", sparse + "table.sort(t)",
           "table.unpack({}, 1, 1 << 20)", "body:blocked{0, 0, 20000, 20000}",
           "for i = 1, 300 do pcall(error) end", "while true do body:ground() end",
           "for i = 1, 30 do pcall(function() return body.knid end) end",
           "local function f(...) for i = 1, 200 do math.min(...) end end f(table.unpack{" + ones + "})"})
    EXPECT_TRUE(
        contains(error_in(driver(code)), "move.lua:3: the script ran over 10000 instructions in one call"))
        << code;
  EXPECT_TRUE(contains(error_in("while true do end"), "move.lua:1: the script ran over 100000 instructions"));
}

TEST(LuaSandbox, StringsMemoryAndNestingAreLimited) {
  EXPECT_TRUE(contains(error_in(driver("local s = 'x' while true do pcall(function() s = s .. s end) end")),
                       "move.lua:3: a string in a controller or a veto may have 1024 bytes"));
  EXPECT_TRUE(contains(
      error_in(
          driver("local s = 'x' for i = 1, 10 do s = s .. s end for i = 1, 999 do local t = s .. i end")),
      "move.lua:3: the script has used over 256 kB of memory"));
  EXPECT_TRUE(
      contains(error_in(driver("local function f(...) return 1 + f(1, ...) end f()")), "move.lua:3: "));
  EXPECT_TRUE(contains(error_in(driver("local function f() return pcall(f) end error(select(-1, f()))")),
                       "stack overflow"));
  EXPECT_TRUE(contains(error_in("return " + std::string(5000, '(')), "overflow"));
  EXPECT_TRUE(contains(error_in(std::string(40'000, ' ')), "over the limit of 32768 bytes"));
}

TEST(LuaSandbox, ResultsThatDifferBetweenCLibrariesAreRoundedToAFloat) {
  EXPECT_EQ(
      error_in(driver(R"(for _, name in ipairs{ "sin", "cos", "tan", "asin", "acos", "atan", "exp", "log" } do
    local result = math[name](0.7) assert(vec2(result, 0).x == result, name) end
    assert(math.atan(1, 2) == vec2(0.4636476090008061, 0).x))")),
      "");
}

TEST(LuaSandbox, ThreadsShareAControllerButNotItsState) {
  const GamePtr game =
      game_of_files(with_controller(driver("count = (count or 0) + 1 body:set_velocity{count, 0}")));
  sim::Physics::prepare_for_threads();
  std::vector<std::jthread> threads;
  for (int thread = 0; thread < 4; ++thread) {
    threads.emplace_back([&] {
      for (int round = 0; round < 50; ++round) EXPECT_EQ(velocities_of(game), std::vector(3, Vec2{1, 0}));
    });
  }
}

TEST(LuaVeto, ItLetsBodiesPassAndItsErrorEndsTheMatch) {
  const auto end_of_walk = [](const std::string& veto) {
    const std::string toml =
        replaced(hero_game, "circle = 0.5", "circle = 0.5, veto = 'ghost.lua', values = { ghost = true }") +
        "kinds.door = { box = [1, 16], body = 'static' }\nbodies = [{ kind = 'door', at = [5, 8] }]";
    MatchFixture field(game_of_files({{"game.toml", toml}, {"ghost.lua", veto}}));
    const Body hero = field.join({2, 8});
    field.input(hero, {.move = {1, 0}});
    field.run(60);
    return hero.position().x;
  };
  const std::string ghost = code_blocks("lua.md", "lua").at(2);
  EXPECT_GT(end_of_walk(ghost), 7);
  EXPECT_LT(end_of_walk(replaced(ghost, "self.values", "other.values")), 4.1);
  EXPECT_TRUE(contains(error_of([&] { end_of_walk("return function(a)\nreturn a.knid end"); }),
                       "ghost.lua:2: StepBody: unknown field"));
  EXPECT_TRUE(contains(error_of([&] { end_of_walk("return {}"); }),
                       "ghost.lua:1: the script's result must be a function"));
}

TEST(LuaController, ATiledObjectChoosesAScriptOnlyInFormatTwo) {
  const std::string object =
      R"(<objectgroup><object id="1" type="bot" x="8" y="8" width="8" height="8"><properties>
      <property name="move.script" value="move.lua"/></properties></object></objectgroup>)";
  const std::string toml = "map = 'map.tmx'\nbuttons = ['dash']\nkinds.bot.move = { type = 'top-down' }";
  Files files{{"game.toml", toml}, {"map.tmx", tmx({"...", "..."}, object)}, {"move.lua", lua_dash()}};
  EXPECT_TRUE(game_of_files(files)->def().scripts.empty());
  files["game.toml"] = "format = 2\n" + toml;
  EXPECT_EQ(game_of_files(files)->def().kinds.back().move->script, 0U);
}

/// Plays as the stock bot for five minutes, and returns the share of the snapshots that were corrected.
double corrected_share(const GamePtr& game) {
  Rig rig(game);
  Remote& remote = rig.join(bad_link());
  remote.wander(1);
  int dashing_frames = 0;
  rig.run_until(
      [&] {
        const BodyView* own = remote.client.own_body();
        dashing_frames += own != nullptr && length(own->velocity) > 14 ? 1 : 0;
        return false;
      },
      300s);
  EXPECT_GT(dashing_frames, 1000);
  const LinkStats stats = remote.client.stats();
  EXPECT_GT(stats.predictions, 8000U);
  return static_cast<double>(stats.mispredictions) / static_cast<double>(stats.predictions);
}

TEST(LuaPrediction, ADashIsHardlyEverCorrectedOnABadLink) {
  EXPECT_LT(corrected_share(game_of_files(with_controller(lua_dash()))), 0.002);
}

TEST(LuaPrediction, NorIsOneThatTriesToKeepStateInAGlobal) {
  const std::string script = replaced(
      replaced(lua_dash(), "drive = function(body)", "drive = function(body) calls = (calls or 0) + 1"),
      "body.settings.dash_speed", "(body.settings.dash_speed + calls % 7)");
  EXPECT_LT(corrected_share(game_of_files(with_controller(script))), 0.002);
}

TEST(LuaPrediction, ABooleanThatTheRulesSetIsOneOnTheClientToo) {
  Files files = with_controller(
      replaced(lua_dash(), "body.slots.left > 30", "body.slots.left > 30 and not body.values.tired"));
  files.merge(with_rules("function game.on_spawn(match, body) body.values.tired = false end"));
  files["game.toml"].insert(0, "mode = 'rules.lua'");
  EXPECT_LT(corrected_share(game_of_files(files)), 0.002);
}

TEST(LuaPrediction, AScriptThatFailsOnTheClientFirstThrowsNothingThere) {
  Rig rig(game_of_files(with_controller(driver("while body:held('dash') do end"))));
  Remote& remote = rig.join(link(150ms));
  rig.run(1s);
  remote.client.set_input({.buttons = 1});
  rig.run(2s);
  EXPECT_EQ(remote.reason(), "match_failed");
  EXPECT_TRUE(contains(rig.failures.at(0), "move.lua:3: the script ran over"));
}

TEST(LuaPrediction, AClientWithoutLuaIsRefusedByNameButMayWatch) {
  Rig rig(game_of_files(with_controller(lua_dash())));
  const auto join_without_lua = [&](bool spectate) -> Remote& {
    Remote& remote = rig.add({}, {.spectate = spectate});
    remote.line->tap_up = [](sdk::TransportEvent& sent) {
      v1::Frame frame;
      if (sent.type != sdk::TransportEvent::Type::frame || !frame.ParseFromString(sent.content) ||
          !frame.has_hello())
        return;
      frame.mutable_hello()->clear_script_version();
      sent.content = frame.SerializeAsString();
    };
    rig.run(1s);
    return remote;
  };
  const Remote& player = join_without_lua(false);
  EXPECT_EQ(player.reason(), "wrong_version");
  EXPECT_TRUE(contains(player.client.ending()->text, "needs the script \"move.lua\""));
  EXPECT_EQ(join_without_lua(true).client.state(), ClientState::playing);
}

}  // namespace
}  // namespace tilewire::test
