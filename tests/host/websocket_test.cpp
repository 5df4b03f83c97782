#include "host/gateway/websocket.hpp"

#include "support/web_client.hpp"

namespace tilewire::test {
namespace {

using namespace std::string_literals;
using FramingState = host::Framing::State;

/// Feeds one byte at a time.
Words frames_from(host::Framing& framing, const std::string& bytes) {
  Words frames;
  for (const char byte : bytes) {
    framing.feed({&byte, 1});
    while (const auto frame = framing.next()) frames.emplace_back(*frame);
  }
  return frames;
}

FramingState state_after(const std::string& bytes) {
  host::WebSocketFraming framing;
  frames_from(framing, bytes);
  return framing.state();
}

TEST(WebSocketUpgrade, TheOfferOfAnotherVersionIsAConnectionOption) {
  const host::web::Response refusal =
      host::answer_websocket_upgrade({.headers = {{"Connection", "Upgrade"}}});
  EXPECT_EQ(refusal.status, 426);
  EXPECT_EQ(host::http::header_value(refusal.headers, "Connection"), "Upgrade");
}

TEST(WebSocketFraming, FragmentsAreJoinedAndAPingBetweenThemIsAnswered) {
  host::WebSocketFraming framing;
  const std::string largest(8192, 'x');
  EXPECT_EQ(frames_from(framing, fragment(binary_opcode, "ab") + fragment(last_fragment | ping_opcode, "hi") +
                                     fragment(continuation_opcode, "") + fragment(last_fragment, "c") +
                                     binary_message("") + binary_message(largest)),
            (Words{"", "abc", "", largest}));
  EXPECT_EQ(framing.take_replies(), "\x8A\x02hi");
  EXPECT_EQ(framing.state(), FramingState::open);
}

TEST(WebSocketFraming, AMessageOverTheLimitIsRefusedFromItsHeaderAlone) {
  EXPECT_EQ(state_after("\x82\xFE\x20\x01"), FramingState::frame_too_large);
  EXPECT_EQ(state_after("\x82\xFF" + std::string(8, '\xFF')), FramingState::frame_too_large);
  EXPECT_EQ(state_after(fragment(binary_opcode, std::string(8192, 'x')) + "\x80\x81"),
            FramingState::frame_too_large);
}

TEST(WebSocketFraming, WhatTheStandardForbidsIsMalformed) {
  std::string endless = fragment(binary_opcode, "");
  for (std::size_t i = 0; i < host::WebSocketFraming::max_fragments; ++i)
    endless += fragment(continuation_opcode, "");
  const std::map<std::string, std::string> cases{
      {"no mask", "\x82\x01x"},
      {"a reserved bit", fragment(0xC2, "x")},
      {"an unknown opcode", fragment(last_fragment | 3, "")},
      {"an unknown control opcode", fragment(last_fragment | 11, "")},
      {"a continuation of nothing", fragment(last_fragment, "x")},
      {"a message inside a message", fragment(binary_opcode, "x") + binary_message("y")},
      {"a split ping", fragment(ping_opcode, "")},
      {"a long ping", "\x89\xFE\x01\x01"},
      {"a size in too many bytes", "\x82\xFE\x00\x01maskx"s},
      {"half a close code", fragment(last_fragment | close_opcode, "x")},
      {"a reserved close code", fragment(last_fragment | close_opcode, "\x03\xED")},
      {"a reason that is not UTF-8", fragment(last_fragment | close_opcode, "\x03\xE8\xFF")},
      {"endless fragments", endless}};
  for (const auto& [name, bytes] : cases) EXPECT_EQ(state_after(bytes), FramingState::malformed) << name;
}

TEST(WebSocketFraming, NothingIsReadAfterACloseAndItsCodeIsEchoed) {
  host::WebSocketFraming framing;
  EXPECT_EQ(
      frames_from(framing, fragment(last_fragment | close_opcode, "\x03\xE9gone") + binary_message("x")),
      Words{});
  EXPECT_EQ(framing.state(), FramingState::closed_by_client);
  EXPECT_EQ(framing.take_replies() + framing.closing_bytes(), "\x88\x02\x03\xE9");
}

TEST(WebSocketFraming, AHeaderHasTheShortestFormOfItsSize) {
  const std::map<std::size_t, std::string> headers{{125, "\x82\x7D"},
                                                   {126, "\x82\x7E\x00\x7E"s},
                                                   {65535, "\x82\x7E\xFF\xFF"},
                                                   {65536, "\x82\x7F\0\0\0\0\0\x01\0\0"s}};
  for (const auto& [size, expected] : headers) {
    std::string header;
    host::WebSocketFraming().append_header(header, size);
    EXPECT_EQ(header, expected) << size;
  }
}

}  // namespace
}  // namespace tilewire::test
