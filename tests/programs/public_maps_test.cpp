// Other projects' maps, through `check`, `init` and `sim`.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "content/io/files.hpp"
#include "support/process.hpp"

namespace tilewire::test {
namespace {

using Json = nlohmann::json;

Json expectations() { return Json::parse(content::read_file(shared_file("tiled/expected.json"))); }

TEST(PublicMaps, EachGivesItsExpectedValuesOrIsRefusedByItsOrientation) {
  TILEWIRE_NEEDS_SHARED();
  const Json all = expectations();
  ASSERT_EQ(all.size(), 45U);
  for (const auto& [name, expected] : all.items()) {
    SCOPED_TRACE(name);
    const Outcome outcome = run({"tilewire-server", "check", shared_file("tiled/" + name), "--json"});
    if (expected["orientation"] != "orthogonal") {
      EXPECT_EQ(outcome.status, 2);
      EXPECT_TRUE(contains(outcome.err, "the orientation is " + expected["orientation"].get<std::string>()));
      continue;
    }
    EXPECT_EQ(outcome.err, "");
    if (outcome.status != 0) continue;
    const Json found = outcome.json();
    for (const char* key : {"orientation", "infinite", "tile_width", "tile_height", "tile_layers", "objects"})
      EXPECT_EQ(found[key], expected[key]) << key;
  }
}

TEST(PublicMaps, TheGameFileFromInitPassesCheckAndRunsWithAMovingPlayer) {
  TILEWIRE_NEEDS_SHARED();
  const Scratch scratch;
  std::string lines = R"({"tick":1,"join":1})";
  for (int turn = 0; turn < 10; ++turn) {
    const Vec2 way = direction(static_cast<float>(turn) * 135);
    lines += fmt::format("\n{{\"tick\":{},\"player\":1,\"move\":[{},{}]}}", 1 + turn * 60, way.x, way.y);
  }
  const std::string script = scratch.write("script.jsonl", lines);
  const Json all = expectations();
  for (const auto& [name, expected] : all.items()) {
    if (expected["orientation"] != "orthogonal") continue;
    SCOPED_TRACE(name);
    const std::string game =
        scratch.write("game.toml", run({"tilewire-server", "init", shared_file("tiled/" + name)}).out);
    const Outcome checked = run({"tilewire-server", "check", game});
    EXPECT_EQ(checked.status, 0) << checked.err;
    std::vector<Vec2> trail;
    std::istringstream trace(
        run({"tilewire-server", "sim", game, "--ticks", "600", "--script", script, "--trace"}).out);
    for (std::string line; std::getline(trace, line);) {
      if (line.find("\"player\":1") == std::string::npos) continue;
      const Json position = Json::parse(line)["position"];
      trail.push_back({position[0], position[1]});
    }
    EXPECT_EQ(trail.size(), 600U);
    EXPECT_GT(sim::bounds(trail).width, 0.15);
  }
}

TEST(Init, ItFollowsTheUsualConventionsAndSaysWhatItGuessed) {
  const Scratch scratch;
  const std::string map = scratch.write(
      "level.tmx",
      tmx({"......", "..==o.", "#####/"},
          R"(<objectgroup name="Collisions"><object x="0" y="0" width="8" height="8"/></objectgroup>
      <objectgroup name="marks"><object name="PlayerStart" x="24" y="24"/></objectgroup>)"));
  ASSERT_EQ(
      run({"sh", "-c",
           fmt::format("'{}' init '{}' > '{}'", built("tilewire-server"), map, scratch.path("game.toml"))})
          .status,
      0);
  const std::string text = content::read_file(scratch.path("game.toml"));
  for (const char* part :
       {"map = \"level.tmx\"", "# Guessed: a platformer", "[tiles.wall]\n", "[tiles.ledge]\none_way = true",
        "[tiles.coin]\nsensor = true", "objects = { layers = [\"Collisions\"] }",
        "objects = { names = [\"PlayerStart\"] }"}) {
    EXPECT_TRUE(contains(text, part));
  }

  for (const std::string& target : {scratch.path("game.toml"), map}) {
    ASSERT_EQ(run({"tilewire-server", "check", target, "--svg", scratch.path("out.svg")}).status, 0);
    const std::string svg = content::read_file(scratch.path("out.svg"));
    for (const char* part :
         {"<title>wall</title>", "M5 3L6 2L6 3Z", "M0 0L0.5 0L0.5 0.5L0 0.5Z", ">spawn</text>"})
      EXPECT_TRUE(contains(svg, part));
  }
}

}  // namespace
}  // namespace tilewire::test
