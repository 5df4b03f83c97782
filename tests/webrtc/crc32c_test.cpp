#include "host/webrtc/crc32c.hpp"

#include <gtest/gtest.h>

namespace tilewire::host::webrtc {
namespace {

TEST(Crc32c, BothVersionsGiveTheStandardCheckValueInOnePieceOrTwo) {
  for (const auto crc : {crc32c, portable_crc32c}) {
    EXPECT_EQ(crc("123456789", 0), 0xE3069283);
    EXPECT_EQ(crc("456789", crc("123", 0)), 0xE3069283);
  }
}

TEST(Crc32c, BothVersionsAgreeAtEveryLength) {
  std::string bytes;
  for (int i = 0; i < 300; ++i, bytes += static_cast<char>(i * 37))
    EXPECT_EQ(crc32c(bytes), portable_crc32c(bytes));
}

}  // namespace
}  // namespace tilewire::host::webrtc
