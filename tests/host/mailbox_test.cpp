#include "host/io/mailbox.hpp"

#include <gtest/gtest.h>

#include <array>
#include <thread>

namespace tilewire::host {
namespace {

TEST(Mailbox, EachWritersMessagesComeOnceAndInOrder) {
  constexpr int each = 20000;
  Mailbox<std::pair<std::size_t, int>> mailbox;
  std::array<int, 3> next{};
  std::vector<std::jthread> writers;
  for (std::size_t writer = 0; writer < next.size(); ++writer) {
    writers.emplace_back([&, writer] {
      for (int i = 0; i < each; ++i) mailbox.push({writer, i}, false);
    });
  }
  while (next != std::array{each, each, each}) {
    mailbox.wait();
    for (const auto& [writer, number] : mailbox.take()) ASSERT_EQ(number, next[writer]++);
  }
}

TEST(Mailbox, WhenFullItDropsOnlyWhatMayBeLost) {
  using Outcome = Mailbox<int>::Outcome;
  Mailbox<int> mailbox;
  EXPECT_EQ(mailbox.push(0, true), Outcome::first);
  for (std::size_t i = 1; i < Mailbox<int>::capacity; ++i) ASSERT_EQ(mailbox.push(1, true), Outcome::queued);
  EXPECT_EQ(mailbox.push(2, true), Outcome::dropped);
  EXPECT_EQ(mailbox.push(3, false), Outcome::queued);
  EXPECT_EQ(mailbox.take().back(), 3);
  EXPECT_EQ(mailbox.push(4, true), Outcome::first);
}

}  // namespace
}  // namespace tilewire::host
