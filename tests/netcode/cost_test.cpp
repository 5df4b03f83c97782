// What a match costs, in the terms that do not depend on the machine.
#include "support/rig.hpp"

namespace tilewire::test {
namespace {

TEST(Cost, ASteadyTickAllocatesNothing) {
  Rows rows(16, std::string(16, '.'));
  rows[5] = rows[10] = "...###....###...";
  Rig rig(game_of(R"(player = "runner"
    tiles.wall = {}
    kinds.runner = { box = [0.9, 0.9], move = { type = "top-down", speed = 6 } })",
                  rows));
  for (std::uint64_t seed = 0; seed < 16; ++seed) rig.add(link(50ms), {.draws = false}).wander(seed);
  rig.run(60s);
  EXPECT_GT(std::exchange(rig.server_allocations, 0), 0U);
  rig.run(20s);
  EXPECT_EQ(rig.server_allocations, 0U);
}

}  // namespace
}  // namespace tilewire::test
