#include "net/codec/utf8.hpp"

#include <gtest/gtest.h>

namespace tilewire::test {
namespace {

TEST(Utf8, TheFirstAndLastCharactersOfEachLengthAreAccepted) {
  for (const char* text : {"", "\x7F", "\xC2\x80", "\xDF\xBF", "\xE0\xA0\x80", "\xED\x9F\xBF", "\xEE\x80\x80",
                           "\xEF\xBF\xBF", "\xF0\x90\x80\x80", "\xF4\x8F\xBF\xBF"}) {
    EXPECT_TRUE(net::is_utf8(text)) << testing::PrintToString(text);
  }
  EXPECT_TRUE(net::is_utf8({"a\0b", 3}));
}

TEST(Utf8, OverlongFormsSurrogatesAndIncompleteCharactersAreRefused) {
  for (const char* text :
       {"\x80", "\xC0\x80", "\xC1\xBF", "\xE0\x9F\xBF", "\xF0\x8F\xBF\xBF", "\xED\xA0\x80", "\xED\xBF\xBF",
        "\xF4\x90\x80\x80", "\xF5\x80\x80\x80", "\xFF", "a\xE2\x82", "\xC2 "}) {
    EXPECT_FALSE(net::is_utf8(text)) << testing::PrintToString(text);
  }
}

}  // namespace
}  // namespace tilewire::test
