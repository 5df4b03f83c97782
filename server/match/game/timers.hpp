// Runs a mode's functions at later ticks.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "tilewire/match.hpp"

namespace tilewire::match {

class Timers {
 public:
  /// With a `period` above 0, the timer repeats.
  TimerId add(Tick due, std::int64_t period, std::function<void()> action);
  void cancel(TimerId id);
  void clear();
  /// Runs the timers that are due, in the order in which they were added. An action may add and cancel
  /// timers.
  void run(Tick now);

 private:
  struct Timer {
    std::int64_t period = 0;
    /// Each repetition shares the same function object, so a mutable lambda keeps its state.
    std::shared_ptr<std::function<void()>> action{};
  };

  std::map<std::pair<Tick, TimerId>, Timer> waiting_;
  /// When each waiting timer is due, which is the rest of its key in `waiting_`.
  std::map<TimerId, Tick> due_;
  std::uint64_t last_id_ = 0;
};

}  // namespace tilewire::match
