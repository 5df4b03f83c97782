#pragma once

#include <algorithm>

#include "net/protocol.hpp"

namespace tilewire::net {

/// A token bucket. It allows `per_second` actions a second, and a burst of up to one second's worth.
class RateLimit {
 public:
  RateLimit(double per_second, Time now) : rate_(per_second), tokens_(per_second), last_(now) {}

  /// Uses up one token. Returns false if none is left.
  bool take(Time now) {
    tokens_ = std::min(rate_, tokens_ + to_seconds(now - last_) * rate_);
    last_ = now;
    if (tokens_ < 1) return false;
    tokens_ -= 1;
    return true;
  }

 private:
  double rate_;
  double tokens_;
  Time last_;
};

}  // namespace tilewire::net
