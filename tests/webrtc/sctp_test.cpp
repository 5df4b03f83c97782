#include "host/webrtc/sctp.hpp"

#include <gtest/gtest.h>

#include "support/webrtc_client.hpp"

namespace tilewire::test {
namespace {

using namespace std::chrono_literals;
using webrtc::ChunkType;
using webrtc::read_u32;
using webrtc::two_fields;
using Strings = std::vector<std::string>;

/// Both directions start just before their TSNs wrap around.
class SctpTest : public testing::Test {
 protected:
  static constexpr std::uint32_t server_tag = 11;
  static constexpr std::uint32_t client_tag = 22;
  static constexpr std::uint32_t server_tsn = UINT32_MAX - 1;
  static constexpr std::uint32_t client_tsn = UINT32_MAX;

  struct Sent {
    ChunkType type{};
    std::uint8_t flags = 0;
    std::string value{};
  };

  bool give(ChunkType type, std::initializer_list<std::uint32_t> fields = {}, std::string_view bytes = {},
            std::uint8_t flags = 0) {
    return sctp.receive(sctp_packet(server_tag, type, flags, fields, bytes), now);
  }

  bool give_data(std::uint32_t offset, std::string_view payload, std::uint8_t flags = webrtc::whole_message) {
    return give(ChunkType::data, {client_tsn + offset, 0, webrtc::binary_ppid}, payload,
                flags | webrtc::unordered);
  }

  /// Returns the chunks that have been sent since the last call.
  std::vector<Sent> take() {
    std::vector<Sent> chunks;
    for (const std::string& bytes : std::exchange(packets, {})) {
      webrtc::SctpPacket packet = webrtc::read_sctp_packet(bytes).value();
      EXPECT_EQ(packet.verification_tag, client_tag);
      EXPECT_LE(bytes.size() + webrtc::dtls_overhead_bytes, 1200U);
      while (const auto chunk = webrtc::take_chunk(packet.chunks))
        chunks.push_back({chunk->type, chunk->flags, std::string(chunk->value)});
    }
    return chunks;
  }

  Sent take_one(ChunkType type) {
    const std::vector<Sent> chunks = take();
    EXPECT_EQ(chunks.size(), 1U);
    EXPECT_EQ(chunks.at(0).type, type);
    return chunks.at(0);
  }

  std::string cookie_for_init() {
    EXPECT_TRUE(sctp.receive(init_packet(client_tag, client_tsn), now));
    const std::string value = take_one(ChunkType::init_ack).value;
    std::string_view parameters = std::string_view(value).substr(16);
    return std::string(webrtc::take_parameter(parameters).value().value);
  }

  void open() {
    EXPECT_TRUE(give(ChunkType::cookie_echo, {}, cookie_for_init()));
    take_one(ChunkType::cookie_ack);
    EXPECT_TRUE(sctp.is_open());
  }

  net::Time now = 1h;
  Strings packets;
  Strings messages;
  webrtc::Sctp sctp{{server_tag, server_tsn, [this](std::string_view bytes) { packets.emplace_back(bytes); },
                     [this](std::string_view bytes) { messages.emplace_back(bytes); }}};
};

TEST_F(SctpTest, NothingPassesBeforeTheRightCookie) {
  cookie_for_init();
  EXPECT_FALSE(give(ChunkType::cookie_echo, {1234}));
  EXPECT_FALSE(give_data(0, "early"));
  EXPECT_FALSE(sctp.send("early"));
  EXPECT_TRUE(packets.empty() && messages.empty());
}

TEST_F(SctpTest, ARepeatedInitOrCookieIsAnsweredAgainAndChangesNothing) {
  open();
  give_data(5, "a");
  open();
  EXPECT_FALSE(sctp.receive(init_packet(client_tag + 1, 0), now));
  sctp.poll(now + 1s);
  EXPECT_EQ(read_u32(take_one(ChunkType::sack).value, 0), client_tsn + 5);
}

TEST_F(SctpTest, AWrongTagChecksumOrLengthIsDropped) {
  open();
  EXPECT_FALSE(sctp.receive(sctp_packet(server_tag + 1, ChunkType::abort), now));
  const std::string good = sctp_packet(server_tag, ChunkType::heartbeat, 0, {1, 2});
  for (std::size_t i = 0; i < good.size(); ++i) {
    std::string changed = good;
    changed[i] ^= 1;
    EXPECT_FALSE(sctp.receive(changed, now) || sctp.receive(good.substr(0, i), now)) << i;
  }
  for (const ChunkType type : {ChunkType::data, ChunkType::sack, ChunkType::forward_tsn, ChunkType::reconfig})
    EXPECT_FALSE(give(type, {}, "ab"));
  EXPECT_FALSE(give(ChunkType::sack, {server_tsn - 1, 0, two_fields(1, 0)}));
  EXPECT_TRUE(sctp.is_open() && packets.empty());
}

TEST_F(SctpTest, ASackCoversLostChunksAndSharesAPacketWithTheNextMessage) {
  open();
  give_data(0, "first");
  give_data(3, "fourth");
  give_data(1, "late");
  EXPECT_EQ(messages, (Strings{"first", "fourth", "late"}));
  sctp.poll(now + 50ms);
  sctp.send("reply");
  ASSERT_EQ(packets.size(), 1U);
  const std::vector<Sent> chunks = take();
  EXPECT_EQ(chunks.at(0).type, ChunkType::sack);
  EXPECT_EQ(read_u32(chunks.at(0).value, 0), client_tsn + 3);
  EXPECT_EQ(chunks.at(1).flags, webrtc::unordered | webrtc::whole_message);
  EXPECT_EQ(chunks.at(1).value.substr(webrtc::data_fields_bytes), "reply");
  sctp.poll(now + 1s);
  EXPECT_TRUE(packets.empty());
}

TEST_F(SctpTest, ASackGoesAloneAfterADelayOrForManyBytes) {
  open();
  EXPECT_TRUE(give(ChunkType::forward_tsn, {client_tsn + 9}));
  sctp.poll(now + webrtc::Sctp::sack_delay);
  EXPECT_EQ(read_u32(take_one(ChunkType::sack).value, 0), client_tsn + 9);
  for (const std::uint32_t offset : {10U, 11U, 12U}) give_data(offset, std::string(1000, 'x'));
  EXPECT_EQ(read_u32(take_one(ChunkType::sack).value, 0), client_tsn + 12);
}

TEST_F(SctpTest, OnlyBinaryMessagesOfStreamZeroAreDelivered) {
  open();
  EXPECT_FALSE(give(ChunkType::data, {client_tsn, two_fields(1, 0), 53}, "other", webrtc::whole_message));
  EXPECT_FALSE(give(ChunkType::data, {client_tsn + 1, 0, 51}, "text", webrtc::whole_message));
  EXPECT_TRUE(messages.empty());
}

TEST_F(SctpTest, AGapIsSkippedWithForwardTsnUntilThatIsAcknowledged) {
  open();
  for (int i = 0; i < 5; ++i) sctp.send("x");
  take();
  // The first, the third and the fourth have arrived.
  EXPECT_TRUE(give(ChunkType::sack, {server_tsn, 1000, two_fields(1, 0), two_fields(2, 3)}));
  for (int i = 0; i < 2; ++i) {
    sctp.send("x");
    const Sent first = take().at(0);
    EXPECT_EQ(first.type, ChunkType::forward_tsn);
    EXPECT_EQ(read_u32(first.value, 0), server_tsn + 3);
  }
  EXPECT_FALSE(give(ChunkType::sack, {server_tsn + 100, 1000, 0}));
  EXPECT_TRUE(give(ChunkType::sack, {server_tsn + 4, 1000, 0}));
  sctp.send("x");
  take_one(ChunkType::data);
}

TEST_F(SctpTest, ALongOutageIsSkippedWithoutAnySack) {
  open();
  for (int i = 0; i < 5000; ++i) sctp.send("x");
  packets.clear();
  sctp.send("x");
  const Sent first = take().at(0);
  EXPECT_EQ(first.type, ChunkType::forward_tsn);
  EXPECT_EQ(read_u32(first.value, 0), server_tsn + 4999 - webrtc::Sctp::max_chunks_in_flight);
}

TEST_F(SctpTest, ASnapshotFitsOnePacketAndTheLargestPacketTakesTwo) {
  open();
  for (int i = 0; i < 2; ++i) sctp.send("x");
  give(ChunkType::sack, {server_tsn - 1, 1000, two_fields(1, 0), two_fields(2, 2)});
  give_data(0, "input");
  packets.clear();
  sctp.send(std::string(1100, 's'));
  EXPECT_EQ(packets.size(), 1U);
  EXPECT_EQ(take().size(), 3U);

  const std::string largest = std::string(1199, 'm') + "!";
  sctp.send(largest);
  std::vector<Sent> chunks = take();
  std::erase_if(chunks, [](const Sent& chunk) { return chunk.type != ChunkType::data; });
  ASSERT_EQ(chunks.size(), 2U);
  EXPECT_EQ(chunks[0].flags, webrtc::unordered | webrtc::first_fragment);
  EXPECT_EQ(chunks[1].flags, webrtc::unordered | webrtc::last_fragment);
  EXPECT_EQ(chunks[0].value.substr(12) + chunks[1].value.substr(12), largest);
}

TEST_F(SctpTest, FragmentsAreJoinedInAnyOrderAndALostOneCostsOnlyItsMessage) {
  open();
  give_data(2, "c", webrtc::last_fragment);
  give_data(3, "lost its end", webrtc::first_fragment);
  give_data(0, "a", webrtc::first_fragment);
  give_data(6, "e", webrtc::last_fragment);
  EXPECT_FALSE(give_data(6, "e", webrtc::last_fragment));
  give_data(1, "b", 0);
  give_data(5, "d", webrtc::first_fragment);
  EXPECT_EQ(messages, (Strings{"abc", "de"}));
}

TEST_F(SctpTest, ReassemblyIsBoundedInBytesAndInFragments) {
  open();
  give_data(0, std::string(601, 'x'), webrtc::first_fragment);
  EXPECT_FALSE(give_data(1, std::string(600, 'x'), webrtc::last_fragment));
  for (std::uint32_t i = 0; i <= webrtc::Reassembler::max_fragments; ++i)
    EXPECT_EQ(give_data(10 + 2 * i, "x", webrtc::first_fragment), i < webrtc::Reassembler::max_fragments);
  give_data(11, "its start is gone", webrtc::last_fragment);
  EXPECT_TRUE(messages.empty());
}

TEST_F(SctpTest, HeartbeatsAreEchoedUpToARate) {
  open();
  now += 1s;
  EXPECT_TRUE(give(ChunkType::heartbeat, {}, "any information"));
  EXPECT_EQ(take_one(ChunkType::heartbeat_ack).value, "any information");
  for (int i = 0; i < 100; ++i) give(ChunkType::heartbeat, {1});
  EXPECT_EQ(static_cast<double>(packets.size() + 1), webrtc::Sctp::answers_per_second);
}

TEST_F(SctpTest, AnUnknownChunkIsSkippedOrReportedAsItsTypeSays) {
  open();
  for (const unsigned type : {0x3FU, 0x7FU, 0xBFU, 0xFFU}) {
    webrtc::SctpWriter packet(server_tag);
    packet.add(static_cast<ChunkType>(type), 0, {}, "?");
    packet.add(ChunkType::data, webrtc::whole_message, {client_tsn, 0, webrtc::binary_ppid}, "after");
    EXPECT_FALSE(sctp.receive(packet.finish(), now));
    EXPECT_EQ(std::exchange(messages, {}).size(), type >> 7);
    EXPECT_EQ(take().size(), type >> 6 & 1);
  }
}

TEST_F(SctpTest, AResetOfTheStreamIsReturnedAndClosesTheChannel) {
  open();
  EXPECT_TRUE(give(ChunkType::reconfig, {two_fields(17, 12), 500, two_fields(16, 0)}));
  EXPECT_EQ(read_u32(take_one(ChunkType::reconfig).value, 8), 2U) << "more streams are denied";
  EXPECT_TRUE(sctp.is_open());

  EXPECT_TRUE(give(ChunkType::reconfig, {two_fields(13, 16), 501, 0, client_tsn}));
  const std::vector<Sent> chunks = take();
  EXPECT_EQ(read_u32(chunks.at(0).value, 4), 501U);
  EXPECT_EQ(read_u32(chunks.at(0).value, 8), 1U);
  EXPECT_EQ(read_u32(chunks.at(1).value, 0), two_fields(13, 18));
  EXPECT_FALSE(sctp.send("x"));
}

TEST_F(SctpTest, AShutdownIsAcknowledgedAndEndsWhenItIsComplete) {
  open();
  EXPECT_FALSE(give(ChunkType::shutdown_complete));
  EXPECT_TRUE(give(ChunkType::shutdown, {server_tsn - 1}));
  take_one(ChunkType::shutdown_ack);
  EXPECT_FALSE(sctp.send("x") || sctp.has_ended());
  EXPECT_TRUE(give(ChunkType::shutdown_complete));
  EXPECT_TRUE(sctp.has_ended());
}

TEST_F(SctpTest, AnAbortWithAReflectedTagEndsItWithoutAnAnswer) {
  open();
  EXPECT_FALSE(sctp.receive(sctp_packet(server_tag, ChunkType::abort, 1), now));
  EXPECT_TRUE(sctp.receive(sctp_packet(client_tag, ChunkType::abort, 1), now));
  EXPECT_FALSE(give_data(0, "x"));
  EXPECT_TRUE(sctp.has_ended() && packets.empty());
}

}  // namespace
}  // namespace tilewire::test
