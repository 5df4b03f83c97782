// How a person and a page find a match: the links that the built server prints, /game and /matches.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "host/io/interfaces.hpp"
#include "support/http.hpp"
#include "support/playing.hpp"
#include "support/web_client.hpp"

namespace tilewire::test {
namespace {

nlohmann::json document_at(const Serving& server, const std::string& path) {
  const WebResponse response = WebClient(server).ask("GET " + path);
  EXPECT_EQ(response.header("Content-Type"), "application/json");
  EXPECT_EQ(response.header("Cache-Control"), "no-store");
  EXPECT_EQ(response.header("Access-Control-Allow-Origin"), "*");
  return nlohmann::json::parse(response.body);
}

TEST(WebDocuments, TheGameNamesItsTeamsAndOnlyTheKindsOfPlayersAlsoBesideItsOwnPage) {
  const Scratch scratch;
  scratch.write("site/game", "a file of the same name");
  const Serving server(scratch.write("crypt.toml", R"(size = [8, 8]
    teams = ["red", "blue"]
    player = ["knight", "thief"]
    max_players = 6
    kinds = { crate = { circle = 0.4 }, knight = { circle = 0.4 }, thief = { circle = 0.3 } })"),
                       {"--web", scratch.path("site")});
  EXPECT_EQ(document_at(server, "/game"),
            nlohmann::json::parse(R"({"title": "crypt", "teams": ["red", "blue"],
    "team_numbers": [1, 2], "kinds": ["knight", "thief"], "max_players": 6, "needs_token": false})"));
}

TEST(WebDocuments, OnlyMatchesThatWereStartedWithoutANameAreListed) {
  const Serving server("sandbox");
  const Client hidden = joined({.address = server.address(), .match = "friends"});
  ASSERT_EQ(ask(server, "POST /v1/matches", "{}").status, 201);
  EXPECT_EQ(document_at(server, "/matches"), nlohmann::json::parse(R"({"matches": []})"));
  const Client player = joined({.address = server.address()});
  const Client spectator = joined({.address = server.address(), .spectate = true});
  const nlohmann::json open{{"name", "match-3"},
                            {"players", 1},
                            {"max_players", document_at(server, "/game")["max_players"]},
                            {"spectators", 1},
                            {"phase", "playing"}};
  EXPECT_TRUE(eventually([&] {
    return document_at(server, "/matches")["matches"] == nlohmann::json::array({open});
  })) << document_at(server, "/matches");
}

TEST(WebDocuments, AServerWithTokensListsNoMatch) {
  const Scratch scratch;
  const Words secret{"--token-secret-file", scratch.write("secret", std::string(32, 's'))};
  const Serving server("sandbox", secret);
  const Process bot(Words{"tilewire-bot", "--connect", server.address()} + secret);
  ASSERT_TRUE(server.prints("player joined"));
  EXPECT_TRUE(document_at(server, "/matches")["matches"].empty());
  EXPECT_EQ(document_at(server, "/game")["needs_token"], true);
}

TEST(WebLinks, TheLinkIsInTheListeningLineAndInTheLog) {
  const Serving server("sandbox");
  const std::string url = "http://" + server.address() + "/";
  EXPECT_EQ(server.so_far().json_lines().front()["url"], url);
  EXPECT_TRUE(server.prints("info play from this machine: " + url + "\n"));
}

TEST(WebLinks, APublicAddressIsTheBestLinkUnlessThePageIsBehindAProxy) {
  const Serving direct("sandbox", {"--public-address", "203.0.113.7:8000"});
  EXPECT_EQ(direct.so_far().json_lines().front()["url"], "http://203.0.113.7:8000/");
  EXPECT_TRUE(direct.prints("info play from the Internet: http://203.0.113.7:8000/\n"));

  const Serving proxied("sandbox", {"--public-address", "203.0.113.7:8000", "--trusted-proxy", "127.0.0.1"});
  EXPECT_EQ(proxied.so_far().json_lines().front()["url"], "http://" + proxied.address() + "/");
}

/// Runs a server on every address with a terminal as its standard error, and returns what the terminal shows.
std::string shown_on_a_terminal(const Words& flags) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  unlockpt(terminal);
  Launch launch = after_shell(std::string("export TERM=xterm; exec 2>") + ptsname(terminal));
  launch.host = "0.0.0.0";
  const Serving server("sandbox", flags, launch);
  server.signal(SIGTERM);
  std::string shown;
  for (char byte = 0; read(terminal, &byte, 1) == 1;) shown += byte;
  close(terminal);
  return shown;
}

TEST(WebLinks, OnlyATerminalWithATextLogGetsAQrCode) {
  if (host::machine_hosts(false).empty()) GTEST_SKIP() << "this machine has no network";
  const std::string text = shown_on_a_terminal({});
  EXPECT_TRUE(contains(text, "scan this to open http://" + host::machine_hosts(false).front()));
  // The top of a finder pattern, after the light border.
  EXPECT_TRUE(contains(text, "████ ▄▄▄▄▄ █"));

  const Outcome json{.out = shown_on_a_terminal({"--log-format", "json"})};
  EXPECT_EQ(json.json_lines().at(1)["message"], "link");

  Serving piped("sandbox", {}, {.host = "0.0.0.0"});
  piped.signal(SIGTERM);
  EXPECT_FALSE(contains(piped.wait().err, "█"));
}

TEST(WebLinks, WithNoWebThereIsNone) {
  Serving server("sandbox", {"--no-web"});
  server.signal(SIGTERM);
  const Outcome outcome = server.wait();
  EXPECT_FALSE(outcome.json_lines().front().contains("url"));
  EXPECT_FALSE(contains(outcome.err, "http://"));
}

}  // namespace
}  // namespace tilewire::test
