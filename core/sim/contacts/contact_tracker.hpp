// Turns each tick's touches into begin, update and end events.
//
// Events are taken one at a time, and their handlers may change the world in between. A pair that is parted
// before its begin is taken gets no events at all, and every begin that is taken gets exactly one end.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "sim/contacts/touch_finder.hpp"

namespace tilewire::sim {

struct ContactEvent {
  ContactPhase phase{};
  Touch touch{};
};

class ContactTracker {
 public:
  struct Open {
    Touch touch{};
    bool announced = false;
    bool seen = false;
  };

  /// Compares this tick's touches with the last tick's.
  void compare(const std::vector<ContactSample>& samples, const TouchFinder& finder, const BodyStore& store);
  /// Ends the pairs that `parted` picks. It may also trim a touch's cells.
  void part(const std::function<bool(Touch&)>& parted);
  std::optional<ContactEvent> next();

  const std::map<PairKey, Open>& open() const { return open_; }

 private:
  struct Pending {
    ContactPhase phase{};
    PairKey key{};
    /// For a pair that has left `open_` already.
    std::optional<Touch> parted{};
  };

  std::map<PairKey, Open> open_;
  std::vector<Pending> pending_;
  std::size_t taken_ = 0;
};

}  // namespace tilewire::sim
