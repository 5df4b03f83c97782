// `dev`, and reloading under `serve`, with the built server and real files.
#include <csignal>
#include <nlohmann/json.hpp>

#include "support/http.hpp"
#include "support/lua_game.hpp"
#include "support/playing.hpp"
#include "tilewire/replay.hpp"

namespace tilewire::test {
namespace {

std::string rules_of_version(int version) {
  return "return { on_tick = function(match) match.values.version = " + std::to_string(version) + " end }";
}

std::string game_of_width(int width) {
  return "mode = 'rules.lua'" + replaced(hero_game, "[24,", "[" + std::to_string(width) + ",");
}

Files first_version() { return {{"game.toml", game_of_width(24)}, {"rules.lua", rules_of_version(1)}}; }

Client following(const Serving& server, const std::string& match = "") {
  return joined({.address = server.address(), .match = match, .follows_world_changes = true});
}

bool plays_version(Client& client, int version) {
  return plays_until(client, [&] { return number_in(client.values(), "version") == version; });
}

bool shows_error(Client& client, const std::string& part) {
  return plays_until(client, [&] { return client.game_error().find(part) != std::string::npos; });
}

TEST(Dev, ItFollowsEveryWayOfSaving) {
  const Scratch folder;
  write_files(folder, first_version());
  const Serving server(folder.path(""), {}, {.command = "dev"});
  Client client = following(server);
  ASSERT_TRUE(plays_version(client, 1));
  const BodyId body = client.own_body()->id;

  folder.write("rules.lua", rules_of_version(2));
  EXPECT_TRUE(plays_version(client, 2));
  std::filesystem::rename(folder.write("rules.tmp", rules_of_version(3)), folder.path("rules.lua"));
  EXPECT_TRUE(plays_version(client, 3));
  // Vim moves the old file away, and then writes the new one.
  for (const auto& [name, content] :
       Files{{"game.toml", game_of_width(24)}, {"rules.lua", rules_of_version(4)}}) {
    std::filesystem::rename(folder.path(name), folder.path(name + "~"));
    EXPECT_TRUE(shows_error(client, "no such file"));
    folder.write(name, content);
    EXPECT_TRUE(plays_until(client, [&] { return client.game_error().empty(); }));
  }
  EXPECT_TRUE(plays_version(client, 4));

  folder.write("rules.lua", "return require 'parts.more'");
  EXPECT_TRUE(shows_error(client, "rules.lua:1: require: unknown module"));
  folder.write("parts/more.lua", rules_of_version(5));
  EXPECT_TRUE(plays_version(client, 5));
  EXPECT_EQ(client.own_body()->id, body);
}

TEST(Dev, ASaveIsSeenBesideABusyFolderAndUnderOtherCapitals) {
  const Scratch folder;
  const Serving server(write_files(folder, first_version()), {}, {.command = "dev"});
  Client client = following(server);
  folder.write("rules.lua", rules_of_version(2));
  EXPECT_TRUE(plays_until(client, [&] {
    std::filesystem::remove(folder.write("object.o", ""));
    return number_in(client.values(), "version") == 2;
  }));

  folder.write("game.toml", "sounds.ping = 'Ping.wav'\n" + game_of_width(24));
  EXPECT_TRUE(shows_error(client, "Ping.wav"));
  folder.write("ping.wav", "RIFF....WAVEfmt data");
  EXPECT_TRUE(plays_until(client, [&] { return client.game_error().empty(); }));
}

TEST(Dev, AMapItsTilesetAndAControllerAreWatchedAndRecorded) {
  const Scratch folder;
  const auto map = [](int width) {
    return R"(<map orientation="orthogonal" width=")" + std::to_string(width) +
           R"(" height="9" tilewidth="16" tileheight="16"><tileset firstgid="1" source="art/tiles.tsx"/></map>)";
  };
  const std::string tileset = R"(<tileset tilewidth="16" tileheight="16" tilecount="1"/>)";
  Files files = with_controller(lua_dash());
  files["game.toml"] = replaced(files["game.toml"], "size = [24, 16]", "map = 'map.tmx'");
  files.insert({{"map.tmx", map(10)}, {"art/tiles.tsx", tileset}});
  const Scratch recordings;
  Serving server(write_files(folder, files), {"--record", recordings.path("")}, {.command = "dev"});
  Client client = following(server);
  for (const auto& [name, content] :
       Files{{"map.tmx", map(20)}, {"art/tiles.tsx", tileset + "\n"}, {"move.lua", lua_dash() + "\n"}}) {
    ASSERT_TRUE(plays_until(client, [&] { return client.own_body() != nullptr; }));
    const BodyId before = client.own_body()->id;
    folder.write(name, content);
    EXPECT_TRUE(plays_until(client, [&] {
      return client.own_body() != nullptr && client.own_body()->id != before;
    })) << name;
  }
  EXPECT_EQ(client.level().bounds().width, 20);
  folder.write("art/tiles.tsx", replaced(tileset, "/>", R"(><image source="gone.png"/></tileset>)"));
  EXPECT_TRUE(server.prints("images of the map will not reach clients"));

  server.signal(SIGINT);
  EXPECT_EQ(server.wait().status, 0);
  Replay replay = Replay::open(std::filesystem::directory_iterator(recordings.path(""))->path(),
                               {.follows_world_changes = true});
  EXPECT_EQ(replay.level().bounds().width, 10);
  replay.update(1h);
  EXPECT_TRUE(replay.complete());
  EXPECT_EQ(replay.level().bounds().width, 20);
}

TEST(Dev, TheTerminalAndTheClientShowAMistake) {
  const Scratch folder;
  const Serving server(write_files(folder, first_version()), {}, {.command = "dev"});
  Client client = following(server);
  folder.write("rules.lua", "return {\n  on_tick = function(match) match:bodies('hreo') end }");
  EXPECT_TRUE(shows_error(client, "rules.lua:2: unknown kind"));
  EXPECT_TRUE(client.paused());
  EXPECT_TRUE(server.prints(
      "\n    rules.lua:2: unknown kind \"hreo\"; did you mean \"hero\"?\n    stack traceback:"));

  folder.write("rules.lua", "print('from', 'Lua')\n" + rules_of_version(2));
  EXPECT_TRUE(plays_version(client, 2));
  EXPECT_TRUE(server.prints(R"(print match="match-1" text="rules.lua:1: from Lua")"));
  folder.write("game.toml", "max_palyers = 2\n" + game_of_width(24));
  EXPECT_TRUE(shows_error(client, "game.toml:1: unknown key \"max_palyers\""));
  EXPECT_FALSE(client.paused());
  Client later = following(server);
  EXPECT_TRUE(shows_error(later, "game.toml:1: "));
}

// With AddressSanitizer, a leak changes the server's exit status.
TEST(Dev, TwoHundredReloadsOfWhichAFifthAreBrokenDisconnectNobody) {
  const Scratch folder;
  Files files = first_version();
  const auto game = [](int width) {
    return replaced(game_of_width(width), "type = \"top-down\"", "script = 'move.lua'");
  };
  files["game.toml"] = game(24);
  files["move.lua"] = lua_dash();
  const Scratch recordings;
  Serving server(write_files(folder, files), {"--record", recordings.path("")}, {.command = "dev"});
  Process bots({"tilewire-bot", "--connect", server.address(), "--count", "3", "--json"});
  ASSERT_TRUE(server.prints("player joined", 3));
  Client client = following(server);

  const std::array<Files::value_type, 4> mistakes{
      {{"rules.lua", "return {"},
       {"game.toml", "size = ["},
       {"move.lua", "while true do end"},
       {"rules.lua", "return { on_tick = function() error('late') end }"}}};
  for (int version = 2; version <= 201; ++version) {
    if (version % 5 == 0) {
      const auto& [name, content] = mistakes.at(static_cast<std::size_t>(version / 5) % mistakes.size());
      folder.write(name, content);
      ask(server, "POST /v1/reload");
      ASSERT_TRUE(shows_error(client, name + ":1: ")) << version;
      continue;
    }
    files["rules.lua"] =
        replaced(rules_of_version(version), "{", "{ on_reload = function(match) match:every(0.1, type) end,");
    if (version % 3 == 0) files["game.toml"] = game(24 + version);
    if (version % 7 == 0) files["move.lua"] += "\n";
    write_files(folder, files);
    ASSERT_EQ(ask(server, "POST /v1/reload").status, 200);
    ASSERT_TRUE(plays_version(client, version)) << version;
  }
  EXPECT_FALSE(contains(server.so_far().err, "player left"));
  bots.signal(SIGTERM);
  EXPECT_EQ(bots.wait().json()["dropped"], 0);
  server.signal(SIGTERM);
  const Outcome end = server.wait();
  EXPECT_EQ(end.status, 0) << end.err.substr(end.err.rfind("draining"));
}

TEST(Reload, UnderServeNewMatchesGetTheNewGameAndRunningOnesGoOn) {
  const Scratch folder;
  const Serving server(write_files(folder, first_version()));
  Client old = following(server, "old");
  write_files(folder, {{"game.toml", game_of_width(30)}, {"rules.lua", rules_of_version(2)}});
  server.signal(SIGHUP);
  ASSERT_TRUE(server.prints("reloaded"));

  folder.write("rules.lua", "return { on_tik = print }");
  const Outcome refused = ask(server, "POST /v1/reload");
  EXPECT_EQ(refused.status, 400);
  EXPECT_TRUE(contains(refused.json()["error"], "rules.lua:1: unknown handler"));
  Client fresh = following(server, "new");
  EXPECT_TRUE(plays_version(fresh, 2));
  EXPECT_EQ(fresh.level().bounds().width, 30);
  Client friend_of_old = following(server, "old");
  EXPECT_TRUE(plays_version(friend_of_old, 1));
  EXPECT_EQ(friend_of_old.level().bounds().width, 24);
  EXPECT_EQ(friend_of_old.game_error(), "");
}

TEST(Reload, AMatchFromTheApiTakesListsAsRules) {
  const Scratch folder;
  const Serving server(write_files(
      folder, with_rules("game.rules = { waves = { 0, { size = 0 } } } function game.on_start(match) "
                         "match.values.version = match.rules.waves[2].size end")));
  const Outcome made =
      ask(server, "POST /v1/matches", R"({"name": "m", "rules": {"waves": [1, {"size": 7}]}})");
  EXPECT_EQ(made.json()["rules"], nlohmann::json::parse(R"({"waves": [1, {"size": 7}]})"));
  Client client = following(server, "m");
  EXPECT_TRUE(plays_version(client, 7));
}

TEST(Reload, ARenewedCertificateIsServedAndABrokenOneIsNot) {
  const Scratch scratch;
  const std::string certificate = scratch.path("cert.pem");
  const std::string key = scratch.path("cert.key");
  const auto renew = [&](const Words& algorithm) {
    return run(Words{"openssl", "req", "-x509", "-nodes", "-subj", "/CN=a", "-keyout", key, "-out",
                     certificate} +
               algorithm)
        .status;
  };
  ASSERT_EQ(renew({"-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"}), 0);
  const Serving server("sandbox", {"--cert", certificate, "--key", key});
  Client before = joined({.address = server.address(), .transport = Transport::tcp});
  ASSERT_EQ(renew({"-newkey", "rsa:2048"}), 0);
  const std::string renewed = ask(server, "POST /v1/reload").json()["fingerprint"];
  EXPECT_NE(renewed, server.fingerprint);
  EXPECT_EQ(fate_of({.address = server.address(), .pin = renewed}), "joined");

  scratch.write("cert.key", "");
  EXPECT_TRUE(contains(ask(server, "POST /v1/reload").out, "cert.key: it is missing"));
  EXPECT_EQ(fate_of({.address = server.address(), .pin = renewed}), "joined");
  const std::uint64_t snapshots = before.stats().snapshots;
  EXPECT_TRUE(plays_until(before, [&] { return before.stats().snapshots > snapshots + 30; }));
}

}  // namespace
}  // namespace tilewire::test
