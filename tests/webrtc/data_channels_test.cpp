// Two workers' data channels and some browsers, in virtual time. Worker 1 owns the sessions, and worker 0
// reads every datagram, so all of them are forwarded.
#include "host/webrtc/data_channels.hpp"

#include <gtest/gtest.h>

#include <list>

#include "support/allocations.hpp"
#include "support/webrtc_client.hpp"

namespace tilewire::test {
namespace {

using namespace std::chrono_literals;
using match::Drop;

class DataChannelsTest : public testing::Test {
 protected:
  struct InFlight {
    std::string bytes{};
    match::Endpoint address{};
  };

  struct Browser {
    match::Endpoint address{};
    std::optional<WebRtcClient> peer{};
  };

  explicit DataChannelsTest(double packet_rate = match::Limits{}.packets_per_second)
      : packets_per_second(packet_rate) {
    owner.allow(session, "password");
  }

  webrtc::AssociationContext context() {
    return {&dtls, &router, &counters,
            [this](const match::Endpoint& to, std::string_view bytes) {
              const CountAllocations not_counted(nullptr);
              down.push_back({std::string(bytes), to});
            },
            packets_per_second};
  }

  /// Sends its first STUN request.
  Browser& add(const std::string& ufrag, const std::string& password = "password") {
    Browser& browser = browsers.emplace_back();
    browser.address.port = static_cast<std::uint16_t>(browsers.size());
    browser.peer.emplace(match::ufrag_of(session), password, ufrag, [this, &browser](std::string_view bytes) {
      up.push_back({std::string(bytes), browser.address});
    });
    browser.peer->check();
    return browser;
  }

  Browser& open(const std::string& ufrag) {
    Browser& browser = add(ufrag);
    exchange(5);
    EXPECT_TRUE(browser.peer->is_open());
    return browser;
  }

  /// The server reads what is on its way.
  void serve() {
    now += 20ms;
    const std::vector<InFlight> arrived = std::exchange(up, {});
    std::vector<match::Datagram> batch;
    for (const InFlight& each : arrived) batch.push_back({each.bytes, each.address});
    std::span<const match::Datagram> unwrapped;
    {
      const CountAllocations counted(&allocations);
      strays += reader.unwrap(batch, now).size();
      unwrapped = owner.unwrap_forwarded(now);
    }
    for (const match::Datagram& packet : unwrapped)
      packets.push_back({std::string(packet.bytes), packet.from});
    const CountAllocations counted(&allocations);
    owner.poll(now);
  }

  void deliver() {
    for (const InFlight& each : std::exchange(down, {})) {
      for (Browser& browser : browsers) {
        if (browser.address == each.address) browser.peer->receive(each.bytes);
      }
    }
  }

  void exchange(int round_trips = 1) {
    for (int i = 0; i < round_trips; ++i) {
      serve();
      deliver();
    }
  }

  std::string packet(std::size_t size = 40) const {
    std::string bytes;
    net::append_big_endian(bytes, number(session), 4);
    bytes.resize(size, 'p');
    return bytes;
  }

  /// Whether a packet gets to the server, and one gets back.
  bool works(Browser& browser, std::size_t size = 40) {
    packets.clear();
    browser.peer->messages.clear();
    browser.peer->send(packet(size));
    serve();
    if (packets.size() != 1 || packets[0].bytes != packet(size) || !packets[0].address.data_channel)
      return false;
    {
      const CountAllocations counted(&allocations);
      owner.send(packets[0].address, packets[0].bytes);
    }
    deliver();
    return browser.peer->messages == std::deque{packet(size)};
  }

  std::uint64_t drops(Drop why) const { return counters.drops[static_cast<std::size_t>(why)].get(); }

  double packets_per_second;
  net::Time now = 1h;
  net::ConnectionId session = match::make_connection_id(1, 0xABC);
  std::vector<InFlight> up;
  std::vector<InFlight> down;
  std::vector<InFlight> packets;
  std::size_t strays = 0;
  std::uint64_t allocations = 0;
  std::list<Browser> browsers;
  match::Counters counters;
  webrtc::DtlsContext dtls;
  webrtc::Router router{2};
  webrtc::DataChannels reader{0, context()};
  webrtc::DataChannels owner{1, context()};
};

class DataChannelsAtALowPacketRate : public DataChannelsTest {
 protected:
  DataChannelsAtALowPacketRate() : DataChannelsTest(10) {}
};

/// A DTLS record, as the handshake has them.
std::string handshake_record(std::uint32_t epoch, std::uint32_t number, const std::string& content) {
  std::string record = "\x16\xFE\xFD";
  net::append_big_endian(record, webrtc::two_fields(epoch, 0), 4);
  net::append_big_endian(record, number, 4);
  net::append_big_endian(record, static_cast<std::uint32_t>(content.size()), 2);
  return record + content;
}

/// Takes a datagram with one whole handshake message, and returns a record with a part of that message.
std::string handshake_fragment(const std::string& datagram, std::uint32_t number, std::uint32_t offset,
                               std::size_t size = std::string::npos) {
  const std::string part = datagram.substr(13 + 12 + offset, size);
  std::string content = datagram.substr(13, 6);
  net::append_big_endian(content, offset, 3);
  net::append_big_endian(content, static_cast<std::uint32_t>(part.size()), 3);
  return handshake_record(0, number, content + part);
}

TEST_F(DataChannelsTest, PacketsOfEverySizeGoBothWays) {
  Browser& browser = open("a");
  for (std::size_t size = 22; size <= 1200; ++size) ASSERT_TRUE(works(browser, size)) << size;
  EXPECT_EQ(counters.handshakes_started.get(), 1U);
  EXPECT_EQ(counters.handshakes_completed.get(), 1U);
  for (const match::Counter& count : counters.drops) EXPECT_EQ(count.get(), 0U);
}

TEST_F(DataChannelsTest, ASteadyExchangeAllocatesNothing) {
  Browser& browser = open("a");
  for (int i = 0; i < 20; ++i) {
    if (i == 10) allocations = 0;
    browser.peer->check();
    ASSERT_TRUE(works(browser));
  }
  EXPECT_EQ(allocations, 0U);
}

TEST_F(DataChannelsTest, AWrongPasswordOrAnUnknownAddressGetsNoAnswer) {
  add("a", "guess");
  up.push_back({std::string(100, '\x16'), {.port = 99}});
  up.push_back({binding_request("ffffffff:a", "password"), {.port = 99}});
  up.push_back({binding_request("41000001:a", "password"), {.port = 99}});
  serve();
  EXPECT_TRUE(down.empty());
  EXPECT_EQ(drops(Drop::stun), 1U);
  EXPECT_EQ(strays, 3U);
  EXPECT_EQ(counters.handshakes_started.get(), 0U);
}

TEST_F(DataChannelsTest, EachLostFlightOfTheServerIsSentAgainWhenTheClientRepeatsItsOwn) {
  Browser& browser = add("a");
  exchange();
  std::vector<InFlight> flight;
  for (int i = 0; i < 2; ++i) {
    flight = up;
    serve();
    down.clear();
    up = flight;
    exchange();
  }
  exchange(2);
  EXPECT_TRUE(works(browser));
  up = flight;
  serve();
  EXPECT_TRUE(down.empty()) << "the client has shown that it has the last flight";
}

// A browser's hello with a post-quantum key needs several datagrams, and a repeat may be cut differently.
TEST_F(DataChannelsTest, AHelloMayComeInOverlappingFragmentsInAnyOrder) {
  Browser& browser = add("a");
  exchange();
  const std::string hello = std::exchange(up, {}).at(0).bytes;
  up.push_back({handshake_fragment(hello, 11, 100), browser.address});
  up.push_back({handshake_fragment(hello, 13, 60, 60), browser.address});
  serve();
  EXPECT_TRUE(down.empty());
  up.push_back({handshake_fragment(hello, 12, 0, 60), browser.address});
  exchange(4);
  EXPECT_TRUE(works(browser));
}

TEST_F(DataChannelsTest, AHandshakeWithTooManyDatagramsFails) {
  for (const int spare : {0, 1}) {
    Browser& browser = add(std::to_string(spare));
    exchange(2);
    const std::vector<InFlight> last_flight = std::exchange(up, {});
    // The hello and the last flight are two datagrams. OpenSSL keeps each of these for the next epoch.
    for (int i = 0; i < webrtc::Dtls::max_handshake_datagrams - 1 - spare; ++i) {
      up.push_back(
          {handshake_record(1, static_cast<std::uint32_t>(i) + 1, std::string(40, 'x')), browser.address});
      serve();
    }
    up = last_flight;
    exchange(4);
    EXPECT_EQ(browser.peer->is_open(), spare == 1);
    EXPECT_EQ(router.owner_of(browser.address) == session, spare == 1);
  }
}

// A repeat has the same record numbers. That is safe only because a flight arrives whole or not at all.
TEST_F(DataChannelsTest, EachFlightIsOneDatagramAndIsRepeatedABoundedNumberOfTimes) {
  add("a");
  exchange();
  for (int flight = 0; flight < 2; ++flight) {
    const std::vector<InFlight> request = up;
    for (int i = 0; i < 100; ++i) {
      up = request;
      serve();
    }
    EXPECT_EQ(down.size(), 1U + webrtc::Dtls::max_repeated_flights);
    down.resize(1);
    deliver();
  }
}

TEST_F(DataChannelsTest, RecordsMayComeOutOfOrderWithinAWindowAndSeveralInADatagram) {
  Browser& browser = open("a");
  for (int i = 0; i < 70; ++i) browser.peer->send(packet());
  std::ranges::reverse(up);
  up[0].bytes += up[1].bytes;
  serve();
  EXPECT_EQ(packets.size(), 64U);
  EXPECT_EQ(drops(Drop::dtls), 1U + 6U);
}

TEST_F(DataChannelsTest, AConnectionThatTheClientClosesIsClosedInReturnAndForgotten) {
  Browser& browser = open("a");
  browser.peer->close();
  exchange(4);
  EXPECT_TRUE(browser.peer->closed);
  EXPECT_EQ(router.owner_of(browser.address), net::ConnectionId::none);
  EXPECT_EQ(drops(Drop::dtls), 0U);
}

TEST_F(DataChannelsTest, RepeatedHellosGetABoundedNumberOfAnswersAndTheHandshakeTimesOut) {
  Browser& browser = add("a");
  exchange();
  const std::vector<InFlight> hello = up;
  serve();
  const std::size_t flight = std::exchange(down, {}).size();
  for (int i = 0; i < 100; ++i) {
    up = hello;
    serve();
  }
  EXPECT_EQ(down.size(), flight * webrtc::Dtls::max_repeated_flights);
  now += 20s;
  browser.peer->check();
  serve();
  now += 10s;
  serve();
  EXPECT_EQ(router.owner_of(browser.address), net::ConnectionId::none);
}

TEST_F(DataChannelsTest, HandshakeDatagramsWaitInABoundedQueue) {
  add("a");
  exchange();
  up.resize(20, up.at(0));
  serve();
  EXPECT_EQ(drops(Drop::data_channel_rate), 20 - webrtc::DataChannels::max_waiting_handshake_datagrams);
}

TEST_F(DataChannelsTest, ForgedAndReplayedRecordsAreCountedAndLeaveTheChannelOpen) {
  Browser& browser = open("a");
  browser.peer->send(packet());
  const InFlight real = up.at(0);
  serve();
  up.push_back(real);
  for (std::size_t i = 1; i < real.bytes.size(); ++i) {
    // The record number is made new, so that the replay check does not hide what comes after it.
    InFlight forged = real;
    forged.bytes[10] = 100;
    up.push_back({forged.bytes.substr(0, i), real.address});
    forged.bytes[i] ^= 1;
    up.push_back(forged);
  }
  up.push_back({std::string("\x15\xFE\xFD\0\0\0\0\0\0\0\x63\0\x02\x02\x28", 15), real.address});
  const std::size_t count = up.size();
  serve();
  EXPECT_EQ(drops(Drop::dtls), count);
  EXPECT_EQ(packets.size(), 1U);
  EXPECT_TRUE(works(browser));
}

TEST_F(DataChannelsTest, JunkInsideARecordAndAPacketOfAnotherSessionAreCounted) {
  Browser& browser = open("a");
  browser.peer->send_record("not SCTP at all, though long enough");
  browser.peer->send(std::string(40, 'A'));
  serve();
  EXPECT_EQ(drops(Drop::sctp), 1U);
  EXPECT_EQ(drops(Drop::unknown_connection), 1U);
  EXPECT_TRUE(packets.empty());
  EXPECT_TRUE(works(browser));
}

TEST_F(DataChannelsTest, AFloodOfAuthenticRecordsClosesTheChannel) {
  Browser& browser = open("a");
  const auto flood = [&] {
    for (int i = 0; i < 3000; ++i) browser.peer->send_record("junk");
    exchange(4);
  };
  flood();
  EXPECT_TRUE(works(browser));
  EXPECT_EQ(drops(Drop::data_channel_rate), 0U);
  flood();
  EXPECT_GT(drops(Drop::data_channel_rate), 1000U);
  EXPECT_FALSE(browser.peer->is_open());
}

TEST_F(DataChannelsAtALowPacketRate, RecordsAndMessagesTogetherMayStillBeAThousandASecond) {
  Browser& browser = open("a");
  now += 1s;
  for (int i = 0; i < 501; ++i) browser.peer->send(packet());
  exchange(4);
  EXPECT_EQ(packets.size(), 500U);
  EXPECT_FALSE(browser.peer->is_open());
}

TEST_F(DataChannelsTest, HandshakesTakeTurnsAFewAtATimeAndOneThatEndsGivesUpItsTurn) {
  for (std::uint32_t i = 1; i <= 7; ++i) {
    session = match::make_connection_id(1, i);
    owner.allow(session, "password");
    add("a");
  }
  exchange();
  for (const InFlight& hello : std::exchange(up, {})) {
    const std::array<match::Datagram, 2> twice{{{hello.bytes, hello.address}, {hello.bytes, hello.address}}};
    owner.unwrap(twice, now);
  }
  const auto answered = [&] {
    owner.poll(now);
    std::vector<int> ports;
    for (const InFlight& each : std::exchange(down, {})) ports.push_back(each.address.port);
    return ports;
  };
  owner.remove(match::make_connection_id(1, 2));
  EXPECT_EQ(answered(), (std::vector{1, 3, 4, 5}));
  owner.remove(match::make_connection_id(1, 3));
  EXPECT_EQ(answered(), (std::vector{6, 7, 1, 4}));
  owner.remove(match::make_connection_id(1, 1));
  EXPECT_EQ(answered(), (std::vector{5, 6, 7}));
}

TEST_F(DataChannelsTest, AHandshakeWaitsWhileTheWorkerHasNoTimeForIt) {
  add("a");
  exchange();
  const match::Datagram hello{up.at(0).bytes, up.at(0).address};
  owner.unwrap({&hello, 1}, now);
  owner.poll(now, 0);
  EXPECT_TRUE(down.empty());
  owner.poll(now, 1);
  EXPECT_FALSE(down.empty());
}

TEST_F(DataChannelsTest, ANewPeerConnectionReplacesTheOldOneWhichCannotComeBack) {
  Browser& old = open("a");
  Browser& fresh = open("b");
  old.peer->check();
  EXPECT_FALSE(works(old));
  EXPECT_EQ(old.peer->stun_responses, 1);
  EXPECT_TRUE(works(fresh));
  owner.send(old.address, packet());
  EXPECT_EQ(drops(Drop::data_channel_closed), 1U);
}

TEST_F(DataChannelsTest, OnlyTheLatestPeerConnectionsAreRemembered) {
  for (std::size_t i = 0; i <= webrtc::DataChannels::max_remembered_ufrags; ++i) {
    add(std::to_string(i));
    exchange();
    now += 1s;
  }
  const Browser& remembered = add("1");
  const Browser& forgotten = add("0");
  exchange();
  EXPECT_EQ(remembered.peer->stun_responses, 0);
  EXPECT_EQ(forgotten.peer->stun_responses, 1);
}

TEST_F(DataChannelsTest, HandshakesAndStunRequestsAreLimitedForEachSession) {
  for (int i = 0; i < 10; ++i) add(std::to_string(i));
  exchange();
  EXPECT_EQ(counters.handshakes_started.get(), 2U);
  EXPECT_EQ(drops(Drop::data_channel_rate), 8U);
  now += 1s;
  Browser& browser = open("later");
  now += 1s;
  for (int i = 0; i < 150; ++i) browser.peer->check();
  exchange();
  EXPECT_EQ(browser.peer->stun_responses, 1 + webrtc::DataChannels::stun_requests_per_second);
}

TEST_F(DataChannelsTest, ANewAddressWorksOnlyAfterItsStunRequestAndThenGetsTheSacks) {
  Browser& browser = open("a");
  browser.address.port = 500;
  EXPECT_FALSE(works(browser));
  browser.peer->check();
  browser.peer->send(packet());
  // The owner has not admitted the address yet when the other worker reads this first record.
  exchange();
  browser.peer->send(packet());
  exchange(10);
  EXPECT_EQ(browser.peer->sacks, 1);
  EXPECT_TRUE(works(browser));
}

TEST_F(DataChannelsTest, ManyAddressesPushOutTheOldestButNeverTheOneInUse) {
  Browser& browser = open("a");
  for (std::uint16_t port = 100; port < 140; ++port) {
    up.push_back({binding_request(match::ufrag_of(session) + ":a", "password"), {.port = port}});
    serve();
  }
  std::size_t admitted = 0;
  for (std::uint16_t port = 100; port < 140; ++port) admitted += router.owner_of({.port = port}) == session;
  EXPECT_EQ(admitted, webrtc::Association::max_addresses - 1);
  EXPECT_EQ(router.owner_of({.port = 139}), session);
  EXPECT_TRUE(works(browser));
}

TEST_F(DataChannelsTest, AnotherSessionCannotTakeAnAddress) {
  Browser& browser = open("a");
  const net::ConnectionId other = match::make_connection_id(1, 0xDEF);
  owner.allow(other, "other");
  up.push_back({binding_request(match::ufrag_of(other) + ":b", "other"), browser.address});
  serve();
  EXPECT_EQ(drops(Drop::stun), 1U);
  owner.remove(other);
  EXPECT_TRUE(works(browser));
}

TEST_F(DataChannelsTest, ASilentAddressLosesItsConsentUntilItsNextStunRequest) {
  Browser& browser = open("a");
  now += webrtc::Association::consent_timeout;
  serve();
  owner.send(browser.address, packet());
  EXPECT_TRUE(down.empty());
  browser.peer->check();
  exchange();
  EXPECT_TRUE(works(browser));
}

TEST_F(DataChannelsTest, AnAbortedConnectionIsForgottenAndTheSessionMayOpenAnother) {
  Browser& browser = open("a");
  browser.peer->send_record(sctp_packet(browser.peer->server_tag(), webrtc::ChunkType::abort));
  exchange(4);
  browser.peer->check();
  exchange();
  EXPECT_EQ(browser.peer->stun_responses, 1);
  EXPECT_EQ(router.owner_of(browser.address), net::ConnectionId::none);
  EXPECT_TRUE(works(open("b")));
}

TEST_F(DataChannelsTest, TheEndOfTheSessionClosesTheChannelAndItsPasswordStopsWorking) {
  Browser& browser = open("a");
  owner.remove(session);
  deliver();
  EXPECT_TRUE(browser.peer->aborted && browser.peer->closed);
  EXPECT_TRUE(owner.empty());
  add("b");
  serve();
  EXPECT_TRUE(down.empty());
}

TEST_F(DataChannelsTest, TheQueueForAWorkerIsBounded) {
  add("a");
  up.resize(webrtc::Router::max_queued_datagrams + 3, up.at(0));
  serve();
  EXPECT_EQ(drops(Drop::queue_full), 3U);
}

}  // namespace
}  // namespace tilewire::test
