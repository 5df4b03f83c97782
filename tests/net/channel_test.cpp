// Sealing, acks and the reliable channel, between two bare ends.
#include "net/channel/channel.hpp"

#include "net/address.hpp"
#include "net/channel/frames.hpp"
#include "net/channel/simulated_link.hpp"
#include "support/basics.hpp"
#include "tilewire/v1/packet.pb.h"

namespace tilewire::test {
namespace {

struct Ends {
  explicit Ends(net::PacketNumber first = 0) {
    const std::string one(net::secret_bytes, '1');
    const std::string two(net::secret_bytes, '2');
    a.rekey(net::ConnectionId{7}, one, two, first);
    b.rekey(net::ConnectionId{7}, two, one, first);
  }

  static std::string send(net::Channel& from, net::Time now = {}) {
    v1::Packet packet;
    from.sender().write(packet, from.next_number(), 1100);
    return std::string(from.seal(packet, now));
  }

  static bool take(net::Channel& to, const std::string& bytes, net::Time now = {}) {
    v1::Packet packet;
    const auto arrival = to.open(bytes, packet);
    if (arrival) to.accept(*arrival, packet, now);
    return arrival.has_value();
  }

  net::Channel a;
  net::Channel b;
};

TEST(Channel, APacketOpensOnceAndOnlyAsItWasSealed) {
  Ends ends;
  ends.a.sender().push(std::make_shared<const std::string>("in the clear"));
  const std::string packet = Ends::send(ends.a);
  EXPECT_FALSE(contains(packet, "clear"));
  for (std::size_t bit = 0; bit < 8 * packet.size(); ++bit) {
    std::string bent = packet;
    bent[bit / 8] = static_cast<char>(bent[bit / 8] ^ 1 << bit % 8);
    ASSERT_FALSE(Ends::take(ends.b, bent));
    ASSERT_FALSE(Ends::take(ends.b, packet.substr(0, bit / 8)));
  }
  EXPECT_FALSE(Ends::take(ends.a, packet));
  EXPECT_TRUE(Ends::take(ends.b, packet));
  EXPECT_FALSE(Ends::take(ends.b, packet));
  EXPECT_EQ(ends.b.receiver().next(), "in the clear");
}

TEST(Channel, AnOvertakenPacketOpensWithinTheWindowAndAnOlderOneDoesNot) {
  Ends ends(0xFFE0);
  std::vector<std::string> packets(70);
  for (std::string& packet : packets) packet = Ends::send(ends.a);
  EXPECT_TRUE(Ends::take(ends.b, packets[69]));
  EXPECT_TRUE(Ends::take(ends.b, packets[5]));
  EXPECT_FALSE(Ends::take(ends.b, packets[5]));
  EXPECT_FALSE(Ends::take(ends.b, packets[4]));
}

TEST(Channel, ItMeasuresTheRoundTripAndTheLossAndResendsOnlyWhatWasLost) {
  Ends ends;
  net::SimulatedLink<std::string> there(1, {50ms, {}, 0.2});
  net::SimulatedLink<std::string> back(2, {50ms});
  const auto item = std::make_shared<const std::string>(100, 'x');
  std::size_t bytes = 0;
  int received = 0;
  for (net::Time now{}; now < 101s; now += 10ms) {
    while (const auto packet = there.receive(now)) Ends::take(ends.b, *packet, now);
    while (const auto packet = back.receive(now)) Ends::take(ends.a, *packet, now);
    while (ends.b.receiver().next()) ++received;
    if (now < 100s) ends.a.sender().push(item);
    const std::string packet = Ends::send(ends.a, now);
    bytes += packet.size() / 100 * 100;
    there.send_datagram(packet, now);
    back.send_datagram(Ends::send(ends.b, now), now);
  }
  EXPECT_EQ(received, 10000);
  EXPECT_NEAR(static_cast<double>(bytes), 10000 * 100 / 0.8, 50000);
  EXPECT_NEAR(net::to_seconds(ends.a.round_trip().value()), 0.1, 0.001);
  EXPECT_NEAR(ends.a.loss_out(), 0.2, 0.05);
  EXPECT_NEAR(ends.b.loss_in(), 0.2, 0.05);
}

TEST(Frames, TheContinuationsOfASnapshotStayWithItAndAreReplacedWithIt) {
  net::FrameQueue queue;
  for (const std::string snapshot : {"a", "b"}) {
    queue.push(snapshot + "1", net::Queueing::replace);
    EXPECT_FALSE(queue.push(snapshot + "2", net::Queueing::follow));
    EXPECT_FALSE(queue.push(snapshot + "3", net::Queueing::follow));
  }
  EXPECT_EQ(queue.bytes(), 18U);
  std::string frames;
  queue.take_into(frames, [](std::string& out, std::size_t /*size*/) { out += ' '; });
  EXPECT_EQ(frames, " b1 b2 b3");
}

TEST(Frames, ABlockedStreamHoldsOneSnapshotTheNewest) {
  net::FrameQueue queue;
  queue.push("baseline");
  for (int i = 0; i < 100; ++i)
    EXPECT_EQ(queue.push("snapshot " + std::to_string(i), net::Queueing::replace), i > 0);
  queue.push("");
  net::FrameReader reader(100);
  std::vector<std::string> frames;
  for (const char byte : queue.take()) {
    reader.feed({&byte, 1});
    while (const auto frame = reader.next()) frames.emplace_back(*frame);
  }
  EXPECT_EQ(frames, (std::vector<std::string>{"baseline", "snapshot 99", ""}));
}

TEST(Frames, AFrameOverTheLimitIsRefusedByItsLengthAlone) {
  net::FrameReader reader(100);
  reader.feed({"\0\0\0\x65", 4});
  EXPECT_FALSE(reader.next());
  EXPECT_TRUE(reader.broken());
}

TEST(Address, ItReadsWhatPeopleType) {
  EXPECT_EQ(net::HostPort::parse("example.org").text(), "example.org:7777");
  EXPECT_EQ(net::HostPort::parse("[::1]:80").host, "::1");
  EXPECT_EQ(net::HostPort::parse("::1").text(), "[::1]:7777");
  EXPECT_EQ(net::HostPort::parse(":9").port, 9);
  for (const char* bad : {"host:", "host:70000", "host:7x", "[::1", "[::1]7"}) {
    EXPECT_TRUE(contains(error_of([&] { net::HostPort::parse(bad); }), "is not HOST:PORT")) << bad;
  }
}

}  // namespace
}  // namespace tilewire::test
