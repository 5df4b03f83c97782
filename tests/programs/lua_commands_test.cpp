// `new`, `test`, `check` and `sim` with games in Lua, and the examples in docs/modes.md and docs/lua.md.
#include <nlohmann/json.hpp>

#include "content/io/files.hpp"
#include "sim/math/random.hpp"
#include "support/lua_game.hpp"
#include "support/process.hpp"

namespace tilewire::test {
namespace {

Outcome run_on(const Files& files, const std::string& command, const Words& flags = {}) {
  const Scratch folder;
  return run(Words{"tilewire-server", command, write_files(folder, files)} + flags);
}

TEST(New, EachTemplateChecksCleanlyPassesItsTestsAndIsPlayed) {
  for (const std::string name : {"top-down", "platformer", "racing"}) {
    const Scratch scratch;
    const std::string folder = scratch.path("my game");
    const Outcome made = run({"tilewire-server", "new", folder, "--template", name});
    EXPECT_TRUE(contains(made.out, "tilewire-server dev '" + folder + "'")) << made.err;
    for (const std::string file : {"tilewire.d.lua", ".luarc.json", "map.tmx", "rules.lua"})
      EXPECT_TRUE(std::filesystem::exists(folder + "/" + file)) << file;
    EXPECT_TRUE(contains(content::read_file(folder + "/game.toml"), "format = 2\n"));
    EXPECT_EQ(run({"tilewire-server", "check", folder, "--json"}).json()["warnings"],
              nlohmann::json::array());
    const Outcome tested = run({"tilewire-server", "test", folder});
    EXPECT_EQ(tested.status, 0) << tested.out << tested.err;

    const Serving server(folder);
    EXPECT_EQ(run({"tilewire-bot", "--connect", server.address(), "--count", "2", "--seconds", "1"}).status,
              0);
  }
}

TEST(New, ItOverwritesNothing) {
  const Scratch scratch;
  const std::string mine = scratch.write("game/rules.lua", "mine");
  for (const std::string& target : {scratch.path("game"), mine}) {
    const Outcome outcome = run({"tilewire-server", "new", target});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.err, "is not an empty folder"));
  }
  EXPECT_EQ(content::read_file(mine), "mine");
  EXPECT_TRUE(contains(run({"tilewire-server", "new", scratch.path("b"), "--template", "topdown"}).err,
                       "did you mean \"top-down\"?"));
  scratch.write("cloned/.git/HEAD", "");
  EXPECT_EQ(run({"tilewire-server", "new", scratch.path("cloned")}).status, 0);
}

TEST(TestCommand, ItReportsEachFailureWithItsLineAndGoesOn) {
  Files files = with_rules("function game.on_message(match) match:spwan() end");
  files["a_test.lua"] = R"(local tests = {}
function tests.wrong(t) print("so far") t:equal(#t.match.players, "none") end
function tests.rules_fail(t) t:send(t:join(), {"hi"}) end
function tests.waits(t) t:step_until(function() return false end, 5) end
function tests.loops() while true do end end
function tests.far(t) t:near(vec2(1, 1), {1, 2}) end
function tests.fine(t) t:step(3) t:equal(t.match.tick, 3) end
return tests)";
  files["more/b_test.lua"] = "local tests = {}\n";
  const Outcome outcome = run_on(files, "test");
  EXPECT_EQ(outcome.status, 1);
  for (const std::string part :
       {"FAIL  a_test.lua: wrong\n      a_test.lua:2: so far\n      a_test.lua:2: expected \"none\", but it "
        "is 0\n",
        "rules.lua:2: Match: unknown field \"spwan\"",
        "a_test.lua:4: step_until: it has not happened in 5 ticks", "FAIL  a_test.lua: loops",
        "expected (1, 2) within 0.01, but it is (1, 1)", "ok    a_test.lua: fine",
        "more/b_test.lua:1: a test file must return a table", "1 passed, 6 failed"})
    EXPECT_TRUE(contains(outcome.out, part));

  files.erase("more/b_test.lua");
  EXPECT_EQ(run_on(files, "test", {"--filter", "fine"}).status, 0);
  EXPECT_TRUE(contains(run_on(files, "test", {"--filter", "nothing"}).err, "no test has"));
  EXPECT_TRUE(contains(run_on(with_rules(""), "test").err, "ends in _test.lua"));
}

TEST(Check, ItFindsMistakesInScriptsThatOnlyPlayWouldShow) {
  Files files = with_rules(R"(local more = require "more"
    function game.on_contact_begin(match, contact) contact:between("hero", "cion") end -- :bodies("not code")
    function game.on_tick(match) match:bodies("he" .. "ro") if match.tick == 50 then match:anounce("hi") end end)");
  files["more.lua"] =
      "return function(body) return body.team == 'bleu' end,\nfunction(m) m:play_sound('pop') end, item and "
      "item.kind == 'sword'\n--[[\nm:bodies('old') ]]";
  files["unused.lua"] = "match:bodies('other game')";
  const Outcome outcome = run_on(files, "check", {"--json"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(
      outcome.json()["warnings"].get<Words>(),
      (Words{
          R"(rules.lua:3: unknown kind or tile class "cion"; did you mean "coin"?)",
          R"(more.lua:1: unknown team "bleu"; did you mean "blue"?)",
          R"(more.lua:2: unknown sound "pop"; there are none)",
          R"(rules.lua:4: Match: unknown field "anounce"; did you mean "announce"? (this has ended a trial match))"}));
  EXPECT_EQ(run_on(with_rules("function game.on_start(match) match:bodies('x') end"), "check").status, 2);
}

TEST(Sim, AScriptSendsMessagesAndSetsValues) {
  const Scratch scratch;
  const Files files = with_rules(R"(function game.on_message(match, player, message)
    print(message.name, message.data, player.body.values.gold, player.body.values.vip, match.values.open) end)");
  const auto sim = [&](const std::string& lines) {
    return run_on(files, "sim",
                  {"--ticks", "3", "--script", scratch.write("script", "{\"tick\":1,\"join\":1}\n" + lines)});
  };
  EXPECT_EQ(sim(R"({"tick":1,"player":1,"message":"hello"}
                   {"tick":2,"player":1,"set":{"values":{"gold":5,"vip":false}}}
                   {"tick":2,"values":{"open":"yes"}}
                   {"tick":2,"player":1,"message":{"name":"buy","data":"sword"}})")
                .err,
            "rules.lua:3: hello  nil nil nil\nrules.lua:3: buy sword 5 false yes\n");
  EXPECT_TRUE(contains(sim(R"({"tick":1,"player":1,"mesage":"a"})").err,
                       R"(script:2: unknown key "mesage"; did you mean "message"?)"));
  EXPECT_TRUE(contains(sim(R"({"tick":1,"values":{"a":[1]}})").err, "script:2: \"a\" must be a number"));
}

TEST(Manual, SoccerInLuaAndInCppGiveTheSameSimOutput) {
  EXPECT_EQ(code_blocks("modes.md", "cpp").at(0),
            content::read_file(source_file("examples/soccer/soccer.cpp")));
  const Scratch scratch;
  std::filesystem::copy(source_file("examples/soccer"), scratch.path(""));
  const std::string in_lua = scratch.path("game.toml");
  const std::string in_cpp =
      scratch.write("cpp.toml", replaced(content::read_file(in_lua), "rules.lua", "soccer"));
  // Two players run about and kick. A third is put near the spot again and again, to shoot at an angle.
  std::string script = R"({"tick":1,"join":1} {"tick":1,"join":2} {"tick":1,"join":3} )";
  std::ranges::replace(script, ' ', '\n');
  sim::Random random(1);
  for (int tick = 130; tick < 6000; tick += 10) {
    const nlohmann::json buttons = tick % 20 == 0 ? Words{"kick"} : Words{};
    for (const int player : {1, 2, 3}) {
      const std::array move{player < 3 ? random.between(-1, 1) : 0, player < 3 ? random.between(-1, 1) : 0};
      script +=
          nlohmann::json{{"tick", tick}, {"player", player}, {"move", move}, {"buttons", buttons}}.dump() +
          "\n";
    }
    const nlohmann::json place{{"at", {tick % 600 == 0 ? 16 : 14, 9 + random.between(-0.15, 0.15)}}};
    if (tick % 200 == 0)
      script += nlohmann::json{{"tick", tick}, {"player", 3}, {"set", place}}.dump() + "\n";
  }
  const Words flags{"--ticks",      "6000",   "--script", scratch.write("script", script),
                    "--all-events", "--trace"};
  const Outcome lua = run(Words{"tilewire-server", "sim", in_lua} + flags);
  const Outcome cpp = run(Words{built("soccer"), "sim", in_cpp} + flags);
  EXPECT_TRUE(contains(lua.err, R"("reason":"goals")"));
  EXPECT_EQ(lua.err, cpp.err);
  EXPECT_TRUE(lua.out == cpp.out);
  EXPECT_TRUE(contains(run({built("soccer"), "test", in_cpp}).out, "1 passed, 0 failed"));
}

TEST(Manual, TheLeverAndTheGrenadeWork) {
  const Words lua = code_blocks("modes.md", "lua");
  const std::string toml = R"(map = "map.tmx"
    player = "scout"
    buttons = ["fire", "throw"]
    kinds.lever = { sensor = true, contacts = ["soldier"] }
    kinds.door = { body = "static" }
  )" + code_blocks("modes.md", "toml").at(0);
  Files files = with_rules(lua.at(0) + lua.at(1), toml);
  files["map.tmx"] = tmx(Rows(8, std::string(20, '.')),
                         R"(<objectgroup><object id="1" type="door" x="300" y="0" width="9" height="9"/>
    <object id="2" type="lever" x="0" y="0" width="16" height="16"><properties><property name="opens" type="object" value="1"/>
    </properties></object></objectgroup>)");
  files["recipes_test.lua"] = R"(return {
    lever = function(t) t:join{ at = {0.5, 0.5} } t:step(2) t:equal(#t.match:bodies("door"), 0) end,
    weapons = function(t)
      local ada, bo = t:join{ at = {2, 5} }, t:join{ at = {8, 5} }
      t:input(ada, { aim = {1, 0}, buttons = {"fire", "throw"} }) t:step(2) t:input(ada, {})
      t:equal(bo.body.values.health, 2)
      t:step_until(function() return not bo.body end)
      t:equal(ada.score, 1)
    end })";
  const Outcome outcome = run_on(files, "test");
  EXPECT_TRUE(contains(outcome.out + outcome.err, "2 passed, 0 failed"));
}

TEST(Manual, TheLuaReferencesRulesPassItsTest) {
  const Words lua = code_blocks("lua.md", "lua");
  const Files files{{"game.toml", "mode = 'rules.lua'" + hero_game},
                    {"rules.lua", lua.at(0)},
                    {"rules_test.lua", lua.at(3)}};
  EXPECT_TRUE(contains(run_on(files, "test").out, "1 passed, 0 failed"));
}

}  // namespace
}  // namespace tilewire::test
