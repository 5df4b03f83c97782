// What ./dev fuzz has found is kept under findings/, in a folder for each target.
#include "content/io/files.hpp"
#include "fuzz/target.hpp"

namespace tilewire::test::fuzz {
namespace {

// A seed that is refused would leave the fuzzer little to start from.
TEST(Fuzz, EverySeedIsAccepted) {
  for (const Target& target : targets()) {
    for (const std::string& seed : target.seeds())
      EXPECT_EQ(error_of([&] { target.run(seed); }), "") << target.name;
  }
}

TEST(Fuzz, EveryPastFindingIsAcceptedOrRefusedInWords) {
  int findings = 0;
  for (const Target& target : targets()) {
    std::error_code none;
    for (const auto& file :
         std::filesystem::directory_iterator(source_file("tests/fuzz/findings/" + target.name), none)) {
      EXPECT_NO_THROW(error_of([&] { target.run(content::read_file(file)); })) << file.path();
      ++findings;
    }
  }
  EXPECT_GT(findings, 0);
}

}  // namespace
}  // namespace tilewire::test::fuzz
