#include "host/telemetry/json.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bit>
#include <nlohmann/json.hpp>

namespace tilewire::host {
namespace {

TEST(Json, NumbersHaveTheirShortestForm) {
  EXPECT_EQ(json_text({2.0, -0.0, 0.1, 1e-5, 1e16, NAN, -7}), "[2,0,0.1,1e-05,1e+16,null,-7]");
  EXPECT_EQ(json_text(vector_json({0.1F, -INFINITY})), "[0.1,null]");
}

TEST(Json, AFloatPrintsWithItsOwnDigits) {
  // This samples the positive floats below 10 million. Versions of fmt differ in how they print larger ones.
  for (std::uint32_t bits = 1; bits < std::bit_cast<std::uint32_t>(1e7F); bits += 10007) {
    const auto value = std::bit_cast<float>(bits);
    ASSERT_EQ(json_text(float_json(value)), fmt::format("{}", value));
  }
}

TEST(Json, KeysKeepTheirOrderAndInvalidTextIsReplaced) {
  EXPECT_EQ(json_text({{"z\xFF", "a\n\xC3"}, {"a", Json::object()}, {"m", Json::array()}}),
            "{\"z\uFFFD\":\"a\\n\uFFFD\",\"a\":{},\"m\":[]}");
}

}  // namespace
}  // namespace tilewire::host
