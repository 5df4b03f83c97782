// Rules in Lua: how they are loaded, and how mistakes in them end. The API itself is tested in api/.
#include "net/codec/utf8.hpp"
#include "support/lua_game.hpp"
#include "support/process.hpp"
#include "support/rig.hpp"

namespace tilewire::test {
namespace {

/// Loads a game, seats a player and steps. Returns the error.
std::string failure_of(const Files& files, int ticks = 2) {
  return error_of([&] {
    match::MatchState state({game_of_files(files)}, {});
    state.join({});
    for (int tick = 0; tick < ticks; ++tick) state.tick();
  });
}

/// The code is on line 3.
std::string failure_in_tick(const std::string& code) {
  return failure_of(with_rules("function game.on_tick(match)\n" + code + "\nend"));
}

std::vector<std::string> printed_by(const Files& files, std::uint64_t seed = 0) {
  std::vector<std::string> lines;
  const match::MatchState state({.game = game_of_files(files), .seed = seed},
                                {.on_print = [&](const std::string& line) { lines.push_back(line); }});
  return lines;
}

TEST(LuaRules, TheApiPassesItsTestsInLua) {
  const Outcome outcome = run({"tilewire-server", "test", source_file("tests/script/api")});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_TRUE(contains(outcome.out, "\n29 passed, 0 failed\n"));
}

TEST(LuaRules, AnErrorHasItsFileItsLineAndATraceback) {
  Files files =
      with_rules("local shop = require 'shop.prices'\nfunction game.on_join(match)\n  shop.open(match)\nend");
  files["shop/prices.lua"] = "return { open = function(match)\n  match:bodies('cion')\nend }";
  EXPECT_EQ(failure_of(files),
            "shop/prices.lua:2: unknown kind \"cion\"; did you mean \"coin\"?\n"
            "stack traceback:\n"
            "  shop/prices.lua:2: in open\n"
            "  rules.lua:4: in the function that starts at line 3");
}

TEST(LuaRules, LuasOwnErrorsGetAHint) {
  for (const auto& [code, hint] :
       Files{{"mach:bodies()", "(global 'mach'); did you mean \"match\"?"},
             {"print(math.flor(1))", "did you mean \"floor\"?"},
             {"match:players()", "write .players with no brackets"},
             {"for player in match.players do end", "ipairs(list)"},
             {"later() end\nlocal function later()", "so move that up"},
             {"print(sped + 1) end\nlocal fast, speed = 1\ndo", "did you mean \"speed\"?"},
             {"coroutine.wrap(function() local s = 'x' while true do s = s .. s end end)()", " memory"},
             {"os.time()", "use match.tick or a timer"},
             {"math.randomseed(1)", "follows the match's seed"},
             {"if 1 != 2 then end", "write ~= for"},
             {"x += 1", "x = x + 1"},
             {"print(“a”)", "curly quotes"},
             {"assert(false, 'no goal')", "no goal"},
             {"error({})", "a table value"}}) {
    const std::string error = failure_in_tick(code);
    EXPECT_TRUE(error.starts_with("rules.lua:3: ")) << error;
    EXPECT_TRUE(contains(error, hint));
  }
}

TEST(LuaRules, ALongErrorLosesItsMiddleAndKeepsItsCauseAndHint) {
  for (const auto& [code, end] :
       Files{{"match:bodies(('é'):rep(5000))", R"(é"; the valid ones are "hero", "coin")"},
             {"error('a' .. ('é'):rep(5000) .. '\\0the cause')", "é?the cause"},
             {"if '" + std::string(5000, 'x') + " != 1", "write ~= for \"not equal\""}}) {
    const std::string error = failure_in_tick(code);
    const std::string line = error.substr(0, error.find('\n'));
    EXPECT_TRUE(line.starts_with("rules.lua:3: ") && line.ends_with(end)) << line;
    EXPECT_LT(line.size(), 2100U);
    EXPECT_TRUE(net::is_utf8(line));
  }
}

TEST(LuaRules, AHandlerThatWouldNeverBeCalledIsRefused) {
  for (const auto& [code, error] :
       Files{{"function game.on_tik() end",
              R"(rules.lua:2: unknown handler "on_tik"; did you mean "on_tick"?)"},
             {"function game.onTimeUp() end",
              R"(rules.lua:2: unknown handler "onTimeUp"; did you mean "on_time_up"?)"},
             {"function game:on_tick(match) end", "rules.lua:2: a handler gets no `self`"},
             {"function on_join() end", "rules.lua:2: \"on_join\" is a global"},
             {"game.on_tick = 1", "rules.lua:3: \"on_tick\" must be a function"},
             {"game = nil", "rules.lua:3: the script must return its table"},
             {"game.rules = {1}", "rules.lua:3: \"rules\" must be a table of names"}})
    EXPECT_TRUE(contains(failure_of(with_rules(code)), error));
}

TEST(LuaRules, TheGameFilesRulesMustBeDeclaredAndOfTheirType) {
  const auto failure = [](const std::string& rules) {
    return failure_of(with_rules("game.rules = { goal = 1, waves = {} }", "rules = " + rules + hero_game));
  };
  EXPECT_EQ(failure("{ goal = 2.5, waves = [[1], { a = 2 }] }"), "");
  EXPECT_TRUE(contains(failure("{ gaol = 2 }"), R"(game.toml:2: unknown key "gaol"; did you mean "goal"?)"));
  EXPECT_TRUE(contains(failure("{ goal = 'many' }"), R"(game.toml:2: "goal" must be a number)"));
  EXPECT_TRUE(contains(failure("{ waves = 3 }"), "must be a list or a table"));
}

TEST(LuaRules, AFileAsEditorsSaveItRunsOrNamesTheCause) {
  Files files = with_rules("");
  files["rules.lua"] = "\xEF\xBB\xBFlocal game = {}\r\n\r\nprint('hi')\r\nreturn game";
  EXPECT_EQ(printed_by(files), Words{"rules.lua:3: hi"});
  files["rules.lua"] = std::string("\xFF\xFEr\0", 4);
  EXPECT_TRUE(contains(failure_of(files), "rules.lua: it is saved as UTF-16"));
  files["rules.lua"] = "\x1bLua";
  EXPECT_TRUE(contains(failure_of(files), "rules.lua:1: this is compiled Lua"));
  files["game.toml"] = "mode = 'rulse.lua'" + hero_game;
  EXPECT_TRUE(contains(failure_of(files), "did you mean \"rules.lua\"?"));
}

TEST(LuaRules, NoFileOutsideTheGamesFolderIsRead) {
  const Scratch scratch;
  scratch.write("secret.lua", "print('secret') return {}");
  const auto failure = [&](const std::string& toml, const std::string& rules) {
    scratch.write("game/rules.lua", rules);
    return error_of(
        [&] { match::MatchState({content::load_game(scratch.write("game/game.toml", toml))}, {}); });
  };
  EXPECT_TRUE(contains(failure("mode = '../secret.lua'" + hero_game, ""), "outside the folder"));
  std::filesystem::create_symlink("../secret.lua", scratch.path("game/link.lua"));
  std::filesystem::create_directory_symlink("..", scratch.path("game/up"));
  for (const std::string module : {"link", "up.secret"})
    EXPECT_TRUE(
        contains(failure("mode = 'rules.lua'" + hero_game, "require '" + module + "'"), "unknown module"));
  EXPECT_TRUE(contains(failure(replaced(hero_game, "type = \"top-down\"", "script = 'link.lua'"), ""),
                       "outside the folder"));
}

TEST(LuaRules, FilesThatRequireEachOtherAreRefused) {
  Files files = with_rules("require 'a'");
  files.insert({{"a.lua", "require 'b'"}, {"b.lua", "require 'a'"}});
  EXPECT_TRUE(contains(failure_of(files), "b.lua:1: require: a.lua has failed, or is still loading"));
}

TEST(LuaRules, OneSeedGivesOneResult) {
  const Files files = with_rules("function game.on_start() print(math.random(1e9 // 1), math.random()) end");
  EXPECT_EQ(printed_by(files, 1), printed_by(files, 1));
  EXPECT_NE(printed_by(files, 1), printed_by(files, 2));
}

TEST(LuaRules, NoLoopCanHangAMatch) {
  const std::string forever = "function() while true do end end";
  for (const std::string& code : Words{
           "while true do end",
           "while true do pcall(" + forever + ") end",
           "xpcall(" + forever + ", " + forever + ")",
           "xpcall(error, " + forever + ")",
           "while true do coroutine.resume(coroutine.create(" + forever + ")) end",
           "coroutine.wrap(function() local x <close> = setmetatable({}, { __close = " + forever +
               " }) while true do end end)()",
           "local c = coroutine.create(function() local x <close> = setmetatable({}, { __close = " + forever +
               " }) while true do end end) table.sort({c, c}, coroutine.resume) coroutine.close(c)",
           "while true do match:free_place('hero', match.level.bounds) end",
           "while true do print('x') end",
           "local big = ('x'):rep(1 << 21) while true do big:upper() end",
           "table.move({}, 1, 1 << 50, 2)",
           "(''):rep(1 << 50)",
           "table.insert(setmetatable({}, { __len = function() return 1 << 50 end }), 1, 1)",
           "local function fork() for i = 1, 2 do coroutine.resume(coroutine.create(fork)) end end fork()",
           "local function fork() for i = 1, 2 do pcall(coroutine.wrap(fork)) end end fork()",
           "local big = ('x'):rep(1 << 20) for i = 1, 60000 do match:after(0, function() for j = 1, 4 do "
           "big:upper() end end) end",
           "('a'):rep(40):find(('a?'):rep(40) .. 'b')",
           "('a'):rep(999):match('(.-)(.-)(.-)(.-)%1x')",
           "('('):rep(99999):gsub('%b()', '')",
           "table.unpack({}, 1, 1 << 50)",
           "local function again() return again() end again()"}) {
    const std::string error = failure_in_tick(code);
    EXPECT_TRUE(error.starts_with("rules.lua:3: ")) << code << ": " << error;
    EXPECT_TRUE(contains(error, "Does a loop never end?")) << code;
  }
}

TEST(LuaRules, NoNestingOverflowsTheStack) {
  // Newer versions of Lua 5.4 stop this chain themselves, and `close` then returns the error.
  const std::string chain_of_closes = R"(local function close(thread)
    local closed, why = coroutine.close(thread) if not closed then error(why, 0) end end
    function game.on_tick(match) for i = 1, 50 do local before = last
    last = coroutine.create(function()
      local x <close> = setmetatable({}, { __close = function() close(before) end }) coroutine.yield() end)
    coroutine.resume(last) end
    if match.tick == 150 then close(last) end end)";
  const std::string handlers_in_coroutines = R"(local function deep(match, n)
    if n == 0 then return match:remove(match:spawn{ kind = "coin" }) end
    string.gsub("a", "a", function() deep(match, n - 1) end) end
    function game.on_remove(match) n = (n or 180) - 3 coroutine.wrap(deep)(match, n) end
    function game.on_tick(match) deep(match, 0) end)";
  for (const std::string& rules : {chain_of_closes, handlers_in_coroutines})
    EXPECT_TRUE(contains(failure_of(with_rules(rules), 150), "nested too deeply"));
  EXPECT_TRUE(contains(failure_of(with_rules("function game.on_spawn(match, body) body.player:spawn() end")),
                       "let a timer do the next step"));

  // This is what a thread gets if the system sets no limit on stacks.
  const Scratch folder;
  const Outcome outcome =
      run(after_shell("ulimit -s 2048").program +
          Words{"sim", write_files(folder, with_rules(chain_of_closes)), "--ticks", "150"});
  EXPECT_TRUE(contains(outcome.err, "nested too deeply"));
}

TEST(LuaRules, ALinkToAFolderIsNotFollowedRoundAndRound) {
  const Scratch scratch;
  scratch.write("rules.lua", "return {}");
  std::filesystem::create_directory_symlink(".", scratch.path("self"));
  EXPECT_EQ(
      content::load_game(scratch.write("game.toml", "mode = 'rules.lua'" + hero_game))->lua_files.size(), 1U);
}

TEST(LuaRules, TheBudgetIsForEachTick) {
  match::MatchState state({game_of_files(with_rules("function game.on_tick() for i = 1, 100000 do end end"))},
                          {});
  for (int tick = 0; tick < 100; ++tick) ASSERT_NO_THROW(state.tick());
}

TEST(LuaRules, LoadingAndOnStartHaveALargerBudget) {
  const std::string work = "table.move({}, 1, 2100000, 2) table.move({}, 1, 2100000, 2)";
  EXPECT_EQ(failure_of(with_rules(work + " function game.on_start() " + work + " end")), "");
  EXPECT_TRUE(contains(failure_in_tick(work), " in one tick"));
  EXPECT_TRUE(contains(failure_of(with_rules("function game.on_join() " + work + " end")), " in one tick"));
  for (const std::string code :
       {"table.move({}, 1, 1 << 27, 2)", "function game.on_start() while true do end end"})
    EXPECT_TRUE(contains(failure_of(with_rules(code)), " in loading or in on_start"));
}

TEST(LuaRules, LinesOverTheLimitOfASecondAreDroppedAndTheMatchGoesOn) {
  std::vector<std::string> lines;
  match::MatchState state(
      {game_of_files(with_rules("function game.on_tick() for i = 1, 100 do print(i) end end"))},
      {.on_print = [&](const std::string& line) { lines.push_back(line); }});
  for (int tick = 0; tick < 61; ++tick) state.tick();
  ASSERT_EQ(lines.size(), 1101U);
  EXPECT_TRUE(contains(lines[1000], "1000 lines in a second"));
}

TEST(LuaRules, NoKeyOfALargeTableOfRulesIsLost) {
  EXPECT_EQ(failure_of(with_rules(R"(game.rules = {} for i = 1, 2000 do game.rules["k" .. i] = i end
    function game.on_start(match) for i = 1, 2000 do assert(match.rules["k" .. i] == i) end end)")),
            "");
}

TEST(LuaRules, TheAudiencesOfErasedValuesAreLimited) {
  EXPECT_TRUE(contains(
      failure_of(with_rules(R"(function game.on_start(match) local coin = match:spawn{ kind = "coin" }
    for i = 1, 1025 do coin:set("k" .. i, 1, "owner") coin:erase("k" .. i) end end)")),
      "up to 1024 names"));
}

TEST(LuaRules, MemoryAndTimersAreLimitedButGarbageIsNot) {
  const auto failure = [](const std::string& code) {
    return error_of([&] {
      match::MatchState state({game_of_files(with_rules("function game.on_tick(match)\n" + code + "\nend"))},
                              {});
      for (int tick = 0; tick < 200; ++tick) state.tick();
    });
  };
  EXPECT_EQ(failure("local text = ('x'):rep(1 << 10):rep(1 << 9)"), "");
  EXPECT_TRUE(contains(failure("match.state[match.tick] = ('x'):rep(1 << 10):rep(1 << 9)"),
                       "rules.lua:3: the script has used over 32 MB"));
  EXPECT_TRUE(
      contains(failure_of(with_rules("string.gsub(('x'):rep(33), '.', ('x'):rep(1 << 10):rep(1 << 10))")),
               "gsub: the result would have over 32 MB"));
  EXPECT_TRUE(contains(failure("for i = 1, 500 do match:after(99, print) end"), "may have 65536 timers"));
  EXPECT_EQ(failure("for i = 1, 500 do match:after(0, type) end"), "");
}

TEST(LuaRules, AFailureInANestedHandlerCannotBeCaught) {
  EXPECT_TRUE(contains(failure_of(with_rules(R"(function game.on_remove() error("inner") end
    function game.on_tick(match) pcall(match.remove, match, match.players[1].body) end)")),
                       "rules.lua:2: inner"));
  EXPECT_TRUE(contains(failure_of(with_rules("function game.on_spawn(match, body) body.player:spawn() end")),
                       "rules.lua:2: "));
}

TEST(LuaRules, AnEndlessLoopEndsItsOwnMatchAndTheOthersPlayOn) {
  Rig rig(game_of_files(with_rules("function game.on_message() while true do end end")));
  Remote& looping = rig.join({}, {.match = "one"});
  Remote& other = rig.join({}, {.match = "two"});
  looping.client.send({"loop"});
  rig.run(1s);
  EXPECT_EQ(looping.reason(), "match_failed");
  ASSERT_EQ(rig.failures.size(), 1U);
  EXPECT_TRUE(rig.failures[0].starts_with("rules.lua:2: "));
  const std::uint64_t before = other.client.stats().snapshots;
  rig.run(1s);
  EXPECT_GE(other.client.stats().snapshots, before + 29);
}

}  // namespace
}  // namespace tilewire::test
