#include "secret.hpp"

#include "support/basics.hpp"

namespace tilewire::test {
namespace {

TEST(Secret, ItIsItsFileWithoutAFinalNewline) {
  const Scratch scratch;
  EXPECT_EQ(token::read_secret(scratch.write("a", "s \n")), "s ");
  EXPECT_EQ(token::read_secret(scratch.write("b", "s\r\n")), "s");
  EXPECT_TRUE(
      contains(error_of([&] { token::read_secret(scratch.write("c", "\n")); }), "a secret has from 1"));
}

TEST(Secret, EachMistakeInItsFileIsKeptAndNamed) {
  const Scratch scratch;
  const std::string key(32, 'k');
  std::string little_endian;
  std::string big_endian;
  for (const char letter : key + "\r\n") {
    little_endian += {letter, '\0'};
    big_endian += {'\0', letter};
  }
  const std::vector<std::pair<std::string, std::string>> cases{{"\xEF\xBB\xBF" + key, "byte order mark"},
                                                               {key + "\n", "blank last line"},
                                                               {key + "\r\n", "blank last line"},
                                                               {"\n" + key, "blank first line"},
                                                               {key + " ", "trailing space"},
                                                               {key + "\t", "trailing space"},
                                                               {" " + key, "leading space"},
                                                               {key + "\r", "carriage return"},
                                                               {key + "\n" + key, "line break"},
                                                               {key + "\u00A0", "invisible character"},
                                                               {"\xFF\xFE" + little_endian, "UTF-16"},
                                                               {"\xFE\xFF" + big_endian, "UTF-16"},
                                                               {little_endian, "UTF-16"},
                                                               {big_endian, "UTF-16"},
                                                               {key.substr(1), "shorter than 32 bytes"}};
  for (const auto& [content, cause] : cases) {
    const std::string secret = token::read_secret(scratch.write("secret", content + "\r\n"));
    EXPECT_EQ(secret, content);
    const std::vector<std::string> warnings = token::secret_warnings(secret);
    ASSERT_EQ(warnings.size(), 1U) << cause;
    EXPECT_TRUE(contains(warnings.front(), cause));
    EXPECT_FALSE(contains(warnings.front(), "kkk"));
  }
  EXPECT_EQ(token::secret_warnings("\xEF\xBB\xBFshort \n").size(), 4U);
}

TEST(Secret, ALongLineOrRandomBytesGetNoWarning) {
  const std::string key(32, 'k');
  for (const std::string& secret : {key, key + " and pässwörd", "\x01\xFF\n" + key + "\x80 "})
    EXPECT_TRUE(token::secret_warnings(secret).empty());
}

}  // namespace
}  // namespace tilewire::test
