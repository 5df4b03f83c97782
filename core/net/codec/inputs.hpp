// A player's input for one tick, with the timing that lag compensation needs.
#pragma once

#include "sim/bodies/command.hpp"

namespace tilewire::net {

/// The time that the player saw on screen, counted back from the input's tick. Lag compensation rewinds other
/// bodies to this time.
struct View {
  static constexpr std::int32_t steps_per_tick = 16;

  /// How far back distant bodies were drawn, in sixteenths of a tick.
  std::int32_t lag = 0;
  /// The age of the snapshot from which nearby bodies were predicted, in ticks.
  std::int32_t basis = 0;

  bool operator==(const View&) const = default;
};

struct TimedInput {
  Tick tick{};
  /// `command.pressed` is not sent. Each end computes it from the previous input.
  sim::Command command{};
  View view{};

  bool operator==(const TimedInput&) const = default;
};

}  // namespace tilewire::net
