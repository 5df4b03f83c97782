// The built server under bad conditions: hostile traffic, no descriptors, a full disk and a blocked pipe.
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "support/http.hpp"
#include "support/playing.hpp"
#include "support/proxy.hpp"
#include "support/raw_stream.hpp"
#include "support/siege.hpp"

namespace tilewire::test {
namespace {

bool plays_on(Client& client) {
  const std::uint64_t before = client.stats().snapshots;
  return plays_until(client, [&] { return client.stats().snapshots > before + 30; });
}

TEST(Faults, BotsAndBrowsersPlayOnThroughASiege) {
  const Scratch site;
  const Serving server("tanks", flags_for_siege(site));
  Process bots({"tilewire-bot", "--connect", server.address(), "--count", "4", "--json"});
  ASSERT_TRUE(server.prints("player joined", 4));
  const SiegeReport siege = besiege(server, 2s);
  EXPECT_EQ(siege.answers, 0);
  EXPECT_TRUE(siege.victims_played_on);
  EXPECT_GT(siege.visits, 0);
  EXPECT_EQ(siege.failed_visits, 0);
  EXPECT_GT(metric(server, R"(drops_total{reason="stun"})"), 0);
  EXPECT_GT(metric(server, R"(drops_total{reason="dtls"})"), 0);
  EXPECT_GT(metric(server, R"(drops_total{reason="not_opened"})"), 1000);
  EXPECT_GT(metric(server, R"(drops_total{reason="unknown_connection"})"), 1000);
  bots.signal(SIGTERM);
  EXPECT_EQ(bots.wait().json()["dropped"], 0);
}

TEST(Faults, AClientThatHadNoDescriptorForUdpSwitchesToUdpLater) {
  const Serving server("sandbox");
  Client client = Client::connect({.address = server.address()});
  rlimit usual{};
  getrlimit(RLIMIT_NOFILE, &usual);
  const rlimit none{0, usual.rlim_max};
  setrlimit(RLIMIT_NOFILE, &none);
  const bool played = plays_on(client);
  setrlimit(RLIMIT_NOFILE, &usual);
  EXPECT_TRUE(played);
  EXPECT_EQ(client.stats().transport, Transport::tcp);
  EXPECT_TRUE(reaches_udp(client));
}

TEST(Faults, AStreamThatPassesALimitIsToldWhichAndCounted) {
  const Serving server("sandbox", {"--hello-seconds", "2", "--max-packet-rate", "200"});
  RawStream silent(server.port);
  RawStream huge(server.port);
  huge.send_bytes("\x7F\xFF\xFF\xFF");
  EXPECT_EQ(huge.goodbye(), "bad_request: a frame is over 8192 bytes");
  RawStream chatty(server.port);
  chatty.send_bytes(std::string(40000, '\0'));
  EXPECT_EQ(chatty.goodbye(), "too_fast: more than 200 frames a second");
  EXPECT_EQ(silent.goodbye(), "timed_out: the join took too long");
  for (const std::string limit : {"frame_size", "packet_rate", "join_time"})
    EXPECT_EQ(metric(server, "limits_hit_total{limit=\"" + limit + "\"}"), 1) << limit;
}

TEST(Faults, PastTheLimitOfConnectionsANewcomerIsRefusedAndNobodyElseNotices) {
  const Serving server("sandbox", {"--max-connections", "1"});
  Client first = joined({.address = server.address()});
  EXPECT_EQ(fate_of({.address = server.address()}), "server_full");
  EXPECT_TRUE(plays_on(first));
}

TEST(Faults, WithNoDescriptorsLeftAMatchGoesOnAndJoinsResumeLater) {
  const Serving server("sandbox", {}, after_shell("ulimit -n 32"));
  Client client = joined({.address = server.address()});
  ASSERT_TRUE(reaches_udp(client));
  std::vector<int> idle(64);
  for (int& socket : idle) socket = connected_socket(SOCK_STREAM, server.port);
  EXPECT_TRUE(plays_on(client));
  for (const int socket : idle) close(socket);
  EXPECT_EQ(fate_of({.address = server.address()}), "joined");
  EXPECT_GT(metric(server, R"(drops_total{reason="accept_failed"})"), 0);
}

TEST(Faults, ARecordingThatCannotBeWrittenEndsAndItsMatchDoesNot) {
  const Scratch scratch;
  Serving server("flags", {"--record", scratch.path("kept")}, after_shell("ulimit -f 8"));
  Client client = joined({.address = server.address()});
  EXPECT_TRUE(plays_until(client, [&] { return contains(server.so_far().err, "recording stopped"); }));
  EXPECT_TRUE(plays_on(client));
  EXPECT_EQ(metric(server, R"(drops_total{reason="recording"})"), 1);
  client.leave();
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait().status, 0);
}

TEST(Faults, ABlockedLogPipeStopsNoMatchNoJoinAndNoExit) {
  const Scratch scratch;
  const std::string path = scratch.path("pipe");
  const int pipe = blocked_pipe(path);

  Serving server("sandbox", {}, after_shell("exec 2>" + path));
  Client client = joined({.address = server.address()});
  // This frame has invalid UTF-8, which Protocol Buffers would log directly to the blocked pipe.
  RawStream stream(server.port);
  stream.send_frame("\x0A\x03\x1A\x01\xFF");
  EXPECT_EQ(stream.goodbye(), "bad_request: a frame is malformed");
  // Each match writes one log line, and the queue of the log holds 2,048.
  for (int i = 0; i < 2100; ++i) {
    ASSERT_EQ(ask(server, "POST /v1/matches", R"({"name": "x"})").status, 201);
    ASSERT_EQ(ask(server, "DELETE /v1/matches/x").status, 200);
    client.update();
  }
  EXPECT_TRUE(plays_on(client));
  EXPECT_EQ(fate_of({.address = server.address()}), "joined");
  EXPECT_GT(metric(server, R"(drops_total{reason="log_line"})"), 0);
  client.leave();
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait().status, 0);
  close(pipe);
}

TEST(Faults, AModeThatNeverReturnsFailsTheHealthCheckAndDoesNotHoldUpTheExit) {
  Serving server(source_file("tests/trial/game.toml"), {"--threads", "2", "--drain-seconds", "0"},
                 {.program = {"tilewire-trial"}});
  Client bystander = joined({.address = server.address(), .match = "a"});
  Client client = joined({.address = server.address(), .match = "b"});
  client.send({"hang"});
  EXPECT_TRUE(plays_until(bystander, [&] {
    client.update();
    return ask(server, "GET /healthz").status == 503;
  }));
  server.signal(SIGTERM);
  EXPECT_EQ(end_of(bystander), "shutting_down");
  const Outcome outcome = server.wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(outcome.err, "worker stuck"));
}

TEST(Faults, AClientSaysThatWhatAnsweredItIsNoTilewireServer) {
  const int listener = bound_socket(SOCK_STREAM, 0);
  listen(listener, 1);
  Client client = Client::connect({.address = "127.0.0.1:" + std::to_string(port_of(listener))});
  client.update();
  const int stream = accept(listener, nullptr, nullptr);
  const std::string answer = "HTTP/1.1 400 Bad Request\r\n\r\n";
  send(stream, answer.data(), answer.size(), MSG_NOSIGNAL);
  EXPECT_EQ(end_of(client), "protocol_error");
  close(stream);
  close(listener);
}

}  // namespace
}  // namespace tilewire::test
