// `check` and `sim`, and how the programs fail.
#include <nlohmann/json.hpp>

#include "support/classic.hpp"
#include "support/process.hpp"

namespace tilewire::test {
namespace {

using Json = nlohmann::json;

class Commands : public testing::Test {
 protected:
  std::string game(const std::string& toml, const Rows& rows = Rows(4, "......#")) const {
    scratch.write("map.tmx", tmx(rows));
    return scratch.write("game.toml", "map = 'map.tmx'\n" + toml);
  }

  Outcome sim(const std::string& file, int ticks, const std::string& script, const Words& flags = {}) const {
    return run(Words{"tilewire-server", "sim", file, "--ticks", std::to_string(ticks), "--script",
                     scratch.write("script.jsonl", script)} +
               flags);
  }

  static void expect_failure(const Outcome& outcome, int status, const std::string& cause) {
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    EXPECT_TRUE(contains(outcome.err, cause));
  }

  Scratch scratch;
};

TEST_F(Commands, AMissingOrMalformedFileOrFlagGivesOneMessageAndStatusTwo) {
  const std::string cut = tmx({"#"}).substr(0, 200);
  scratch.write("cut.tmx", cut);
  const std::vector<std::pair<Words, std::string>> cases{
      {{"serve", scratch.path("none.toml")}, "none.toml: there is no such file"},
      {{"serve", "tonks"}, "the shipped games are: "},
      {{"serve", scratch.write("a.toml", "map = 'none.tmx'")}, "none.tmx, and there is no such file"},
      {{"serve", scratch.write("b.toml", "map = 'cut.tmx'")}, "cut.tmx:3: this is not well-formed XML"},
      {{"check", scratch.write("c.toml", "size = [")}, "c.toml:1: this is not valid TOML"},
      {{"check", scratch.write("d.toml", "size = [9, 9]\nmode = 'sandbx'")},
       R"(d.toml:2: unknown mode "sandbx"; did you mean "sandbox"?)"},
      {{"check", scratch.write("e.toml", "size = [9, 9]\n[rules]\nspeed = 1")},
       R"(e.toml:3: unknown key "speed")"},
      {{"serve", "sandbox", "--listen", "host:port"}, "is not HOST:PORT"},
      {{"serve", "sandbox", "--threads", "0"}, "--threads"},
      {{"serve", "sandbox", "--cert", "none.pem", "--key", "none.pem"}, "none.pem"},
      {{"serve", "sandbox", "--token-secret-file", scratch.path("none")}, "cannot be read"},
      {{"sim", "sandbox"}, "--ticks"},
      {{"frobnicate"}, "--help"}};
  for (const auto& [words, cause] : cases) expect_failure(run(Words{"tilewire-server"} + words), 2, cause);
  expect_failure(run({"tilewire-bot", "--loss", "nan"}), 2, "--loss");
  expect_failure(run({"tilewire-bot", "--pin", "abc"}), 2, "64 hex digits");
}

TEST_F(Commands, APortInUseGivesOneMessageAndStatusOne) {
  const Serving first("sandbox");
  expect_failure(run({"tilewire-server", "serve", "sandbox"}, {"TILEWIRE_LISTEN=" + first.address()}), 1,
                 "cannot listen on " + first.address() + " (TCP): Address already in use");
}

TEST_F(Commands, CheckPrintsWhoMeetsWhomAndWarnsOfARefusedContact) {
  const std::string file = game(std::string(tank_game) + tank_tiles +
                                "contacts = []\n[kinds.mine]\ncircle = 1\ncontacts = ['river']");
  const Outcome outcome = run({"tilewire-server", "check", file, "--all-pairs"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.out, "tank and tank    collide                   pass\n"));
  EXPECT_TRUE(contains(outcome.out, "tank and shell   collide, report, remove   pass\n"));
  EXPECT_TRUE(contains(outcome.out, "shell and river  pass\n"));
  EXPECT_TRUE(contains(
      outcome.out,
      R"(warning: "mine" asks for contacts with "river", but the `contacts` of "river" refuse them)"));
  EXPECT_EQ(run({"tilewire-server", "check", file, "--json"}).json()["warnings"].size(), 3U);
}

TEST_F(Commands, CheckLeadsWithWarningsAndKeepsPairsThatPassForAFlag) {
  const std::string file = game(std::string(tank_game) + tank_tiles);
  const std::string out = run({"tilewire-server", "check", file}).out;
  EXPECT_TRUE(out.starts_with("warning: ")) << out;
  EXPECT_LT(out.rfind("warning: "), out.find("game: "));
  EXPECT_TRUE(contains(out, "tank and river"));
  EXPECT_FALSE(contains(out, "shell and river"));
  EXPECT_TRUE(contains(out, "pairs with no effect on each other: 1 (--all-pairs lists them)"));
}

TEST_F(Commands, CheckWarnsOfShotsThatNothingRemoves) {
  const auto warns = [&](const std::string& world, const std::string& shot) {
    const std::string file = game(world + R"(
      buttons = ["fire"]
      kinds.turret = { circle = 1, weapons = [{ button = "fire", spawns = "shell", speed = 5, cooldown = 1 }] }
      [kinds.shell]
      circle = 0.1
      )" + shot);
    const Outcome outcome = run({"tilewire-server", "check", file});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return bool(contains(outcome.out, R"(removes a shot of the kind "shell")"));
  };
  EXPECT_TRUE(warns("", ""));
  EXPECT_TRUE(warns("", "removed_by = ['turret']"));
  EXPECT_TRUE(warns("edge = 'none'", "removed_by = ['edge']"));
  EXPECT_TRUE(warns("edge = 'open'\ntiles.wall = {}", ""));
  EXPECT_FALSE(warns("", "lifetime = 2"));
  EXPECT_FALSE(warns("", "removed_by = ['edge']"));
  EXPECT_FALSE(warns("tiles.wall = {}", "removed_by = ['wall']"));
  EXPECT_FALSE(warns("edge = 'open'", ""));
  for (const char* shipped : {"tanks", "flags", "sandbox"})
    EXPECT_EQ(run({"tilewire-server", "check", shipped, "--json"}).json()["warnings"], Json::array());
}

TEST_F(Commands, CheckSaysHowHighJumpsAndSpringsCarryAPlayer) {
  const std::string file = game(
      "player = 'hero'\ngravity = [0, 25]\ntiles.wall = { spring = [0, -20] }\nkinds.hero = { circle = 0.4, "
      "move = { type = 'platformer' } }");
  const Outcome outcome = run({"tilewire-server", "check", file});
  EXPECT_TRUE(contains(outcome.out, "hero jumps 0.73 tiles high, and 1.46 with all 2 jumps"));
  EXPECT_TRUE(contains(outcome.out, "wall carries hero 7.83 tiles high"));
}

TEST_F(Commands, SimPrintsEveryContactAndThenEveryBody) {
  const std::string file = game(
      "tiles.wall = {}\nkinds.ball = { circle = 0.5, mass = 1, contacts = ['wall'] }\nbodies = [{ kind = "
      "'ball', tag = 10, at = [2.45, 1.5], velocity = [6, 0] }]");
  const std::vector<Json> lines = sim(file, 32, "").json_lines();
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_EQ(lines[0]["tick"], 31);
  EXPECT_EQ(lines[0]["event"], "begin");
  EXPECT_EQ(lines[0]["a"], Json::parse(R"({"id":1,"kind":"ball","tag":10})"));
  EXPECT_EQ(lines[0]["b"], Json::parse(R"({"kind":"wall","cells":[[6,1]]})"));
  EXPECT_EQ(lines[0]["normal"], Json::parse("[1,0]"));
  EXPECT_EQ(lines[0]["solid"], true);
  EXPECT_NEAR(lines[0]["impulse"], 6, 0.001);
  EXPECT_EQ(lines[1]["event"], "update");
  EXPECT_EQ(lines[2]["event"], "state");
  EXPECT_NEAR(lines[2]["position"][0], 5.5, 0.02);
}

TEST_F(Commands, WithAllEventsSimPrintsRaysAndRemovalsToo) {
  const std::string file = game(R"(player = "hero"
    buttons = ["fire"]
    tiles.wall = {}
    kinds.hero = { circle = 0.5, lifetime = 0.05, weapons = [{ button = "fire", ray = 9, cooldown = 1 }] })");
  const std::string script = R"({"tick":1,"join":1,"at":[1,1.5]}
    {"tick":2,"player":1,"buttons":["fire"]})";
  EXPECT_EQ(sim(file, 5, script).out, "");
  const std::string out = sim(file, 5, script, {"--all-events"}).out;
  EXPECT_TRUE(contains(out, R"("from":[1,1.5],"to":[6,1.5],"hit":{"kind":"wall","cells":[[6,1]]}})"));
  EXPECT_TRUE(contains(out, R"({"tick":3,"event":"removed","id":1,"why":"expired"})"));
}

TEST_F(Commands, AScriptJoinsSteersChangesAndRemoves) {
  const std::string file = game(R"(teams = ["red"]
    player = "hero"
    tiles.wall = {}
    kinds.hero = { box = [1, 1], move = { type = "top-down" } }
    kinds.door = { box = [1, 4], body = "static" }
    bodies = [{ kind = "door", tag = 10, at = [3, 2] }])");
  const std::string script = R"({"tick":1,"join":7,"team":"red","at":[1,2]}
    {"tick":1,"player":7,"move":[1,0]}
    {"tick":30,"tag":10,"set":{"collides":[]}}
    {"tick":40,"tag":10,"remove":true}
    {"tick":45,"player":7})";
  const Outcome outcome = sim(file, 50, script, {"--trace"});
  std::map<int, double> x;
  int door_lines = 0;
  for (const Json& line : outcome.json_lines()) {
    if (line.value("player", 0) == 7) x[line["tick"]] = line["position"][0];
    door_lines += line.contains("tag") ? 1 : 0;
  }
  EXPECT_NEAR(x[1], 1.1, 0.001);
  EXPECT_NEAR(x[29], 2, 0.02);
  EXPECT_NEAR(x[30] - x[29], 0.1, 0.001);
  EXPECT_NEAR(x[50], 3.5, 0.02);
  EXPECT_EQ(door_lines, 39);
  EXPECT_EQ(sim(file, 50, script, {"--trace"}).out, outcome.out);

  expect_failure(sim(file, 5, "\n{\"tick\":1,\"player\":1}"), 2,
                 "script.jsonl:2: \"player\" is 1, who has not joined");
  expect_failure(sim(file, 5, R"({"tick":9,"tag":10,"set":{"colides":[]}})"), 2, "did you mean \"collides\"");
  expect_failure(sim(file, 5, R"({"tick":1,"tag":10,"set":{"at":[1e99,0]}})"), 2, "\"at\" must be from");
  expect_failure(sim(file, 5, R"({"tick":1,"tag":11,"remove":true})"), 2, "names no body");
  expect_failure(sim(file, 5, "{"), 2, "not one JSON object");
}

TEST_F(Commands, OnTheClassicMapTanksStopAtWallsPassAlliesAndAreStoppedByEnemies) {
  TILEWIRE_NEEDS_SHARED();
  const std::vector<Json> lines = sim(scratch.write("classic.toml", classic_game()), 200, R"(
    {"tick":1,"join":1,"team":"red","at":[1,1]}
    {"tick":1,"join":2,"team":"red","at":[5,1]}
    {"tick":1,"join":3,"team":"blue","at":[11,1]}
    {"tick":1,"join":4,"team":"blue","at":[19,1]}
    {"tick":1,"player":1,"move":[1,0]}
    {"tick":1,"player":4,"move":[0,1]})")
                                      .json_lines();
  EXPECT_NEAR(lines.at(0)["position"][0], 9.2, 0.03);
  EXPECT_EQ(lines.at(2)["position"], Json::parse("[11,1]"));
  EXPECT_NEAR(lines.at(3)["position"][1], 1.1, 0.03);
}

TEST(Init, ItSeesAPropertyOfAWholeTileset) {
  const Scratch scratch;
  const std::string map = scratch.write(
      "map.tmx", R"(<map orientation="orthogonal" width="3" height="3" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilecount="1"><properties><property name="solid" type="bool" value="true"/></properties></tileset>
    <layer name="one" width="3" height="3"><data encoding="csv">0,0,0,0,0,0,1,1,1</data></layer></map>)");
  EXPECT_TRUE(contains(run({"tilewire-server", "init", map}).out, "property = \"solid\""));
}

}  // namespace
}  // namespace tilewire::test
