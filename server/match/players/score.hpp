// The arithmetic of the scores of players and teams.
#pragma once

#include <cstdint>

namespace tilewire::match {

/// A score stops at either end of its range, so that a leader never wraps around to the last place.
inline void add_points(std::int64_t& score, std::int64_t points) {
  if (__builtin_add_overflow(score, points, &score)) score = points > 0 ? INT64_MAX : INT64_MIN;
}

}  // namespace tilewire::match
