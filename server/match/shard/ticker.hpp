// The fixed timestep of a match. Deadlines are absolute, so the time that a tick takes does not delay later
// ones.
#pragma once

#include "net/protocol.hpp"

namespace tilewire::match {

class Ticker {
 public:
  /// After a stall, the match catches up this many ticks, and skips the rest.
  static constexpr std::int64_t max_catch_up = 5;

  Ticker(int rate, net::Time first) : rate_(rate), first_(first) {}

  net::Time deadline() const {
    return first_ + net::Time{count_ / rate_ * second + count_ % rate_ * second / rate_};
  }

  /// Takes the tick that is due, and returns how many were skipped before it.
  std::int64_t take(net::Time now) {
    const std::int64_t behind = (now - deadline()).count() * rate_ / second;
    const std::int64_t skipped = behind > max_catch_up ? behind - max_catch_up : 0;
    count_ += 1 + skipped;
    return skipped;
  }

 private:
  static constexpr std::int64_t second = 1'000'000'000;

  std::int64_t rate_;
  net::Time first_;
  std::int64_t count_ = 0;
};

}  // namespace tilewire::match
