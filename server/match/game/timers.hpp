// Things to do at a later tick.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "tilewire/match.hpp"

namespace tilewire::match {

class Timers {
 public:
  /// With a period, it runs again and again.
  TimerId add(Tick due, std::int64_t period, std::function<void()> action);
  void cancel(TimerId id);
  void clear() { waiting_.clear(); }
  /// Runs what is due, in the order that it was added. An action may add and cancel timers.
  void run(Tick now);

 private:
  struct Timer {
    std::int64_t period = 0;
    /// Shared with its next turn, so that it keeps its state.
    std::shared_ptr<std::function<void()>> action{};
  };

  std::map<std::pair<Tick, TimerId>, Timer> waiting_;
  std::uint64_t last_id_ = 0;
};

}  // namespace tilewire::match
