// A player's input for one tick, with what the player was looking at.
#pragma once

#include "sim/bodies/command.hpp"

namespace tilewire::net {

/// The moment that a player saw, counted back from the input's own tick. Lag compensation rewinds to it.
struct View {
  static constexpr std::int32_t steps_per_tick = 16;

  /// To the time at which distant bodies were drawn, in sixteenths of a tick.
  std::int32_t lag = 0;
  /// To the snapshot that near bodies were predicted from, in ticks.
  std::int32_t basis = 0;

  bool operator==(const View&) const = default;
};

struct TimedInput {
  Tick tick{};
  /// Its `pressed` does not travel: each end works it out from the input before.
  sim::Command command{};
  View view{};

  bool operator==(const TimedInput&) const = default;
};

}  // namespace tilewire::net
