// The bounds on what clients may ask of a server.
#pragma once

#include <algorithm>
#include <cstddef>

#include "net/protocol.hpp"

namespace tilewire::match {

using namespace std::chrono_literals;

struct Limits {
  std::size_t matches = 64;
  std::size_t spectators = 64;  ///< In one match.
  std::size_t connections = 8192;
  /// Loopback is exempt, so that bots work with the defaults.
  std::size_t connections_per_address = 64;
  std::size_t unfinished_joins = 1024;
  /// To finish the handshake and say hello. Loading the world has `join_time` on top.
  net::Time hello_time = 5s;
  net::Time join_time = 30s;
  /// How long a silent client keeps its seat.
  net::Time grace = 15s;
  std::size_t name_bytes = 32;
  std::size_t message_bytes = 1024;
  double packets_per_second = 1000;
  double messages_per_second = 200;
  /// Events that a client has not acknowledged. Past this it gets them by the stream, with a new baseline,
  /// and past eight times this it is too slow.
  std::size_t backlog = 2048;
};

/// Allows a rate, and a burst of one second's worth.
class RateLimit {
 public:
  RateLimit(double per_second, net::Time now) : rate_(per_second), allowance_(per_second), last_(now) {}

  bool take(net::Time now) {
    allowance_ = std::min(rate_, allowance_ + net::to_seconds(now - last_) * rate_);
    last_ = now;
    if (allowance_ < 1) return false;
    allowance_ -= 1;
    return true;
  }

 private:
  double rate_;
  double allowance_;
  net::Time last_;
};

}  // namespace tilewire::match
