#pragma once

#include <algorithm>

#include "net/protocol.hpp"

namespace tilewire::net {

/// Allows a rate, and a burst of one second's worth.
class RateLimit {
 public:
  RateLimit(double per_second, Time now) : rate_(per_second), allowance_(per_second), last_(now) {}

  bool take(Time now) {
    allowance_ = std::min(rate_, allowance_ + to_seconds(now - last_) * rate_);
    last_ = now;
    if (allowance_ < 1) return false;
    allowance_ -= 1;
    return true;
  }

 private:
  double rate_;
  double allowance_;
  Time last_;
};

}  // namespace tilewire::net
