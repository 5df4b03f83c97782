// The flags and the limits of HTTP on the built server's game port.
#include <list>

#include "support/http.hpp"
#include "support/playing.hpp"
#include "support/raw_stream.hpp"
#include "support/web_client.hpp"

namespace tilewire::test {
namespace {

constexpr std::size_t large_file_bytes = 50'000'000;

/// Returns a folder that has the file large.bin.
std::string folder_with_large_file(const Scratch& scratch) {
  std::filesystem::resize_file(scratch.write("site/large.bin", ""), large_file_bytes);
  return scratch.path("site");
}

TEST(WebPort, AnAddressThatMakesTooManyRequestsIsRefusedAndOthersAreNot) {
  const Serving server("sandbox", {"--trusted-proxy", "127.0.0.1"});
  constexpr int batch_size = 100;
  std::string batch;
  for (int i = 0; i < batch_size; ++i) batch += request_head("GET /game", {"X-Forwarded-For: 192.0.2.1"});
  WebClient greedy(server);
  int answered = 0;
  int status = 200;
  for (; status == 200 && answered < 1'000'000; ++answered) {
    if (answered % batch_size == 0) greedy.send(batch);
    status = greedy.response().status;
  }
  EXPECT_EQ(status, 429);
  EXPECT_GT(answered, 2000);
  EXPECT_EQ(metric(server, R"(http_responses_total{code="429"})"), 1);
  EXPECT_EQ(WebClient(server).ask("GET /game", {"X-Forwarded-For: 192.0.2.2"}).status, 200);
}

TEST(WebPort, ABadFlagStopsTheServerAndIsNamed) {
  const Scratch scratch;
  const std::vector<std::pair<Words, std::string>> cases{
      {{"--web", scratch.path("missing")}, "missing: there is no such folder"},
      {{"--web", scratch.write("file", "")}, "file: there is no such folder"},
      {{"--web", scratch.path(""), "--no-web"}, "--no-web excludes --web"},
      {{"--trusted-proxy", "nginx"}, "--trusted-proxy nginx: give a numeric address"}};
  for (const auto& [flags, message] : cases) {
    const Outcome outcome = run(
        Words{"tilewire-server", "serve", "sandbox", "--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0"} +
        flags);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.err, message));
  }
}

TEST(WebPort, WithNoWebOnlyNativeClientsAreServed) {
  const Serving server("sandbox", {}, {.environment = {"TILEWIRE_NO_WEB=1"}});
  EXPECT_EQ(WebClient(server).ask("GET /").status, 0);
  EXPECT_EQ(WebClient(server).ask("GET /", upgrade_headers()).status, 0);
  EXPECT_EQ(metric(server, R"(drops_total{reason="handshake_failed"})"), 2);
  RawStream in_tls(server.port);
  in_tls.send_bytes(request_head("GET /"));
  EXPECT_EQ(in_tls.goodbye(), "bad_request: a frame is over 8192 bytes");
  EXPECT_EQ(fate_of({.address = server.address()}), "joined");
}

TEST(WebPort, ABadRequestIsAnsweredAndItsConnectionIsClosed) {
  const Serving server("sandbox");
  const std::vector<std::pair<std::string, int>> cases{
      {"JUNK\x01\xFF", 400},
      {request_head("GET *"), 400},
      {request_head("POST /", {"Content-Length: 5"}) + "hello", 405},
      {request_head("GET /", {"Transfer-Encoding: chunked"}), 411},
      {request_head("GET /", {"Content-Length: 100000"}), 413},
      {request_head("GET /" + std::string(9000, 'a')), 414},
      {request_head("GET /", Words(10, "Cookie: " + std::string(4000, 'a'))), 431},
      // A body must never be taken for a second request.
      {request_head("GET /nothing", {"Content-Length: 35"}) + request_head("GET /"), 404},
      {request_head("GET /game", {"Transfer-Encoding : chunked"}) + request_head("GET /"), 400},
      {request_head("GET /game", {"Transfer-Encoding:"}) + request_head("GET /"), 411},
      {request_head("GET /game", {"Host: a", "\rX"}), 400},
      {"GET /game HTTP/1.1\r\n\r\n", 400},
      {request_head("GET /game", {"Host: a", "Host: b"}), 400},
      {"GET /nothing HTTP/1.0\r\n\r\n", 404}};
  for (const Scheme scheme : {Scheme::plain, Scheme::tls}) {
    for (const auto& [bytes, status] : cases) {
      WebClient client(server, scheme);
      client.send(bytes);
      const WebResponse response = client.response();
      EXPECT_EQ(response.status, status);
      EXPECT_EQ(response.header("Allow"), status == 405 ? "GET, HEAD" : "");
      EXPECT_EQ(client.read_to_end(), 0U);
    }
  }
  EXPECT_EQ(metric(server, R"(http_responses_total{code="431"})"), 2);
}

TEST(WebPort, AConnectionThatMakesNoProgressIsClosedAndCounted) {
  const Scratch scratch;
  const Serving server(
      "sandbox", {"--web", folder_with_large_file(scratch), "--hello-seconds", "1", "--http-seconds", "1"});
  WebClient silent(server);
  WebClient half_a_request(server);
  half_a_request.send("GET / HT");
  WebClient idle(server);
  idle.ask("GET /nothing");
  WebClient never_reads(server);
  never_reads.send(request_head("GET /large.bin"));
  for (WebClient* client : {&silent, &half_a_request, &idle}) EXPECT_EQ(client->read_to_end(), 0U);
  EXPECT_TRUE(eventually([&] { return metric(server, "http_connections") == 0; }));
  EXPECT_LT(never_reads.read_to_end(), large_file_bytes);
  EXPECT_EQ(metric(server, R"(limits_hit_total{limit="join_time"})"), 1);
  EXPECT_EQ(metric(server, R"(drops_total{reason="http_timed_out"})"), 2);
}

TEST(WebPort, ASlowDownloadOutlastsTheTimeout) {
  const Scratch scratch;
  const Serving server("sandbox", {"--web", folder_with_large_file(scratch), "--http-seconds", "3"});
  WebClient slow(server);
  slow.send(request_head("GET /large.bin", {"Connection: close"}));
  ASSERT_EQ(slow.response(false).status, 200);
  // The download goes on in small steps until a younger connection has timed out.
  WebClient idle(server);
  idle.ask("GET /nothing");
  std::size_t received = 0;
  EXPECT_TRUE(eventually([&] {
    received += slow.read(8192).size();
    return metric(server, "http_connections") < 2;
  }));
  EXPECT_EQ(received + slow.read_to_end(), large_file_bytes);
}

TEST(WebPort, DownloadsAreBoundedAndKeepNoPlayerOut) {
  const Scratch scratch;
  const Serving server("sandbox", {"--web", folder_with_large_file(scratch), "--trusted-proxy", "127.0.0.1",
                                   "--max-http-connections", "3", "--max-http-connections-per-address", "2",
                                   "--max-connections-per-address", "1"});
  std::list<WebClient> downloads;
  const auto download_from = [&](const std::string& address) {
    downloads.emplace_back(server).send(request_head("GET /large.bin", {"X-Forwarded-For: " + address}));
    EXPECT_EQ(downloads.back().response(false).status, 200);
    return metric(server, "http_connections");
  };
  for (const int open : {1, 2, 2}) EXPECT_EQ(download_from("192.0.2.1"), open);
  for (const int open : {3, 3}) EXPECT_EQ(download_from("192.0.2.2"), open);
  EXPECT_EQ(metric(server, R"(drops_total{reason="http_evicted"})"), 2);
  WebClient player(server);
  player.upgrade({"X-Forwarded-For: 192.0.2.2"});
  EXPECT_EQ(player.join(), "joined");
  EXPECT_EQ(metric(server, "http_connections"), 3);
}

TEST(WebPort, SilentConnectionsMakeRoomForAPlayerAndOneInTlsIsToldWhy) {
  const Serving server("sandbox", {"--max-unfinished-joins", "2", "--hello-seconds", "60"});
  RawStream oldest(server.port);
  // The server has read the end of the handshake by the time that it answers a later request.
  EXPECT_EQ(metric(server, "connections"), 1);
  const WebClient second(server);
  const WebClient third(server);
  EXPECT_EQ(oldest.goodbye(), "server_full: too many clients are joining at once");
  EXPECT_EQ(fate_of({.address = server.address()}), "joined");
  EXPECT_EQ(metric(server, R"(limits_hit_total{limit="unfinished_joins"})"), 2);
}

}  // namespace
}  // namespace tilewire::test
