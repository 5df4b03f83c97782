// A jitter buffer that holds one player's inputs until their tick.
//
// Each tick gets one input, however fast a client sends. A lost or late packet neither loses a button press
// nor adds one.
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
  /// The newest waiting input, with the tick from which it moves and holds as it does. There is none if that
  /// is no change from `taken`. A new aim alone does not count, because it changes in every tick.
  sim::NextCommand next_change(const net::TimedInput& taken) const;
  /// The timing of the packet that had the fewest ticks to spare, since the last call.
  std::optional<Timing> take_timing();
  MemoryRange memory() const { return MemoryRange::of_items(waiting_); }

 private:
  std::size_t button_count_;
  std::int32_t timeout_ticks_;
  std::vector<net::TimedInput> waiting_;
  Tick received_through_;
  Buttons last_held_ = 0;
  /// The newest input that is due, with the tick in which it was first used.
  net::TimedInput current_;
  std::array<std::uint8_t, sim::max_buttons> late_presses_{};
  Buttons any_late_ = 0;
  std::optional<Timing> timing_;
};

}  // namespace tilewire::match
