// WebSockets on the built server's game port.
#include <csignal>
#include <list>

#include "net/crypto/crypto.hpp"
#include "support/http.hpp"
#include "support/playing.hpp"
#include "support/raw_stream.hpp"
#include "support/web_client.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::test {
namespace {

TEST(WebSockets, APlainOneAndOneInTlsShareAMatchWithANativeClient) {
  const Serving server("tanks");
  Client native = joined({.address = server.address()});
  std::list<WebClient> browsers;
  for (const Scheme scheme : {Scheme::plain, Scheme::tls}) {
    WebClient& browser = browsers.emplace_back(server, scheme);
    browser.upgrade();
    ASSERT_EQ(browser.join(), "joined");
    v1::Frame frame;
    while (!frame.has_packet()) ASSERT_TRUE(frame.ParseFromString(browser.message().value().payload));
  }
  EXPECT_TRUE(plays_until(native, [&] { return native.players().size() == 3; }));
  EXPECT_EQ(metric(server, "websockets"), 2);
  EXPECT_EQ(metric(server, "connections"), 3);
  EXPECT_EQ(metric(server, R"(http_responses_total{code="101"})"), 2);
  browsers.clear();
  EXPECT_TRUE(eventually([&] { return metric(server, "websockets") == 0; }));
}

TEST(WebSockets, TheUpgradeWorksOnAnyPathAndAgreesToNoSubprotocolOrExtension) {
  const Serving server("sandbox");
  WebClient browser(server);
  EXPECT_EQ(browser.ask("GET /nothing").status, 404);
  // A frame may follow the request in the same packet.
  browser.send(
      request_head("GET /a/b?c", upgrade_headers() + Words{"Sec-WebSocket-Protocol: chat",
                                                           "Sec-WebSocket-Extensions: permessage-deflate"}) +
      fragment(last_fragment | ping_opcode, "early"));
  const WebResponse response = browser.response();
  EXPECT_EQ(response.status, 101);
  const std::map<std::string, std::string> expected{{"Connection", "Upgrade"},
                                                    {"Upgrade", "websocket"},
                                                    {"Sec-WebSocket-Accept", "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="}};
  EXPECT_EQ(response.headers, expected);
  const WebMessage pong = browser.message().value();
  EXPECT_EQ(pong.opcode, pong_opcode);
  EXPECT_EQ(pong.payload, "early");
  EXPECT_EQ(browser.join(), "joined");
}

TEST(WebSockets, ABadUpgradeIsRefused) {
  const Serving server("sandbox");
  // Of two headers with one name, the first counts.
  const WebResponse old =
      WebClient(server).ask("GET /", Words{"Sec-WebSocket-Version: 8"} + upgrade_headers());
  EXPECT_EQ(old.status, 426);
  EXPECT_EQ(old.header("Sec-WebSocket-Version"), "13");
  EXPECT_EQ(WebClient(server).ask("GET /", Words{"Sec-WebSocket-Key: c2hvcnQ="} + upgrade_headers()).status,
            400);
  EXPECT_EQ(WebClient(server).ask("GET /", Words{"Content-Length: 1"} + upgrade_headers()).status, 400);
  EXPECT_EQ(WebClient(server).ask("GET /", {"Upgrade: websocket"}).status, 400);
  EXPECT_EQ(WebClient(server).ask("HEAD /", upgrade_headers()).status, 400);
  EXPECT_EQ(WebClient(server).ask("POST /", upgrade_headers()).status, 405);
  EXPECT_EQ(metric(server, R"(http_responses_total{code="400"})"), 4);
  EXPECT_EQ(metric(server, "websockets"), 0);
}

TEST(WebSockets, BadInputGetsAGoodbyeAndThenACloseWithItsCode) {
  const Serving server("sandbox", {"--max-packet-rate", "200", "--hello-seconds", "2"});
  std::string pings;
  for (int i = 0; i < 10000; ++i) pings += fragment(last_fragment | ping_opcode, "");
  const std::vector<std::pair<std::string, std::string>> cases{
      {fragment(last_fragment | text_opcode, "hi"),
       "bad_request: a WebSocket message must be binary, not text (1003)"},
      {"\x82\x01x", "bad_request: a WebSocket frame is malformed (1002)"},
      {"\x82\xFE\x20\x01", "bad_request: a frame is over 8192 bytes (1009)"},
      {binary_message("\xFF"), "bad_request: a frame is malformed (1000)"},
      {pings, "too_fast: more than 200 frames a second (1000)"},
      {"\x82", "timed_out: the join took too long (1000)"},
      {fragment(last_fragment | close_opcode, "\x03\xE9"), "(1001)"}};
  for (const Scheme scheme : {Scheme::plain, Scheme::tls}) {
    for (const auto& [bytes, ending] : cases) {
      WebClient browser(server, scheme);
      browser.upgrade();
      browser.send(bytes);
      EXPECT_EQ(browser.ending(), ending);
    }
  }
  EXPECT_EQ(metric(server, R"(drops_total{reason="bad_websocket_frame"})"), 4);
  for (const std::string limit : {"frame_size", "packet_rate", "join_time"})
    EXPECT_EQ(metric(server, "limits_hit_total{limit=\"" + limit + "\"}"), 2) << limit;
}

TEST(WebSockets, ALargeWorldArrivesWholeBeforeAPong) {
  const Scratch scratch;
  Rows rows;
  for (int y = 0; y < 700; ++y) {
    rows.push_back(net::random_bytes(700));
    for (char& cell : rows.back()) cell = "~\"o."[cell & 3];
  }
  scratch.write("map.tmx", tmx(rows));
  const Serving server(scratch.write("game.toml", R"(map = "map.tmx")"));
  WebClient browser(server);
  browser.upgrade();
  browser.send(binary_message(join_frames()[0]) + fragment(last_fragment | ping_opcode, ""));
  v1::Frame frame;
  ASSERT_TRUE(frame.ParseFromString(browser.message().value().payload));
  EXPECT_GT(frame.world().packed().size(), 65536U);
  EXPECT_EQ(net::sha256(frame.world().packed()), frame.world().hash());
  EXPECT_EQ(browser.message().value().opcode, pong_opcode);
}

TEST(WebSockets, OneThatPingsAndNeverReadsIsDropped) {
  const Serving server("sandbox", {"--max-packet-rate", "1000000", "--hello-seconds", "60"});
  WebClient browser(server);
  browser.upgrade();
  std::string pings;
  for (int i = 0; i < 1000; ++i) pings += fragment(last_fragment | ping_opcode, std::string(125, 'x'));
  // While the client reads, there is no limit on the sum of the pongs.
  for (int i = 0; i < 1000; ++i) {
    browser.send(fragment(last_fragment | ping_opcode, std::string(125, 'x')));
    ASSERT_EQ(browser.message().value().opcode, pong_opcode);
  }
  // This is half of what a stream may hold of other frames.
  for (int i = 0; i < 32; ++i) browser.send(pings);
  EXPECT_TRUE(eventually([&] { return metric(server, "websockets") == 0; }));
  EXPECT_EQ(metric(server, R"(drops_total{reason="blocked_stream"})"), 1);
}

TEST(WebSockets, ADrainSaysGoodbyeBeforeTheCloseAndNoDownloadHoldsUpTheExit) {
  Serving server("sandbox", {"--drain-seconds", "0"});
  WebClient idle(server);
  idle.ask("GET /");
  WebClient browser(server);
  browser.upgrade();
  ASSERT_EQ(browser.join(), "joined");
  server.signal(SIGTERM);
  EXPECT_EQ(browser.ending(), "shutting_down: the server is shutting down (1000)");
  EXPECT_EQ(server.wait().status, 0);
}

TEST(WebSockets, TheyCountAgainstTheLimitOfConnectionsAndDownloadsDoNot) {
  const Serving server("sandbox", {"--max-connections", "1"});
  WebClient download(server);
  download.ask("GET /nothing");
  WebClient first(server);
  first.upgrade();
  EXPECT_EQ(first.join(), "joined");
  WebClient second(server);
  second.upgrade();
  EXPECT_EQ(second.ending(), "server_full: the server has its limit of 1 connections (1000)");
  EXPECT_EQ(fate_of({.address = server.address()}), "server_full");
  EXPECT_EQ(WebClient(server).ask("GET /nothing").status, 404);
}

TEST(WebSockets, BehindATrustedProxyEachForwardedAddressHasItsOwnLimit) {
  const Serving server("sandbox", {"--max-connections-per-address", "1"},
                       {.environment = {"TILEWIRE_TRUSTED_PROXY=10.0.0.0/8,127.0.0.1"}});
  std::list<WebClient> browsers;
  const auto fate = [&](const Words& headers) {
    browsers.emplace_back(server).upgrade(headers);
    return browsers.back().join();
  };
  const std::string refused = "server_full: this address has its limit of 1 connections";
  EXPECT_EQ(fate({"X-Forwarded-For: 192.0.2.1"}), "joined");
  EXPECT_EQ(fate({"X-Forwarded-For: 192.0.2.2"}), "joined");
  EXPECT_EQ(fate({"X-Forwarded-For: 127.0.0.1, 192.0.2.1"}), refused);
  EXPECT_EQ(fate({"X-Forwarded-For: 192.0.2.3", "x-forwarded-for: 192.0.2.2 ,10.1.2.3"}), refused);
  EXPECT_EQ(fate({}), "joined");
  EXPECT_EQ(fate({}), "joined");
  EXPECT_TRUE(server.prints(R"(join refused address="192.0.2.2")"));
  EXPECT_TRUE(server.prints("proxy names no client"));
  EXPECT_FALSE(contains(server.so_far().err, "proxy not trusted"));
}

TEST(WebSockets, AProxyOnLoopbackThatIsNotTrustedIsNotBelievedAndCausesOneWarning) {
  const Serving server("sandbox", {"--max-connections-per-address", "1", "--trusted-proxy", "10.0.0.1",
                                   "--trusted-proxy", "::2"});
  std::list<WebClient> browsers;
  for (int i = 0; i < 2; ++i) {
    browsers.emplace_back(server).upgrade({"X-Forwarded-For: 192.0.2.1"});
    EXPECT_EQ(browsers.back().join(), "joined");
  }
  ASSERT_TRUE(server.prints("player joined", 2));
  const std::string log = server.so_far().err;
  EXPECT_TRUE(contains(log, "proxy not trusted"));
  EXPECT_EQ(log.find("proxy not trusted"), log.rfind("proxy not trusted"));
}

}  // namespace
}  // namespace tilewire::test
