#include "host/webrtc/router.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace tilewire::test {
namespace {

TEST(AddressHash, AddressesThatShareABucketOfOneTableAreSpreadInAnother) {
  constexpr std::size_t buckets = 101;
  const host::webrtc::AddressHash known;
  const host::webrtc::AddressHash other;
  std::mt19937 random(1);
  std::set<std::size_t> used;
  for (int found = 0; found < 200;) {
    match::Endpoint address;
    for (std::uint8_t& byte : address.remote) byte = static_cast<std::uint8_t>(random());
    if (known(address) % buckets != 0) continue;
    used.insert(other(address) % buckets);
    ++found;
  }
  // About 87 are used. Fewer than 30 has a chance of under 1 in 10^80.
  EXPECT_GE(used.size(), 30U);
}

}  // namespace
}  // namespace tilewire::test
