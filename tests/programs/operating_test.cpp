// What the built programs tell an operator: lost results, doubtful secrets and settings, and hostile names.
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "support/http.hpp"
#include "support/playing.hpp"
#include "support/proxy.hpp"
#include "token.hpp"

namespace tilewire::test {
namespace {

constexpr const char* safe_secret = "0123456789abcdef0123456789abcdef";

int occurrences(const std::string& text, const std::string& part) {
  int found = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++found;
  return found;
}

std::string signed_token(token::Claims claims) {
  claims.expires = std::numeric_limits<std::int64_t>::max();
  return token::sign_token(claims, safe_secret);
}

TEST(Operating, AResultThatCannotBeWrittenIsCountedAndLoggedWhole) {
  const Scratch scratch;
  const std::string pipe = scratch.path("pipe");
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const std::string game = scratch.write("game.toml", "size = [8, 8]\nround = { duration = 0.1 }");
  // The pipe's reader takes the first line, and is gone by the time that the test sees that line.
  const Serving server(game, {}, after_shell("{ echo \"$(head -n 1 " + pipe + ")\" & }; exec >" + pipe));
  Client client = joined({.address = server.address(), .name = "ada"});
  ASSERT_TRUE(
      server.prints(R"(error cannot write to standard output error="Broken pipe" line={"event":"result")"));
  EXPECT_GE(metric(server, R"(drops_total{reason="result"})"), 1);
  EXPECT_EQ(metric(server, R"(drops_total{reason="log_line"})"), 0);
}

TEST(Operating, AFullClosedOrBlockedStandardOutputIsLogged) {
  const Scratch scratch;
  const std::string path = scratch.path("pipe");
  const int pipe = blocked_pipe(path);
  for (const auto& [redirect, cause] : std::vector<std::pair<std::string, std::string>>{
           {">/dev/full", "No space left"}, {">&-", "Bad file descriptor"}, {">" + path, "it is blocked"}}) {
    Process server(after_shell("exec " + redirect).program +
                   Words{"serve", "sandbox", "--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0"});
    ASSERT_TRUE(server.prints("info listening"));
    server.signal(SIGTERM);
    const Outcome outcome = server.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(contains(outcome.err, "cannot write to standard output error=\"" + cause));
  }
  close(pipe);
}

TEST(Operating, EveryProgramThatReadsADoubtfulSecretWarnsAndStillUsesIt) {
  const Scratch scratch;
  const std::string secret = scratch.write("secret", "\xEF\xBB\xBFshort\n");
  const std::string admin_token = scratch.write("admin", safe_secret + std::string(" \n"));
  const Serving server("sandbox", {"--token-secret-file", secret, "--admin-token-file", admin_token});
  ASSERT_TRUE(server.prints("info listening"));
  EXPECT_TRUE(
      contains(server.so_far().err, admin_token + R"(" detail="the secret includes a trailing space)"));
  const Outcome signer = run({"tilewire-server", "token", "--token-secret-file", secret, "--player", "ada"});
  const Outcome bot =
      run({"tilewire-bot", "--connect", server.address(), "--token-secret-file", secret, "--seconds", "0"});
  for (const Outcome& outcome : {server.so_far(), signer, bot}) {
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(contains(outcome.err, secret));
    EXPECT_EQ(occurrences(outcome.err, "byte order mark"), 1);
    EXPECT_EQ(occurrences(outcome.err, "shorter than 32 bytes"), 1);
  }
}

TEST(Operating, TokensForAnAudienceThatIsNotCheckedAreAcceptedWithOneWarning) {
  const Scratch scratch;
  const Serving server("sandbox", {"--token-secret-file", scratch.write("secret", safe_secret)});
  EXPECT_EQ(fate_of({.address = server.address(), .token = signed_token({.subject = "a"})}), "joined");
  ASSERT_TRUE(server.prints("player joined"));
  EXPECT_EQ(occurrences(server.so_far().err, "warning"), 0);
  for (const char* audience : {"shop", "forum"}) {
    const std::string token = signed_token({.subject = audience, .audience = audience});
    EXPECT_EQ(fate_of({.address = server.address(), .token = token}), "joined");
  }
  ASSERT_TRUE(server.prints("player joined", 3));
  EXPECT_EQ(occurrences(server.so_far().err, "warning"), 1);
  EXPECT_TRUE(contains(server.so_far().err, "--audience"));
}

TEST(Operating, ANameWithAControlOrWithNothingToSeeIsRefused) {
  const Scratch scratch;
  const Serving server("sandbox", {"--token-secret-file", scratch.write("secret", safe_secret)});
  const auto expect_fate = [&](const std::string& name, const std::string& fate) {
    EXPECT_EQ(fate_of({.address = server.address(), .name = name, .token = signed_token({.subject = "a"})}),
              fate);
    EXPECT_EQ(fate_of({.address = server.address(), .token = signed_token({.subject = "b", .name = name})}),
              fate);
  };
  for (const char* name : {"a\u009B2J", "a\u2028b", "a\u202Eb\u202C", " ", "\u200B", "\u3164\u00A0"})
    expect_fate(name, "bad_request");
  for (const char* name : {"", "Åda L", "太郎", "\U0001F469\u200D\U0001F680"}) expect_fate(name, "joined");
}

TEST(Operating, ControlsAreEscapedInBothLogFormats) {
  const Scratch scratch;
  for (const char* format : {"text", "json"}) {
    const Serving server(
        "sandbox", {"--token-secret-file", scratch.write("secret", safe_secret), "--log-format", format});
    const std::string token = signed_token({.subject = "a\u009B\u2028\u202E\u202C", .name = "b\u200B"});
    EXPECT_EQ(fate_of({.address = server.address(), .token = token}), "joined");
    ASSERT_TRUE(server.prints("player joined"));
    EXPECT_TRUE(contains(server.so_far().err, R"("name":"b\u200b","account":"a\u009b\u2028\u202e\u202c")"));
  }
}

TEST(Operating, CheckAndErrorsEscapeControlsInTheNamesThatTheyPrint) {
  const Scratch scratch;
  const std::string name = "a\u009B\u202E\u202C";
  const std::string map =
      scratch.write("map.tmx", tmx({"#"}, R"(<layer width="1" height="1" name=")" + name +
                                              R"("><data encoding="csv">1</data></layer>)"));
  const std::string game = scratch.write("game.toml", "map = 'map.tmx'");
  for (const Words& command : {Words{"check", map}, Words{"check", map, "--json"}, Words{"check", game},
                               Words{"check", scratch.path(name + ".toml")}}) {
    const Outcome outcome = run(Words{"tilewire-server"} + command);
    EXPECT_TRUE(contains(outcome.out + outcome.err, R"(a\u009b\u202e\u202c)"));
    EXPECT_FALSE(contains(outcome.out + outcome.err, "\u009B"));
  }
}

TEST(Operating, AnAdminAddressWithNoHostAnswersOnIpv4AndIpv6) {
  if (!has_ipv6_loopback()) GTEST_SKIP() << "this machine has no IPv6 loopback";
  const Serving server("sandbox", {"--admin", ":0"});
  for (const std::string host : {"127.0.0.1:", "[::1]:"})
    EXPECT_EQ(run({"tilewire-server", "health", "--admin", host + std::to_string(server.admin_port)}).status,
              0)
        << host;
}

TEST(Operating, AVariableThatFailsItsCheckIsRefusedUnlessItsFlagReplacesIt) {
  for (const auto& [variable, flag] : {std::pair{"TILEWIRE_THREADS=0", "--threads"},
                                       {"TILEWIRE_DRAIN_SECONDS=soon", "--drain-seconds"},
                                       {"TILEWIRE_LOG_FORMAT=xml", "--log-format"}}) {
    // The game does not exist, so a server that ignores the variable stops too, with another message.
    const Outcome outcome = run({"tilewire-server", "serve", "no-such-game"}, {variable});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.err, flag));
  }
  const Serving server("sandbox", {"--threads", "1"},
                       {.environment = {"TILEWIRE_THREADS=0", "TILEWIRE_SEED="}});
}

TEST(Operating, BotsSayOnceThatTheyWanderInAGameThatTheyCannotPlay) {
  for (const auto& [game, warnings] : {std::pair{"sandbox", 1}, {"tanks", 0}, {"flags", 0}}) {
    const Serving server(game);
    Process bots(
        {"tilewire-bot", "--connect", server.address(), "--count", "2", "--brain", "play", "--json"});
    Client spectator = joined({.address = server.address(), .spectate = true});
    ASSERT_TRUE(plays_until(spectator, [&] {
      return spectator.players().size() == 2 && spectator.status().phase == Phase::playing;
    }));
    const std::uint64_t before = spectator.stats().snapshots;
    ASSERT_TRUE(plays_until(spectator, [&] { return spectator.stats().snapshots > before + 30; }));
    EXPECT_TRUE(warnings == 0 || bots.prints("knows only tanks and flags"));
    bots.signal(SIGTERM);
    const Outcome outcome = bots.wait();
    EXPECT_EQ(occurrences(outcome.err, "wander"), warnings) << outcome.err;
    EXPECT_EQ(outcome.json()["joined"], 2);
  }
}

}  // namespace
}  // namespace tilewire::test
