#include "store/write_queue.hpp"

#include <gtest/gtest.h>

namespace tilewire::test {
namespace {

TEST(WriteQueue, ANewerDocumentOrABetterScoreTakesThePlaceOfTheOneThatWaits) {
  store::WriteQueue queue;
  for (const std::int64_t revision : {1, 3, 2}) queue.push(store::Document{"ada", 1, revision});
  for (const double time : {5.0, 3.0, 4.0}) queue.push(store::Score{{"times", true}, "ada", {"ada", time}});
  const std::vector<store::Write> writes = queue.oldest(9);
  ASSERT_EQ(writes.size(), 2U);
  EXPECT_EQ(std::get<store::Document>(writes[0]).revision, 3);
  EXPECT_EQ(std::get<store::Score>(writes[1]).entry.score, 3);

  // What is being written must stay as it is, or the newer one would be removed with it.
  queue.push(store::Document{"ada", 1, 4});
  queue.remove(0, 2);
  EXPECT_EQ(std::get<store::Document>(queue.oldest(9).at(0)).revision, 4);
  queue.remove(0, 1);
  EXPECT_EQ(queue.bytes(), 0U);
}

TEST(WriteQueue, ItIsBoundedInNumberAndInBytes) {
  store::WriteQueue queue;
  EXPECT_TRUE(queue.push(store::Document{"ada", 1, 1}));
  EXPECT_FALSE(queue.push(store::Result{.json = std::string(store::WriteQueue::max_bytes, ' ')}));
  while (queue.push(store::Result{})) continue;
  EXPECT_EQ(queue.size(), store::WriteQueue::max_writes);
  EXPECT_TRUE(queue.push(store::Document{"ada", 1, 2}));
}

}  // namespace
}  // namespace tilewire::test
