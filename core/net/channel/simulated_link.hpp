// One direction of a bad connection. It is seeded, so a failure repeats.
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
  /// Each delay is off by up to half of this either way, so a round trip is off by up to all of it.
  Time jitter{};
  double loss = 0;
  double duplication = 0;
  /// The share that is held back, and so overtaken.
  double reordering = 0;
};

template <class Parcel>
class SimulatedLink {
 public:
  explicit SimulatedLink(std::uint64_t seed, LinkQuality quality = {}) : random_(seed), quality_(quality) {}

  void set_quality(LinkQuality quality) { quality_ = quality; }

  /// As UDP would carry it.
  void send_datagram(Parcel parcel, Time now) {
    if (random_.chance(quality_.loss) || flying_.size() >= max_flying) return;
    if (random_.chance(quality_.duplication)) flying_.emplace(now + delay(), parcel);
    const bool held = random_.chance(quality_.reordering);
    flying_.emplace(now + delay() + (held ? from_seconds(random_.between(0, longest_hold)) : Time{}),
                    std::move(parcel));
  }

  /// As TCP would: a loss costs a round trip, and holds up all that follows.
  void send_in_order(Parcel parcel, Time now) {
    Time arrival = now + delay();
    for (int tries = 0; tries < max_retries && random_.chance(quality_.loss); ++tries)
      arrival += 2 * quality_.delay + retry;
    last_in_order_ = std::max(last_in_order_, arrival);
    flying_.emplace(last_in_order_, std::move(parcel));
  }

  /// The next parcel that has arrived by now.
  std::optional<Parcel> receive(Time now) {
    if (flying_.empty() || flying_.begin()->first > now) return std::nullopt;
    return std::move(flying_.extract(flying_.begin()).mapped());
  }

  void clear() { flying_.clear(); }

 private:
  static constexpr double longest_hold = 0.1;
  static constexpr std::size_t max_flying = 16384;
  static constexpr int max_retries = 4;
  static constexpr Time retry = 30ms;

  Time delay() {
    const Time off = from_seconds(to_seconds(quality_.jitter) * random_.between(-0.5, 0.5));
    return std::max(Time{}, quality_.delay + off);
  }

  sim::Random random_;
  LinkQuality quality_;
  std::multimap<Time, Parcel> flying_;
  Time last_in_order_{};
};

}  // namespace tilewire::net
