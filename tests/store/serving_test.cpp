// The real server on real databases.
#include <nlohmann/json.hpp>

#include "content/io/files.hpp"
#include "databases.hpp"
#include "scoring_game.hpp"
#include "support/http.hpp"
#include "support/playing.hpp"
#include "token.hpp"

namespace tilewire::test {
namespace {

Client join_with_key(const Serving& server, const std::string& name, const std::string& key) {
  return joined({.address = server.address(), .name = name, .player_key = key});
}

nlohmann::json shown_results(const Serving& server) {
  return ask(server, "GET /v1/results?after=0").json()["results"];
}

std::vector<nlohmann::json> printed_results(const Outcome& outcome) {
  std::vector<nlohmann::json> lines = outcome.json_lines();
  lines.erase(lines.begin());
  for (int serial = 0; auto& line : lines) line["serial"] = ++serial;
  return lines;
}

bool submits(Client& client, int time, int best) {
  client.send({"time", std::to_string(time)});
  return plays_until(client, [&] { return number_in(client.values(), "best") == best; });
}

using ServingWithStore = WithDatabase;
TILEWIRE_ON_BOTH_DATABASES(ServingWithStore);

TEST_P(ServingWithStore, EveryResultThatWasShownSurvivesAKillAndSerialsGoOn) {
  const std::string game = write_files(folder, scoring_game(short_rounds));
  nlohmann::json shown = nlohmann::json::array();
  for (std::size_t life = 1; life <= 4; ++life) {
    Serving server(game, {"--store", address()});
    nlohmann::json after_restart = shown_results(server);
    ASSERT_GE(after_restart.size(), shown.size());
    for (std::size_t i = 0; i < shown.size(); ++i) EXPECT_EQ(after_restart[i], shown[i]);
    Client client = join_with_key(server, "ada", key_of_ada);
    ASSERT_TRUE(plays_until(
        client, [&] { return (shown = shown_results(server)).size() >= after_restart.size() + life; }));
    server.signal(SIGKILL);
    EXPECT_EQ(shown.back()["serial"], shown.size());
  }
}

TEST_P(ServingWithStore, TwoServersShareALeaderboardAndNamesStayText) {
  const std::string game = write_files(folder, scoring_game());
  const Serving first(game, {"--store", address()});
  const Serving second(game, {}, {.environment = {"TILEWIRE_STORE=" + address()}});
  const std::string sql_name = "');DROP TABLE tilewire_scores;--";
  const std::string html_name = "<img src=x onerror=\"a()\">";
  Client ada = join_with_key(first, sql_name, key_of_ada);
  Client grace = join_with_key(second, html_name, key_of_grace);
  ASSERT_TRUE(submits(ada, 70, 70));
  ASSERT_TRUE(submits(grace, 80, 70));

  const nlohmann::json expected{
      {"entries", {{{"name", sql_name}, {"score", 70}}, {{"name", html_name}, {"score", 80}}}}};
  EXPECT_EQ(ask(first, "GET /v1/leaderboards/times").json(), expected);
  EXPECT_EQ(ask(second, "GET /v1/leaderboards/times").json(), expected);
  const Leaderboard both{"times", "Best times", true, {{sql_name, 70}, {html_name, 80}}};
  EXPECT_TRUE(plays_until(ada, [&] {
    return std::ranges::any_of(ada.events(), [&](const Event& event) {
      return event.as<Leaderboard>() != nullptr && *event.as<Leaderboard>() == both;
    });
  }));
}

TEST(ServingWithSqlite, ADocumentOutlivesARestartAndTheAdminApiReadsAndDeletesIt) {
  const Scratch folder;
  const std::string game = write_files(folder, scoring_game());
  const Words flags{"--store", folder.path("store.db"), "--drain-seconds", "0"};
  Serving first(game, flags);
  Client client = join_with_key(first, "ada", key_of_ada);
  ASSERT_TRUE(submits(client, 9, 9));
  first.signal(SIGTERM);
  const Outcome stopped = first.wait();
  EXPECT_EQ(stopped.status, 0);
  EXPECT_EQ((content::read_file(folder.path("store.db")) + stopped.err).find(key_of_ada), std::string::npos);

  const Serving second(game, flags);
  const std::string route = " /v1/documents?key=" + key_of_ada;
  EXPECT_EQ(ask(second, "GET" + route).json(),
            nlohmann::json::parse(R"({"saved": {"last": "9", "visits": 1}})"));
  client = join_with_key(second, "ada", key_of_ada);
  EXPECT_EQ(number_in(client.values(), "ada"), 2);
  EXPECT_EQ(ask(second, "DELETE" + route).status, 200);
  ASSERT_TRUE(submits(client, 8, 8));
  ASSERT_TRUE(
      plays_until(client, [&] { return metric(second, R"(store_writes_total{fate="outdated"})") > 0; }));
  EXPECT_EQ(ask(second, "GET" + route).status, 404);
  EXPECT_EQ(ask(second, "DELETE" + route).status, 404);

  for (const char* path : {"documents", "documents?name=ada", "documents?key=a&account=b",
                           "leaderboards/times?limit=0", "leaderboards/times?top=3"})
    EXPECT_EQ(ask(second, std::string("GET /v1/") + path).status, 400) << path;
  EXPECT_EQ(ask(second, "GET /v1/leaderboards/other").status, 404);
}

TEST(ServingWithSqlite, ATokensAccountCountsAndADamagedDocumentIsRefusedUnchanged) {
  const Scratch folder;
  const std::string secret(32, 's');
  const Serving server(
      write_files(folder, scoring_game()),
      {"--store", folder.path("store.db"), "--token-secret-file", folder.write("secret", secret)});
  ClientOptions options{.address = server.address(), .name = "ada", .player_key = key_of_ada};
  options.token = token::sign_token({.subject = "a/b c", .expires = 4'000'000'000}, secret);
  EXPECT_EQ(fate_of(options), "joined");
  ASSERT_TRUE(server.prints("player left"));
  EXPECT_EQ(ask(server, "GET /v1/documents?account=a%2Fb%20c").json()["saved"]["leaves"], 1);
  EXPECT_EQ(ask(server, "GET /v1/documents?key=" + key_of_ada).status, 404);

  store::open_sqlite(folder.path("store.db"))->run("UPDATE tilewire_documents SET body = '{broken'", {});
  EXPECT_EQ(fate_of(options), "refused");
  EXPECT_EQ(ask(server, "GET /v1/documents?account=a%2Fb%20c").json()["saved"], "{broken");
}

TEST(ServingWithoutAStore, AClientThatRejoinsAtOnceSeesWhatItsLeaveHasSaved) {
  const Scratch folder;
  const Serving server(write_files(folder, scoring_game()));
  for (int visit = 1; visit <= 10; ++visit) {
    const Client client = join_with_key(server, "ada", key_of_ada);
    EXPECT_EQ(number_in(client.values(), "ada"), visit);
    EXPECT_EQ(number_in(client.values(), "leaves"), visit - 1);
  }
}

// TILEWIRE_OUTAGE_SECONDS makes the outage longer.
TEST(ServingWithPostgres, MatchesGoOnThroughAnOutageAndNothingIsLost) {
  const char* given = std::getenv("TILEWIRE_OUTAGE_SECONDS");
  const int seconds = given != nullptr ? std::stoi(given) : 2;
  PostgresServer postgres;
  const Scratch folder;
  Serving server(write_files(folder, scoring_game(short_rounds)), {"--store", postgres.url()});
  Client ada = join_with_key(server, "ada", key_of_ada);
  ASSERT_TRUE(submits(ada, 500, 500));
  const auto late_ticks = [&] {
    const std::string page = ask(server, "GET /metrics").out;
    const auto value = [&](const std::string& name) {
      return std::stoi(page.substr(page.find(name) + name.size()));
    };
    return value("tick_lateness_seconds_count ") - value(R"(tick_lateness_seconds_bucket{le="0.008"} )");
  };
  const int late_before = late_ticks();
  const double ticks_before = metric(server, "ticks_total");

  postgres.crash();
  EXPECT_EQ(join_with_key(server, "grace", key_of_grace).ending().value_or(Ending{}).reason, "refused");
  EXPECT_EQ(fate_of({.address = server.address()}), "joined");
  EXPECT_EQ(ask(server, "GET /v1/results").status, 503);
  EXPECT_EQ(ask(server, "GET /healthz").status, 200);
  for (int second = 1; second <= seconds; ++second) {
    ada.send({"time", std::to_string(500 - second)});
    ASSERT_TRUE(plays_until(ada, [&, until = ada.tick() + ticks_per_second] { return ada.tick() >= until; }));
  }
  EXPECT_EQ(number_in(ada.values(), "best"), 500);
  EXPECT_EQ(metric(server, "store_available"), 0);
  EXPECT_GT(metric(server, "store_queued_writes"), 5 * seconds);
  RecordProperty("ticks", static_cast<int>(metric(server, "ticks_total") - ticks_before));
  RecordProperty("ticks_over_8_ms_late", late_ticks() - late_before);
  RecordProperty("skipped_ticks", static_cast<int>(metric(server, "skipped_ticks_total")));
  RecordProperty("queued_writes", static_cast<int>(metric(server, "store_queued_writes")));

  // The drain waits for the database.
  ASSERT_EQ(ask(server, "DELETE /v1/matches/match-1").status, 200);
  server.signal(SIGTERM);
  ASSERT_TRUE(server.prints("draining"));
  postgres.start();
  const Outcome outcome = server.wait();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.err, "store is away"));
  EXPECT_EQ(outcome.err.find(PostgresServer::password), std::string::npos);

  const Serving next(folder.path("game.toml"), {"--store", postgres.url()});
  EXPECT_EQ(shown_results(next), nlohmann::json(printed_results(outcome)));
  RecordProperty("results", static_cast<int>(shown_results(next).size()));
  EXPECT_EQ(ask(next, "GET /v1/leaderboards/times").json()["entries"][0]["score"], 500 - seconds);
  EXPECT_EQ(ask(next, "GET /v1/documents?key=" + key_of_ada).json()["saved"]["last"],
            std::to_string(500 - seconds));
}

TEST(ServingWithPostgres, ADrainThatIsCutShortSaysWhatIsLost) {
  PostgresServer postgres;
  const Scratch folder;
  Serving server(write_files(folder, scoring_game(short_rounds)),
                 {"--store", postgres.url(), "--drain-seconds", "0"});
  postgres.crash();
  Client client = joined({.address = server.address()});
  ASSERT_TRUE(server.prints(R"("event":"result")"));
  server.signal(SIGTERM);
  ASSERT_TRUE(server.prints("match ended"));
  server.signal(SIGTERM);
  const Outcome outcome = server.wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(outcome.err, "writes that the store has not taken"));
}

TEST(ServingWithPostgres, AStoreThatCannotBeOpenedIsNamedWithoutItsPassword) {
  const PostgresServer postgres;
  const Scratch folder;
  const std::vector<std::pair<std::string, std::string>> cases{
      {postgres.url("SECRET"), "password authentication failed"},
      {postgres.url("x") + "&password=SECRET", "password authentication failed"},
      {postgres.url("a@SECRET"), "malformed"},
      {postgres.url("SECRET/a"), "malformed"},
      {postgres.url("SECRET%zz"), "malformed"},
      {"postgres://%2Fnowhere?password=a@%2FSECRET", "malformed"},
      {"postgres://%2Fnowhere:SECRET/postgres", "malformed"},
      {"x" + postgres.url("SECRET"), "starts with postgres://"},
      {"dbname=x password=SECRET", "starts with postgres://"},
      {folder.path("no/such/folder.db"), "there is no folder " + folder.path("no/such")},
      {folder.write("notes.txt", std::string(200, 'x')), "not a database"}};
  for (const auto& [address, why] : cases) {
    const Outcome outcome = run({"tilewire-server", "serve", "sandbox", "--listen", "127.0.0.1:0", "--admin",
                                 "127.0.0.1:0", "--store", address});
    EXPECT_EQ(outcome.status, 2) << address;
    EXPECT_TRUE(contains(outcome.err, why));
    EXPECT_EQ(outcome.err.find("SECRET"), std::string::npos) << outcome.err;
  }
}

}  // namespace
}  // namespace tilewire::test
