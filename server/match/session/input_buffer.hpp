// One player's inputs between their arrival and their tick.
//
// There is one input a tick however fast they are sent. A lost or late packet neither loses a press nor makes
// one.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/prefetch.hpp"
#include "net/codec/inputs.hpp"
#include "sim/def/definition.hpp"

namespace tilewire::match {

class InputBuffer {
 public:
  /// How early an input came.
  struct Timing {
    Tick tick{};
    /// 0 if it came just in time, and less if it was late.
    std::int64_t spare = 0;
  };

  /// `stepped` is the last tick that has been stepped.
  InputBuffer(const sim::WorldDef& def, Tick stepped);

  /// Returns how many of the new ones have come too late for their tick.
  std::size_t receive(std::span<const net::TimedInput> inputs, Tick stepped);
  /// The input for a tick. Call it once for each, in order.
  net::TimedInput take(Tick tick);
  /// Of the packets since the last call, the one with the least to spare.
  std::optional<Timing> take_timing();
  void prefetch() const { MemoryRange::of_items(waiting_).prefetch(); }

 private:
  std::size_t button_count_;
  std::int32_t patience_;
  std::vector<net::TimedInput> waiting_;
  Tick received_through_;
  Buttons last_held_ = 0;
  /// The newest whose tick has come, and the tick at which it was first used.
  net::TimedInput current_;
  std::array<std::uint8_t, sim::max_buttons> late_presses_{};
  Buttons any_late_ = 0;
  std::optional<Timing> timing_;
};

}  // namespace tilewire::match
