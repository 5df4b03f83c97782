// The built server on real sockets, with clients that play on a data channel.
#include <fmt/core.h>
#include <sys/socket.h>
#include <unistd.h>

#include <list>

#include "support/data_channel_client.hpp"
#include "support/http.hpp"
#include "support/playing.hpp"
#include "support/proxy.hpp"
#include "support/web_client.hpp"

namespace tilewire::test {
namespace {

struct Visitor {
  explicit Visitor(const Serving& server, const std::string& match = "")
      : link(server.port),
        client(connect_with_data_channel({.address = server.address(), .match = match}, link)) {}

  /// Whether the client gets more snapshots, and by then is on this path.
  bool plays_on(Transport path) {
    std::uint64_t start = client.stats().snapshots;
    return plays_until(client, [&] {
      if (client.stats().transport != path) start = client.stats().snapshots;
      return client.stats().snapshots > start + 20;
    });
  }

  bool sees_metric(const Serving& server, const std::string& name, double value) {
    return plays_until(client, [&] { return metric(server, name) == value; });
  }

  DataChannelLink link;
  Client client;
};

constexpr const char* on_data_channel = R"(sessions{path="data_channel"})";
constexpr const char* completed_handshakes = R"(data_channel_handshakes_total{stage="completed"})";

TEST(ServeDataChannel, ItCarriesPlayBesideUdpWithOneWorkerOrSeveral) {
  for (const char* threads : {"1", "3"}) {
    const Serving server("sandbox", {"--threads", threads});
    std::list<Visitor> visitors;
    for (const char* match : {"a", "b", "c", "a"}) visitors.emplace_back(server, match);
    Client native = Client::connect({.address = server.address(), .match = "b"});
    EXPECT_TRUE(plays_until(native, [&] {
      for (Visitor& visitor : visitors) visitor.client.update();
      return metric(server, on_data_channel) == 4 && metric(server, R"(sessions{path="udp"})") == 1;
    })) << threads;
    for (Visitor& visitor : visitors) EXPECT_TRUE(visitor.plays_on(Transport::udp));
    EXPECT_EQ(metric(server, completed_handshakes), 4);
  }
}

TEST(ServeDataChannel, PlayMovesToTheStreamWhileUdpIsBlockedAndComesBack) {
  const Serving server("sandbox");
  Visitor visitor(server);
  ASSERT_TRUE(visitor.plays_on(Transport::udp));
  visitor.link.blocked = true;
  EXPECT_TRUE(visitor.plays_on(Transport::tcp));
  EXPECT_TRUE(visitor.sees_metric(server, R"(sessions{path="tls"})", 1));
  EXPECT_EQ(metric(server, on_data_channel), 0);
  visitor.link.blocked = false;
  EXPECT_TRUE(visitor.sees_metric(server, on_data_channel, 1));
  EXPECT_EQ(metric(server, completed_handshakes), 1);
}

TEST(ServeDataChannel, TheMetricsTellAWebSocketFromASessionThatHasLostItsStream) {
  const Serving server("sandbox");
  {
    WebClient page(server);
    page.upgrade();
    ASSERT_EQ(page.join(), "joined");
    EXPECT_TRUE(eventually([&] { return metric(server, R"(sessions{path="websocket"})") == 1; }));
  }
  EXPECT_TRUE(eventually([&] { return metric(server, R"(sessions{path="none"})") == 1; }));
}

TEST(ServeDataChannel, ItSurvivesAResumeANewAddressAndANewPeerConnection) {
  const Serving server("sandbox", {"--threads", "2"});
  Visitor visitor(server);
  ASSERT_TRUE(visitor.plays_on(Transport::udp));
  visitor.link.break_stream = true;
  ASSERT_TRUE(plays_until(visitor.client, [&] { return visitor.link.offers.size() == 2; }));
  EXPECT_EQ(visitor.link.offers[0].SerializeAsString(), visitor.link.offers[1].SerializeAsString());
  EXPECT_TRUE(visitor.plays_on(Transport::udp));
  visitor.link.change_address();
  EXPECT_TRUE(visitor.plays_on(Transport::udp));
  EXPECT_EQ(metric(server, completed_handshakes), 1);
  visitor.link.reconnect();
  EXPECT_TRUE(visitor.plays_on(Transport::udp));
  EXPECT_EQ(metric(server, completed_handshakes), 2);
}

TEST(ServeDataChannel, TheLargestMessageGoesBothWaysInDatagramsOfTheUsualSize) {
  const Serving server(source_file("tests/trial/echo.toml"), {}, {.program = {"tilewire-trial"}});
  DataChannelLink link(server.port);
  // With `Transport::udp` the client never sends a packet on the stream.
  Client client = connect_with_data_channel({.address = server.address(), .transport = Transport::udp}, link);
  ASSERT_TRUE(plays_until(client, [&] { return metric(server, on_data_channel) == 1; }));
  const Message largest{"echo", std::string(Message::max_bytes - 4, 'x')};
  ASSERT_TRUE(client.send(largest));
  EXPECT_TRUE(plays_until(client, [&] {
    return std::ranges::any_of(client.events(), [&](const Event& event) {
      return event.as<Message>() != nullptr && *event.as<Message>() == largest;
    });
  }));
  EXPECT_GT(link.longest_datagram, Message::max_bytes);
  EXPECT_LE(link.longest_datagram, 1200U);
}

TEST(ServeDataChannel, ACrowdedSnapshotStaysWithin1100Bytes) {
  std::string game = "size = [60, 60]\nkinds.ball = { circle = 0.3, restitution = 1 }\nbodies = [";
  for (int i = 0; i < 625; ++i)
    game += fmt::format("{{ kind = \"ball\", at = [{}, {}], velocity = [{}, {}] }},", 5 + i % 25 * 2,
                        5 + i / 25 * 2, i % 7 * 5 - 15, i % 11 * 3 - 15);
  const Scratch scratch;
  const Serving server(scratch.write("game.toml", game + "]"));
  Visitor visitor(server);
  ASSERT_TRUE(visitor.plays_on(Transport::udp));
  EXPECT_GT(visitor.link.longest_message, 1000U);
  EXPECT_LE(visitor.link.longest_message, 1100U);
}

TEST(ServeDataChannel, JunkAndWrongPasswordsAreCountedAndNeverAnswered) {
  for (const char* threads : {"1", "2"}) {
    const Serving server("sandbox", {"--threads", threads});
    Visitor visitor(server);
    ASSERT_TRUE(visitor.plays_on(Transport::udp));
    const v1::DataChannelOffer& offer = visitor.link.offers.at(0);
    const int stranger = connected_socket(SOCK_DGRAM, server.port);
    for (const std::string& junk :
         {binding_request(offer.ufrag() + ":x", "guess"), binding_request("none:x", offer.password()),
          std::string(20, '\0'), std::string(1408, '\x16'), std::string(3000, '\x17')})
      send(stranger, junk.data(), junk.size(), 0);
    visitor.link.send_datagram(std::string(100, '\x17'));
    EXPECT_TRUE(visitor.sees_metric(server, R"(drops_total{reason="stun"})", 1));
    EXPECT_TRUE(visitor.sees_metric(server, R"(drops_total{reason="unknown_connection"})", 4));
    EXPECT_TRUE(visitor.sees_metric(server, R"(drops_total{reason="dtls"})", 1));
    EXPECT_TRUE(visitor.plays_on(Transport::udp));
    char answer = 0;
    EXPECT_LT(recv(stranger, &answer, 1, MSG_DONTWAIT), 0);
    close(stranger);
  }
}

TEST(ServeDataChannel, JunkInTheSharedSocketIsCountedWithoutAnyBrowser) {
  const Serving server("sandbox", {"--threads", "2"});
  Client client = joined({.address = server.address()});
  DataChannelLink(server.port).send_datagram(std::string(20, '\0'));
  EXPECT_TRUE(plays_until(
      client, [&] { return metric(server, R"(drops_total{reason="unknown_connection"})") == 1; }));
}

TEST(ServeDataChannel, TheChannelIsClosedWhenItsPlayerLeavesOrItsMatchEnds) {
  const Serving server("sandbox");
  for (const bool leaves : {true, false}) {
    Visitor visitor(server, leaves ? "a" : "b");
    ASSERT_TRUE(visitor.plays_on(Transport::udp));
    if (leaves) visitor.client.leave();
    if (!leaves) ask(server, "DELETE /v1/matches/b");
    EXPECT_TRUE(eventually([&] {
      visitor.link.poll({});
      return visitor.link.peer->aborted;
    }));
  }
}

TEST(ServeDataChannel, TheOfferHasThePublicAddressesOfTheFlagOrItsVariable) {
  const Serving by_flag("sandbox", {"--public-address", "203.0.113.7:80", "--public-address", "203.0.113.8"});
  const Serving by_variable("sandbox", {},
                            {.environment = {"TILEWIRE_PUBLIC_ADDRESS=203.0.113.7:80,203.0.113.8"}});
  for (const Serving* server : {&by_flag, &by_variable}) {
    Visitor visitor(*server);
    ASSERT_TRUE(plays_until(visitor.client, [&] { return !visitor.link.offers.empty(); }));
    const v1::DataChannelOffer& offer = visitor.link.offers[0];
    EXPECT_EQ(Words(offer.addresses().begin(), offer.addresses().end()),
              (Words{"203.0.113.7:80", fmt::format("203.0.113.8:{}", server->port)}));
    EXPECT_EQ(static_cast<int>(offer.port()), server->port);
    EXPECT_EQ(offer.fingerprint().size(), 32U);
  }
  const Outcome bad =
      run({"tilewire-server", "serve", "sandbox", "--listen", "127.0.0.1:0", "--public-address", "a:b"});
  EXPECT_EQ(bad.status, 2);
  EXPECT_TRUE(contains(bad.err, "--public-address \"a:b\""));
}

TEST(ServeDataChannel, MoreThreadsThanConnectionIdsCanNameAreCappedWithAWarning) {
  const Serving server("sandbox", {"--threads", "255"});
  EXPECT_TRUE(server.prints("at most 192 workers"));
  EXPECT_TRUE(Visitor(server).plays_on(Transport::udp));
}

}  // namespace
}  // namespace tilewire::test
