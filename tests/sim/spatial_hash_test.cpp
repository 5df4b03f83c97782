#include "sim/math/spatial_hash.hpp"

#include <gtest/gtest.h>

#include <set>

#include "sim/math/random.hpp"

namespace tilewire::test {
namespace {

TEST(SpatialHash, FindsExactlyTheBoxesThatOverlapAnArea) {
  sim::Random random(1);
  const auto random_box = [&](double largest) {
    const auto between = [&](double least, double most) {
      return static_cast<float>(random.between(least, most));
    };
    return Rect{between(-20, 20), between(-20, 20), between(0, largest), between(0, largest)};
  };
  sim::SpatialHash grid;
  std::size_t hits = 0;
  for (const std::uint32_t count : {0U, 1U, 500U, 30U}) {
    grid.clear();
    for (std::uint32_t i = 0; i < count; ++i) grid.add(random_box(3));
    grid.build();
    for (int query = 0; query < 200; ++query) {
      const Rect area = random_box(query % 10 == 0 ? 1e9 : 5);
      std::set<std::uint32_t> expected;
      for (std::uint32_t i = 0; i < count; ++i) {
        if (sim::overlap(grid.box(i), area)) expected.insert(i);
      }
      std::set<std::uint32_t> found;
      grid.visit(area, [&](std::uint32_t index) { found.insert(index); });
      ASSERT_EQ(found, expected);
      hits += found.size();
    }
  }
  EXPECT_GT(hits, 2000U);
}

}  // namespace
}  // namespace tilewire::test
