#include "text.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

namespace tilewire::test {
namespace {

/// Builds the text from JSON escapes, so that this file has no control character of its own.
std::string unescaped(const std::string& escapes) { return nlohmann::json::parse('"' + escapes + '"'); }

TEST(Text, ControlsAreFoundAndEscaped) {
  for (const std::string code : {"0000", "000a", "001b", "007f", "0085", "009b", "061c", "200f", "2028",
                                 "2029", "202a", "202e", "2066", "2069", "fff9"}) {
    const std::string escaped = "a\\u" + code + "b";
    EXPECT_TRUE(text::has_control(unescaped(escaped))) << code;
    EXPECT_EQ(text::printable(unescaped(escaped)), escaped);
  }
}

TEST(Text, InvisibleCharactersAreNoControlsButAreEscaped) {
  for (const std::string escaped :
       {R"(\u00a0)", R"(\u00ad)", R"(\u115f)", R"(\u200b \u200d)", R"(\u2060)", R"(\u2800)", R"(\u3000)",
        R"(\u3164)", R"(\ufe0f)", R"(\ufeff)", R"(\udb40\udc41)", "  "}) {
    EXPECT_FALSE(text::has_control(unescaped(escaped))) << escaped;
    EXPECT_FALSE(text::has_visible(unescaped(escaped))) << escaped;
    EXPECT_TRUE(text::has_visible(unescaped(escaped + "."))) << escaped;
    EXPECT_EQ(text::printable_json(unescaped(escaped)), escaped);
  }
  EXPECT_EQ(text::printable("\U000E0041"), R"(\U000e0041)");
}

TEST(Text, OtherScriptsAndEmojiStayAsTheyAre) {
  for (const char* name : {"Åda Lovelace", "太郎", "\u05D3\u05DF", "e\u0301", "\U0001F600"}) {
    EXPECT_FALSE(text::has_control(name));
    EXPECT_TRUE(text::has_visible(name));
    EXPECT_EQ(text::printable(name), name);
  }
}

TEST(Text, InvalidBytesAreReplaced) {
  EXPECT_EQ(text::printable("\x9Bx"), "\uFFFDx");
  for (const char* incomplete : {"x\xC3", "x\xE2\x82", "x\xF0\x9F\x98"})
    EXPECT_EQ(text::printable(incomplete), "x\uFFFD");
}

}  // namespace
}  // namespace tilewire::test
