// The work that navigation may do in one tick. It is counted and not timed, so a match stays deterministic.
#pragma once

#include <algorithm>
#include <cstdint>

namespace tilewire::nav {

/// One unit is about the work of visiting one node of a search, or of simulating one tick of a jump.
inline constexpr std::int64_t work_per_tick = 20000;

class Budget {
 public:
  /// Work that went over the last tick's budget is taken from this one's. Half is always left, so that
  /// searches go on.
  void renew() { left_ = work_per_tick + std::clamp<std::int64_t>(left_, -work_per_tick / 2, 0); }
  void spend(std::int64_t work) { left_ -= work; }
  bool has_more() const { return left_ > 0; }
  /// Whether there is enough left for work that only improves a way.
  bool has_spare() const { return left_ > work_per_tick * 3 / 4; }

 private:
  std::int64_t left_ = 0;
};

}  // namespace tilewire::nav
