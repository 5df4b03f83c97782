#include "match/session/send_rate.hpp"

#include <gtest/gtest.h>

#include "sim/math/random.hpp"

namespace tilewire::test {
namespace {

using namespace std::chrono_literals;

/// A sender that always has more to send than it may, over a link with a bottleneck.
struct BusySender {
  /// Returns the bytes a second that were sent.
  double run(int seconds) {
    double sent = 0;
    for (int snapshot = 0; snapshot < 30 * seconds; ++snapshot) {
      rate.update(now += net::Time(1s) / 30, 60ms + net::from_seconds(queued / capacity));
      queued = std::max(0.0, queued - capacity / 30);
      do {
        rate.on_sent(1000);
        sent += 1000;
        const bool fits = queued + 1000 <= buffer;
        if (fits) queued += 1000;
        rate.on_delivery(fits && !random.chance(loss));
      } while (rate.allows_packet());
    }
    return sent / seconds;
  }

  double capacity = 1e6;
  double buffer = 1e6;
  double loss = 0;
  double queued = 0;
  net::Time now{};
  match::SendRate rate{128'000, now};
  sim::Random random{1};
};

TEST(SendRate, KeepsToItsLimitAndLightLossCostsLittleOfIt) {
  EXPECT_NEAR(BusySender{}.run(10), 128'000, 500);
  EXPECT_GT(BusySender{.loss = 0.05}.run(60), 110'000);
}

TEST(SendRate, FallsToOnePacketASnapshotUnderHeavyLossAndRecovers) {
  BusySender sender{.loss = 0.3};
  sender.run(5);
  EXPECT_EQ(sender.run(5), 30'000);
  sender.loss = 0;
  sender.run(8);
  EXPECT_NEAR(sender.run(5), 128'000, 1000);
}

TEST(SendRate, SettlesNearABottleneckWhetherItDropsOrQueues) {
  for (const double buffer : {4'000.0, 1e6}) {
    BusySender sender{.capacity = 60'000, .buffer = buffer};
    sender.run(10);
    for (int i = 0; i < 5; ++i) {
      EXPECT_NEAR(sender.run(10), 60'000, 10'000) << buffer;
      EXPECT_LT(sender.queued / sender.capacity, 0.5) << buffer;
    }
  }
}

}  // namespace
}  // namespace tilewire::test
