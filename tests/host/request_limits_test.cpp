#include "host/gateway/request_limits.hpp"

#include <gtest/gtest.h>

namespace tilewire::test {
namespace {

TEST(RequestLimits, EachAddressHasItsOwnAllowanceWhichAPollDoesNotRefill) {
  using std::chrono::milliseconds;
  host::RequestLimits limits;
  const auto allowed = [&](const std::string& address, net::Time now) {
    limits.poll(now);
    int count = 0;
    for (int i = 0; i < 5000; ++i) count += limits.take(address, now) ? 1 : 0;
    return count;
  };
  EXPECT_EQ(allowed("a", {}), 2000);
  EXPECT_EQ(allowed("b", {}), 2000);
  EXPECT_EQ(allowed("", {}), 5000);
  EXPECT_EQ(allowed("a", milliseconds(500)), 1000);
  EXPECT_EQ(allowed("a", milliseconds(5000)), 2000);
}

}  // namespace
}  // namespace tilewire::test
