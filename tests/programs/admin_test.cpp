#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "support/http.hpp"
#include "support/playing.hpp"
#include "support/proxy.hpp"

namespace tilewire::test {
namespace {

using nlohmann::json;

TEST(Admin, ItCountsPlayersAndIsNotReadyWhileItDrains) {
  Serving server("sandbox", {"--drain-seconds", "600"});
  const Process bots({"tilewire-bot", "--connect", server.address(), "--count", "3"});
  ASSERT_TRUE(server.prints("player joined", 3));
  EXPECT_EQ(metric(server, "players"), 3);
  EXPECT_TRUE(eventually([&] { return metric(server, R"(tick_lateness_seconds_bucket{le="0.008"})") > 0; }));
  EXPECT_EQ(ask(server, "GET /readyz").status, 200);

  server.signal(SIGTERM);
  ASSERT_TRUE(server.prints("draining"));
  EXPECT_EQ(ask(server, "GET /readyz").status, 503);
  EXPECT_EQ(ask(server, "GET /healthz").status, 200);
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait().status, 0);
}

TEST(Admin, ItsPortInUseIsNoticed) {
  const Serving first("sandbox");
  const Outcome second = run({"tilewire-server", "serve", "sandbox", "--listen", "127.0.0.1:0", "--admin",
                              "127.0.0.1:" + std::to_string(first.admin_port)});
  EXPECT_EQ(second.status, 1);
  EXPECT_TRUE(contains(second.err, "(the admin port, see --admin): Address already in use"));
}

TEST(Admin, TheHealthCommandSaysWhetherAServerAnswers) {
  Serving server("sandbox");
  const Words where{"TILEWIRE_ADMIN=:" + std::to_string(server.admin_port)};
  EXPECT_EQ(run({"tilewire-server", "health"}, where).status, 0);
  server.signal(SIGSTOP);
  const Outcome silent = run({"tilewire-server", "health"}, where);
  EXPECT_EQ(silent.status, 1);
  EXPECT_TRUE(contains(silent.err, "nothing answers at 127.0.0.1:"));
}

TEST(Admin, AMatchIsMadeWithItsOwnRulesListedAndEnded) {
  const Serving server("tanks");
  EXPECT_EQ(ask(server, "GET /v1/server").json()["fingerprint"], server.fingerprint);
  const Outcome made = ask(server, "POST /v1/matches", R"({"name": "final", "rules": {"king_health": 17}})");
  EXPECT_EQ(made.status, 201);
  EXPECT_EQ(made.json(), json::parse(R"({"name": "final", "rules": {"king_health": 17}, "phase": "waiting",
      "round": 0, "scores": {"red": 0, "blue": 0}, "players": [], "max_players": 16, "spectators": 0,
      "map": "riverside.tmx"})"));
  EXPECT_EQ(ask(server, "POST /v1/matches").json()["name"], "match-2");

  // The match keeps its rules for the second player, although the first has left.
  EXPECT_EQ(fate_of({.address = server.address(), .match = "final"}), "joined");
  ASSERT_TRUE(server.prints("player left"));
  Client client = joined({.address = server.address(), .name = "ada", .match = "final", .team = "blue"});
  ASSERT_TRUE(plays_until(client, [&] { return client.status().phase == Phase::playing; }));
  EXPECT_EQ(number_in(client.values(), "red_king"), 17);
  const json listed = ask(server, "GET /v1/matches").json()["matches"];
  ASSERT_EQ(listed.size(), 2U);
  EXPECT_EQ(listed[0]["phase"], "playing");
  EXPECT_EQ(listed[0]["players"],
            json::parse(
                R"([{"id": 2, "name": "ada", "account": null, "team": "blue", "score": 0, "bot": false}])"));

  EXPECT_EQ(ask(server, "DELETE /v1/matches/final").status, 200);
  EXPECT_EQ(end_of(client), "match_ended");
  EXPECT_EQ(ask(server, "GET /v1/matches/final").status, 404);
  // The name is refused, because a late player would start the match again without its rules.
  EXPECT_EQ(fate_of({.address = server.address(), .match = "final"}), "match_ended");
  EXPECT_EQ(ask(server, "POST /v1/matches", R"({"name": "final"})").status, 201);
  EXPECT_EQ(fate_of({.address = server.address(), .match = "final"}), "joined");
}

TEST(Admin, AMatchThatNobodyJoinsExpires) {
  const Serving server("sandbox", {"--claim-seconds", "0.2"});
  EXPECT_EQ(ask(server, "POST /v1/matches", R"({"name": "final"})").status, 201);
  EXPECT_TRUE(eventually([&] { return ask(server, "GET /v1/matches/final").status == 404; }));
  EXPECT_TRUE(
      eventually([&] { return fate_of({.address = server.address(), .match = "final"}) == "joined"; }));
}

TEST(Admin, TheNameOfAMatchThatHasEndedIsNotGivenToTheNext) {
  const Serving server("sandbox");
  EXPECT_EQ(ask(server, "POST /v1/matches", R"({"name": "match-2"})").status, 201);
  EXPECT_EQ(ask(server, "DELETE /v1/matches/match-2").status, 200);
  EXPECT_EQ(joined({.address = server.address()}).match(), "match-3");
  EXPECT_EQ(fate_of({.address = server.address(), .match = "match-2"}), "match_ended");
}

TEST(Admin, EachBadRequestIsRefusedWithAReason) {
  const Serving server("tanks", {"--max-matches", "1"});
  ASSERT_EQ(ask(server, "POST /v1/matches", R"({"name": "one"})").status, 201);
  const std::vector<std::tuple<std::string, std::string, int, std::string>> cases{
      {"POST /v1/matches", R"({"name": "one"})", 409, "already"},
      {"POST /v1/matches", R"({"name": "two"})", 503, "as many matches"},
      {"POST /v1/matches", R"({"name": "../x"})", 400, "a match's name"},
      {"POST /v1/matches", R"({"nmae": "x"})", 400, "did you mean \"name\""},
      {"POST /v1/matches", R"({"rules": {"king_helth": 1}})", 400, "did you mean \"king_health\""},
      {"POST /v1/matches", R"({"rules": {"king_health": -1}})", 400, "king_health"},
      {"POST /v1/matches", R"({"rules": 3})", 400, "rules"},
      {"POST /v1/matches", "name=x", 400, "not one JSON object"},
      {"POST /v1/matches", std::string(60000, '['), 400, "nest"},
      {"PUT /v1/matches", "{}", 405, "GET or POST"},
      {"GET /v1/drain", "", 405, "POST"},
      {"GET /v1/results?after=x", "", 400, "whole number"},
      {"DELETE /v1/matches/two", "", 404, "no such match"},
      {"DELETE /v1/matches/one/players/7", "", 404, "no player"},
      {"GET /", "", 404, "/v1/matches"}};
  for (const auto& [line, body, status, text] : cases) {
    const Outcome answer = ask(server, line, body);
    EXPECT_EQ(answer.status, status) << line;
    EXPECT_TRUE(contains(answer.json().value("error", ""), text));
  }
  EXPECT_EQ(ask(server, "POST /v1/matches", "", {"Content-Length: 70000"}).status, 413);
  EXPECT_EQ(ask(server, "POST /v1/matches", "", {"Transfer-Encoding: chunked"}).status, 411);
}

TEST(Admin, ARequestThatNeverEndsIsCutOff) {
  const Serving server("sandbox");
  const std::string start = "GET /healthz HTTP/1.1\r\n";
  const std::string header = "X: " + std::string(1000, 'x');
  EXPECT_EQ(ask(server, "GET /healthz", "", Words(10, header)).status, 200);
  EXPECT_NE(ask(server, "GET /healthz", "", Words(100, header)).status, 200);

  const int trickle = connected_socket(SOCK_STREAM, server.admin_port);
  send(trickle, start.data(), start.size(), MSG_NOSIGNAL);
  EXPECT_TRUE(eventually([&] { return send(trickle, "X", 1, MSG_NOSIGNAL) < 0; }));
  close(trickle);
  EXPECT_EQ(ask(server, "GET /healthz").status, 200);
}

TEST(Admin, ContentTypeAndRangeAreIgnoredAndALongFirstLineIsRefused) {
  const Serving server("sandbox");
  const std::string padded = R"({"name": "final"})" + std::string(20000, ' ');
  EXPECT_EQ(
      ask(server, "POST /v1/matches", padded, {"Content-Type: application/x-www-form-urlencoded"}).status,
      201);
  EXPECT_EQ(ask(server, "GET /healthz", "", {"Range: bytes=0-,0-,1-"}).out, "ok\n");
  const Outcome overlong = ask(server, "GET /" + std::string(9000, 'x'));
  EXPECT_EQ(overlong.status, 414);
  EXPECT_TRUE(contains(overlong.json()["error"], "too long"));
}

TEST(Admin, IdleConnectionsTakeALimitedShareOfTheDescriptors) {
  const Serving server("sandbox", {}, after_shell("ulimit -n 1024"));
  const auto before = server.descriptors();
  std::vector<int> idle;
  while (idle.size() < 80) {
    idle.push_back(connected_socket(SOCK_STREAM, server.admin_port));
    EXPECT_LE(server.descriptors(), before + 64);
  }
  for (const int socket : idle) close(socket);
  EXPECT_EQ(ask(server, "GET /healthz").status, 200);
}

/// Returns true if the server has neither closed this connection nor sent anything on it.
bool is_open_and_silent(int socket) {
  char byte = 0;
  return recv(socket, &byte, 1, MSG_DONTWAIT) < 0 && errno == EAGAIN;
}

TEST(Admin, HealthIsAnsweredWhileIdleConnectionsAreStillOpen) {
  // With this many descriptors, the admin port holds its maximum of 256 connections.
  const Serving server("sandbox", {}, after_shell("ulimit -n 4096"));
  std::vector<int> idle;
  while (idle.size() < 200) idle.push_back(connected_socket(SOCK_STREAM, server.admin_port));
  EXPECT_EQ(ask(server, "GET /healthz").status, 200);
  EXPECT_TRUE(std::ranges::all_of(idle, is_open_and_silent));

  // Above the limit, the oldest are closed to make room.
  while (idle.size() < 400) idle.push_back(connected_socket(SOCK_STREAM, server.admin_port));
  EXPECT_EQ(ask(server, "GET /healthz").status, 200);
  EXPECT_TRUE(std::none_of(idle.begin(), idle.begin() + 144, is_open_and_silent));
  EXPECT_TRUE(std::all_of(idle.begin() + 200, idle.end(), is_open_and_silent));
  EXPECT_GT(metric(server, R"(drops_total{reason="idle_admin_connection"})"), 0);
  for (const int socket : idle) close(socket);
}

TEST(Admin, AModeThatIsSlowToCheckItsRulesDelaysNoJoinAndNoHealthCheck) {
  const Serving server(source_file("tests/trial/game.toml"), {}, {.program = {"tilewire-trial"}});
  const std::string request =
      "POST /v1/matches HTTP/1.1\r\nContent-Length: 23\r\n\r\n"
      R"({"rules":{"hang":true}})";
  const int slow = connected_socket(SOCK_STREAM, server.admin_port);
  send(slow, request.data(), request.size(), MSG_NOSIGNAL);
  EXPECT_EQ(fate_of({.address = server.address()}), "joined");
  EXPECT_EQ(ask(server, "GET /healthz").status, 200);
  EXPECT_TRUE(is_open_and_silent(slow));
  close(slow);
}

TEST(Admin, ADrainThatStopsTheServerAtOnceIsStillAnswered) {
  Serving server("sandbox");
  EXPECT_EQ(ask(server, "POST /v1/drain", "{}").status, 202);
  EXPECT_EQ(server.wait().status, 0);
}

TEST(Admin, AKickedPlayerIsToldAndTheOthersPlayOn) {
  const Serving server("sandbox");
  Client first = joined({.address = server.address()});
  Client second = joined({.address = server.address()});
  ASSERT_TRUE(server.prints("player joined", 2));
  EXPECT_EQ(ask(server, "DELETE /v1/matches/match-1/players/1").status, 200);
  EXPECT_EQ(end_of(first), "kicked");
  EXPECT_TRUE(reaches_udp(second));
}

TEST(Admin, ResultsOutliveTheirMatchAndCanBePolled) {
  const Scratch scratch;
  const Serving server(scratch.write("game.toml", R"(size = [9, 9]
    player = "hero"
    round = { countdown = 0, duration = 0.1, result = 0.1, count = 2 }
    kinds.hero = { circle = 0.5, move = { type = "top-down" } })"));
  for (const char* match : {"a", "b"}) {
    Client client = joined({.address = server.address(), .name = "ada", .match = match});
    EXPECT_EQ(end_of(client), "match_ended");
  }
  const json all = ask(server, "GET /v1/results").json()["results"];
  ASSERT_EQ(all.size(), 4U);
  EXPECT_EQ(all[1]["round"], 2);
  EXPECT_EQ(all[1]["players"][0]["name"], "ada");
  EXPECT_EQ(ask(server, "GET /v1/results?match=a").json()["results"], json({all[0], all[1]}));
  EXPECT_EQ(ask(server, "GET /v1/results?after=" + all[1]["serial"].dump()).json()["results"],
            json({all[2], all[3]}));
}

TEST(Admin, ADrainThatIsAskedForLetsMatchesRunOnAndClosesTheirRecordings) {
  const Scratch scratch;
  Serving server("sandbox", {"--drain-seconds", "600", "--record", scratch.path("kept")});
  Client client = joined({.address = server.address()});
  EXPECT_EQ(ask(server, "POST /v1/drain").status, 202);
  EXPECT_EQ(ask(server, "POST /v1/drain").status, 202);
  // An orchestrator calls the API first and then sends SIGTERM. That first signal must not end the drain.
  server.signal(SIGTERM);
  EXPECT_EQ(fate_of({.address = server.address()}), "shutting_down");
  EXPECT_EQ(ask(server, "POST /v1/matches").status, 503);
  EXPECT_TRUE(reaches_udp(client));
  server.signal(SIGTERM);
  EXPECT_EQ(end_of(client), "shutting_down");
  const Outcome outcome = server.wait();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.err, "recording closed"));
}

TEST(Admin, WithATokenOnlyHealthAndMetricsAreOpen) {
  const Scratch scratch;
  const Serving server("sandbox", {"--admin-token-file", scratch.write("token", "open sesame\n")});
  for (const char* open : {"GET /healthz", "GET /readyz", "GET /metrics"})
    EXPECT_EQ(ask(server, open).status, 200);
  for (const char* header : {"Accept: */*", "Authorization: Bearer", "Authorization: Bearer open",
                             "Authorization: Digest open sesame"}) {
    for (const char* line : {"GET /v1/server", "POST /v1/drain", "GET /metrics/../v1/matches"})
      EXPECT_EQ(ask(server, line, "", {header}).status, 401) << line << ' ' << header;
  }
  EXPECT_EQ(ask(server, "GET /v1/server", "", {"Authorization: Bearer open sesame"}).json()["draining"],
            false);
  EXPECT_FALSE(contains(server.so_far().err + server.so_far().out, "sesame"));
}

TEST(Admin, WithNoTokenTheApiIsClosedOffLoopbackAndToWebPages) {
  const Serving everywhere("sandbox", {"--admin", ":0"});
  EXPECT_EQ(ask(everywhere, "GET /metrics").status, 200);
  EXPECT_EQ(ask(everywhere, "GET /v1/matches").status, 401);
  EXPECT_EQ(ask(everywhere, "GET /v1/matches", "", {"Authorization: Bearer "}).status, 401);

  const Serving local("sandbox");
  EXPECT_EQ(ask(local, "GET /v1/matches", "", {"Host: localhost:9777"}).status, 200);
  EXPECT_EQ(ask(local, "GET /v1/matches", "", {"Host: 127.0.0.1.example"}).status, 403);
  EXPECT_EQ(ask(local, "POST /v1/drain", "", {"Origin: http://page.example"}).status, 403);
}

TEST(Admin, APlayersNameStaysTextInLogsJsonAndMetrics) {
  const std::string name = R"(%v{}"} 1 \n","level":"x é)";
  const Serving server("sandbox", {"--log-format", "json"});
  const Client client = joined({.address = server.address(), .name = name});
  ASSERT_TRUE(server.prints("player joined"));
  const json line = Outcome{.out = server.so_far().err}.json_lines().back();
  EXPECT_EQ(line["level"], "info");
  EXPECT_EQ(line["player"]["name"], name);
  EXPECT_EQ(ask(server, "GET /v1/matches/match-1").json()["players"][0]["name"], name);
  EXPECT_FALSE(contains(ask(server, "GET /metrics").out, "%v"));
}

}  // namespace
}  // namespace tilewire::test
