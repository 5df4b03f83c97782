// Runs the Lua tests of the shipped game `dungeon`, which are in maps/dungeon/rules_test.lua.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "support/process.hpp"

namespace tilewire::test {
namespace {

TEST(Dungeon, ChecksWithoutAWarning) {
  EXPECT_EQ(run({"tilewire-server", "check", "dungeon", "--json"}).json()["warnings"],
            nlohmann::json::array());
}

TEST(Dungeon, PassesItsOwnTests) {
  const Outcome tested = run({"tilewire-server", "test", "dungeon"});
  EXPECT_EQ(tested.status, 0) << tested.out << tested.err;
}

TEST(Dungeon, BotsFinishBothMapsWithOtherSeeds) {
  for (const std::string seed : {"1", "2"}) {
    const Outcome tested =
        run({"tilewire-server", "test", "dungeon", "--filter", "person_stands_still", "--seed", seed});
    EXPECT_EQ(tested.status, 0) << "seed " << seed << "\n" << tested.out << tested.err;
  }
}

}  // namespace
}  // namespace tilewire::test
