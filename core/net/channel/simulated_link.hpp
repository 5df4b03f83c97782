// Simulates delay, jitter, loss, duplication and reordering in one direction of a connection. The random
// numbers come from a seed, so a failure can be reproduced.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "net/protocol.hpp"
#include "sim/math/random.hpp"

namespace tilewire::net {

struct LinkQuality {
  Time delay{};
  /// Each delay varies by up to half of this in both directions, so a round trip varies by up to all of it.
  Time jitter{};
  double loss = 0;
  double duplication = 0;
  /// The fraction of datagrams that get an extra delay, so that later ones arrive first.
  double reordering = 0;
};

template <class Payload>
class SimulatedLink {
 public:
  explicit SimulatedLink(std::uint64_t seed, LinkQuality quality = {}) : random_(seed), quality_(quality) {}

  void set_quality(LinkQuality quality) { quality_ = quality; }

  /// Sends like UDP: the payload may be lost, duplicated or reordered.
  void send_datagram(Payload payload, Time now) {
    if (random_.chance(quality_.loss) || in_flight_.size() >= max_in_flight) return;
    if (random_.chance(quality_.duplication)) in_flight_.emplace(now + delay(), payload);
    const bool reordered = random_.chance(quality_.reordering);
    in_flight_.emplace(
        now + delay() + (reordered ? from_seconds(random_.between(0, max_reordering_seconds)) : Time{}),
        std::move(payload));
  }

  /// Sends like TCP: a loss costs a retransmission, which also delays everything that follows.
  void send_in_order(Payload payload, Time now) {
    Time arrival = now + delay();
    for (int tries = 0; tries < max_retries && random_.chance(quality_.loss); ++tries)
      arrival += 2 * quality_.delay + retransmit_delay;
    last_in_order_ = std::max(last_in_order_, arrival);
    in_flight_.emplace(last_in_order_, std::move(payload));
  }

  /// Returns the next payload that has arrived by `now`.
  std::optional<Payload> receive(Time now) {
    if (in_flight_.empty() || in_flight_.begin()->first > now) return std::nullopt;
    return std::move(in_flight_.extract(in_flight_.begin()).mapped());
  }

  void clear() { in_flight_.clear(); }

 private:
  static constexpr double max_reordering_seconds = 0.1;
  static constexpr std::size_t max_in_flight = 16384;
  static constexpr int max_retries = 4;
  static constexpr Time retransmit_delay = 30ms;

  Time delay() {
    const Time variation = from_seconds(to_seconds(quality_.jitter) * random_.between(-0.5, 0.5));
    return std::max(Time{}, quality_.delay + variation);
  }

  sim::Random random_;
  LinkQuality quality_;
  std::multimap<Time, Payload> in_flight_;
  Time last_in_order_{};
};

}  // namespace tilewire::net
