// Games of several maps.
#include <fmt/core.h>
#include <malloc.h>

#include <nlohmann/json.hpp>
#include <random>

#include "content/io/files.hpp"
#include "support/lua_game.hpp"
#include "support/process.hpp"
#include "support/rig.hpp"
#include "tilewire/art.hpp"
#include "tilewire/replay.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::test {
namespace {

using Lines = std::vector<std::string>;

const ClientOptions follower{.follows_world_changes = true};

/// Bytes that pass for a picture, and that no compression can shorten.
std::string noise_picture(std::uint64_t seed, std::size_t size) {
  std::mt19937_64 random(seed);
  std::string bytes = "\x89PNG\r\n\x1a\n";
  while (bytes.size() < size) bytes += static_cast<char>(random());
  return bytes;
}

std::string map_of_width(std::size_t width, const std::string& extra = "") {
  Rows rows(8, std::string(width, '.'));
  rows[4][width / 2] = '#';
  return tmx(rows, extra);
}

/// Three maps that are 10, 20 and 30 tiles wide.
Files three_maps(const std::string& keys = "") {
  return {{"game.toml", keys + R"(
            maps = ["crypt.tmx", "keep.tmx", "towers/roof.tmx"]
            teams = ["red", "blue"]
            player = "hero"
            tiles.wall = {}
            kinds.hero = { circle = 0.4, move = { type = "top-down" }, contacts = ["wall", "hero"] })"},
          {"crypt.tmx", map_of_width(10)},
          {"keep.tmx", map_of_width(20)},
          {"towers/roof.tmx", map_of_width(30)}};
}

Lines maps_of_rounds(MatchFixture& game, int rounds) {
  Lines played;
  for (int round = 0; round < rounds; ++round) {
    game.run(5);
    played.push_back(game.match().map());
    game.match().end_round(Team::none);
    game.run(10);
  }
  return played;
}

TEST(Maps, EachRoundIsOnTheNextMapAndTheWaitForPlayersIsOnNone) {
  MatchFixture game(game_of_files(three_maps("min_players = 2\nround = { result = 0.1 }")));
  game.join({1, 1});
  game.run(30);
  game.join({3, 1});
  EXPECT_EQ(maps_of_rounds(game, 4), (Lines{"crypt.tmx", "keep.tmx", "towers/roof.tmx", "crypt.tmx"}));
  EXPECT_EQ(game.match().level().bounds().width, 20);
  EXPECT_EQ(game.match().bodies("hero").size(), 2U);
}

TEST(Maps, WithoutRotationEachRoundStartsOnTheFirst) {
  MatchFixture game(game_of_files(three_maps("rotate_maps = false\nround = { result = 0.1 }")));
  game.join({1, 1});
  game.match().load_map("keep");
  EXPECT_EQ(maps_of_rounds(game, 3), (Lines{"keep.tmx", "crypt.tmx", "crypt.tmx"}));
}

TEST(Maps, LoadMapKeepsTheRoundAndItsScoresAndEndsBodiesAndTimers) {
  MatchFixture game(game_of_files(three_maps("round = { duration = 100 }")));
  const Body old = game.join({1, 1}, "blue");
  const Player player = old.player().value();
  game.run(2);
  game.match().add_score(player.id(), 3);
  game.match().add_score(Team{2}, 5);
  game.match().set("keys", 2.0);
  game.match().after(100ms, [] { ADD_FAILURE() << "the timer has outlasted its map"; });
  const Status before = game.match().status();
  game.match().load_map("towers/roof.tmx");
  EXPECT_EQ(game.match().map(), "crypt.tmx");
  game.run(30);
  EXPECT_EQ(game.match().level().bounds().width, 30);
  EXPECT_EQ(game.match().status(), before);
  EXPECT_EQ(player.score(), 3);
  EXPECT_EQ(game.match().number("keys"), 2);
  EXPECT_FALSE(old.exists());
  EXPECT_EQ(player.body().value().team(), Team{2});
  EXPECT_TRUE(contains(error_of([&] { game.match().load_map("kepe.tmx"); }), R"(did you mean "keep.tmx")"));
}

TEST(Maps, TheRulesAreToldBeforeAndAfterAndCanCarryValuesOver) {
  Files files = three_maps("mode = 'rules.lua'");
  files["rules.lua"] = "local game = {}\n" + code_blocks("hosting.md", "lua").at(0) + R"(
    function game.on_start(match) print("start " .. match.map) end
    function game.on_spawn(match, hero) print("spawn") end
    function game.on_message(match, player, message)
      player.body.values.health = 7
      match:load_map(message.name)
    end
    return game)";
  Rig rig(game_of_files(files));
  Remote& remote = rig.join(bad_link(), follower);
  remote.client.send({"keep"});
  rig.run(2s);
  for (std::string& line : rig.printed) line.erase(0, line.find(' ') + 1);
  EXPECT_EQ(rig.printed, (Lines{"start crypt.tmx", "spawn", "start keep.tmx", "spawn"}));
  EXPECT_EQ(number_in(*remote.client.own_body()->values, "health"), 7);
  EXPECT_EQ(Art(remote.client).map_title(), "keep");
}

TEST(Maps, WhatOnlySomeMapsHaveIsNoMistake) {
  Files files = three_maps(R"(overhead_layers = ["roofs"]
    tiles.steel = {}
    tiles.river = {}
    tiles.tops = { layers = ["roofs"] }
    kinds.door = { body = "static", objects = { names = ["gate"] }, sprite = "props:2" }
    kinds.lift = { box = [1, 1], body = "kinematic", path = "rail" }
    spawns = [{ at = [2, 2], map = "crypt.tmx" }, { at = [15, 6], map = ["keep", "towers/roof.tmx"] }]
    bodies = [{ kind = "lift", map = "keep.tmx" }, { kind = "door", at = [1, 6] }])");
  files["keep.tmx"] = replaced(
      map_of_width(20, R"(<layer name="roofs" width="1" height="1"><data encoding="csv">2</data></layer>
        <objectgroup><object id="1" name="gate" x="32" y="0" width="32" height="16"/>
        <object id="2" name="rail" x="64" y="16"><polyline points="0,0 32,0"/></object></objectgroup>)"),
      "<layer",
      R"(<tileset firstgid="10" name="props" tilewidth="16" tileheight="16" columns="4"><image source="props.png" width="64" height="16"/></tileset><layer)");
  files["keep.tmx"] = replaced(
      files["keep.tmx"], R"(width="1" height="1"><data encoding="csv">2)",
      R"(width="20" height="8"><data encoding="csv">4)" + [] {
        std::string zeros;
        for (int i = 1; i < 160; ++i) zeros += ",0";
        return zeros;
      }());
  files["crypt.tmx"] = tmx({"%.........", "..........", "..........", "#.........", "..........",
                            "..........", "..........", ".........."});
  const GamePtr compiled = game_of_files(files);
  ASSERT_EQ(compiled->warnings.size(), 1U) << compiled->warnings.back();
  EXPECT_TRUE(contains(compiled->warnings[0], R"("river" takes no tile)"));

  MatchFixture game(compiled);
  const Player player = game.match().player(game.state.join({})).value();
  EXPECT_EQ(player.body()->position(), (Vec2{2, 2}));
  EXPECT_EQ(game.match().bodies("door").at(0).bounds().width, 2);
  EXPECT_TRUE(game.match().bodies("lift").empty());
  game.match().load_map("keep");
  game.run(2);
  EXPECT_EQ(player.body()->position(), (Vec2{15, 6}));
  EXPECT_EQ(game.match().bodies("door").size(), 2U);
  EXPECT_GT(game.match().bodies("lift").at(0).velocity().x, 0);
}

TEST(Maps, AMistakeInAnyMapIsRefusedAtTheStart) {
  const auto refusal = [](const std::string& part, const std::string& by) {
    Files files = three_maps("bodies = []");
    files["game.toml"] = replaced(files["game.toml"], part, by);
    return error_of([&] { game_of_files(files); });
  };
  EXPECT_TRUE(contains(refusal("keep.tmx", "kept.tmx"), "kept.tmx, and there is no such file"));
  EXPECT_TRUE(contains(refusal("keep.tmx", "crypt.tmx"), R"(has "crypt" twice)"));
  EXPECT_TRUE(contains(refusal("maps =", "map ="), R"(call it "maps")"));
  EXPECT_TRUE(contains(refusal("bodies = []", "size = [9, 9]"), "size"));
  EXPECT_TRUE(
      contains(refusal("bodies = []", "spawns = [{ map = 'kep.tmx' }]"), R"(did you mean "keep.tmx")"));
  EXPECT_TRUE(contains(refusal("bodies = []", "overhead_layers = ['roofs']"), "roofs"));
  EXPECT_TRUE(contains(refusal("bodies = []", "spawns = [{ at = [15, 1] }]"),
                       "Positions are in tiles (with the map crypt.tmx)"));
}

TEST(Maps, CheckAndSimKnowEveryMap) {
  const Scratch folder;
  Files files = three_maps("mode = 'rules.lua'");
  files["rules.lua"] =
      "return { on_tick = function(match) if match.tick == 2 then match:load_map 'keep' end end }";
  const std::string game = write_files(folder, files);
  const Outcome checked = run({"tilewire-server", "check", game, "--json", "--svg", folder.path("out.svg")});
  EXPECT_EQ(checked.json()["maps"]["towers/roof.tmx"]["tile_classes"]["wall"], 1) << checked.err;
  EXPECT_NE(content::read_file(folder.path("out-roof.svg")), content::read_file(folder.path("out.svg")));

  const std::string script = folder.write("script.jsonl", R"({"tick":1,"join":1})");
  const Outcome simulated = run({"tilewire-server", "sim", game, "--ticks", "4", "--script", script});
  EXPECT_EQ(simulated.json_lines().back()["id"], 2) << simulated.err;

  folder.write("rules.lua",
               "return { on_start = function(match) assert(match.map ~= 'keep.tmx', 'no exit') end }");
  EXPECT_TRUE(contains(run({"tilewire-server", "check", game}).err, "no exit"));
}

TEST(Maps, AClientGetsEachWorldOnceAndSharedArtOnce) {
  constexpr std::size_t picture = 200'000;
  const auto layer_of = [](const std::string& file) {
    return fmt::format(R"(<imagelayer name="sky"><image source="{}"/></imagelayer>)", file);
  };
  Files files = three_maps("kinds.flag = { circle = 1, sprite = 'all.png' }");
  files["all.png"] = noise_picture(1, picture);
  files["two.png"] = noise_picture(2, picture);
  files["keep.tmx"] = map_of_width(20, layer_of("two.png"));
  files["towers/roof.tmx"] = map_of_width(30, layer_of("../two.png"));
  Rig rig(game_of_files(files));
  Remote& remote = rig.join(link(100ms), follower);
  std::size_t bytes = 0;
  remote.line->tap_down = [&](sdk::TransportEvent& event) {
    v1::Frame frame;
    if (event.type == sdk::TransportEvent::Type::frame && frame.ParseFromString(event.content) &&
        (frame.has_world() || frame.has_world_part() || frame.has_world_file()))
      bytes += event.content.size();
  };
  const auto visit = [&](const std::string& map, std::size_t pictures) {
    bytes = 0;
    rig.match().load_map(map);
    rig.run(2s);
    const Art art(remote.client);
    EXPECT_EQ(art.images().size(), pictures);
    for (const ImageFile& image : art.images())
      EXPECT_TRUE(image.bytes == files["all.png"] || image.bytes == files["two.png"]);
    return bytes;
  };
  EXPECT_NEAR(static_cast<double>(visit("keep", 2)), picture, 2000);
  EXPECT_NEAR(static_cast<double>(visit("towers/roof", 2)), 1000, 999);
  EXPECT_EQ(visit("crypt", 1), 0U);
  EXPECT_EQ(visit("keep", 2), 0U);
}

TEST(Maps, AWrongRequestForAWorldEndsOnlyThatSession) {
  Rig rig(game_of_files(three_maps()));
  Remote& wrong = rig.join({}, follower);
  const Remote& right = rig.join({}, follower);
  wrong.line->tap_up = [](sdk::TransportEvent& sent) {
    v1::Frame frame;
    if (sent.type != sdk::TransportEvent::Type::frame || !frame.ParseFromString(sent.content) ||
        !frame.has_world_request())
      return;
    frame.mutable_world_request()->add_files(7);
    sent.content = frame.SerializeAsString();
  };
  rig.match().load_map("keep");
  rig.run(1s);
  EXPECT_EQ(wrong.reason(), "bad_request");
  EXPECT_EQ(right.client.level().bounds().width, 20);
}

TEST(Maps, ANewcomerGetsThePresentMapAndAReloadStaysOnIt) {
  Rig rig(game_of_files(three_maps()));
  const Remote& first = rig.join({}, follower);
  const Remote& fixed = rig.join();
  rig.match().load_map("keep");
  rig.run(1s);
  EXPECT_EQ(fixed.reason(), "match_ended");
  EXPECT_EQ(rig.join().client.level().bounds().width, 20);

  Files edited = three_maps();
  edited["keep.tmx"] = map_of_width(22);
  rig.reload(game_of_files(edited));
  rig.run(1s);
  EXPECT_EQ(first.client.level().bounds().width, 22);
  EXPECT_EQ(rig.match().map(), "keep.tmx");
}

TEST(Maps, AHundredChangesOnABadLinkDisconnectNobodyLeakNothingAndAreRecorded) {
  const Lines maps{"keep", "towers/roof", "crypt"};
  Rig rig(game_of_files(three_maps()), {.records = true});
  std::vector<Remote*> remotes;
  const auto add = [&] { remotes.emplace_back(&rig.add(bad_link(), follower))->wander(remotes.size()); };
  for (int i = 0; i < 8; ++i) add();
  rig.run(2s);
  // What the test itself collects does not count.
  const auto bytes_in_use = [&] {
    rig.run(net::stream_timeout + 3s);
    for (Remote* remote : remotes) {
      remote->events = {};
      remote->events.shrink_to_fit();
      remote->corrections = {};
      remote->corrections.shrink_to_fit();
    }
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) - static_cast<double>(rig.recording.capacity());
  };
  double after_forty = 0;
  std::mt19937 random(1);
  for (std::size_t change = 1; change <= 100; ++change) {
    if (change % 4 == 0 && remotes.size() < 16) add();
    rig.run(std::chrono::milliseconds(random() % 200));
    rig.match().load_map(maps[(change - 1) % 3]);
    rig.run(std::chrono::milliseconds(20 + random() % 200));
    if (Remote& remote = *remotes[random() % 8]; change % 3 == 0) rig.break_stream(remote);
    if (change % 10 == 0) remotes[random() % 8]->line->change_address();
    rig.run(std::chrono::milliseconds(random() % 900));
    if (change == 40) after_forty = bytes_in_use();
  }
  const double growth = bytes_in_use() - after_forty;
  EXPECT_LT(growth, 300'000);
  RecordProperty("growth", fmt::format("{} of {} bytes", growth, after_forty));
  ASSERT_EQ(rig.match().players().size(), 16U);
  for (const Remote* remote : remotes) {
    ASSERT_EQ(remote->client.state(), ClientState::playing) << remote->reason();
    EXPECT_EQ(remote->client.level().bounds().width, 20);
    EXPECT_EQ(remote->client.bodies().size(), 16U);
  }

  rig.lobby().end_match(rig.lobby().directory().find("match-1"), {net::Reason::match_ended});
  rig.run(1s);
  Replay replay = Replay::from_bytes(rig.recording, {.follows_world_changes = true});
  std::vector<float> widths{replay.level().bounds().width};
  while (replay.position() < replay.duration()) {
    replay.update(10ms);
    if (replay.level().bounds().width != widths.back()) widths.push_back(replay.level().bounds().width);
  }
  ASSERT_EQ(widths.size(), 101U);
  for (std::size_t i = 0; i < widths.size(); ++i) EXPECT_EQ(widths[i], static_cast<float>(10 + i % 3 * 10));
  EXPECT_EQ(replay.bodies().size(), 16U);
}

}  // namespace
}  // namespace tilewire::test
