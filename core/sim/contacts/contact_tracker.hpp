// Turns the touching pairs of each tick into begin, update and end events.
//
// Events are taken one at a time, and their handlers may change the world in between. A pair that is
// separated before its begin is taken gets no events at all. Every begin that is taken gets exactly one end.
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
    bool begin_taken = false;
    bool seen = false;
  };

  /// Compares this tick's touches with the last tick's.
  void compare(const TouchFinder& finder, const BodyStore& store);
  /// Ends the contacts for which `ended` returns true. It may also remove cells from a touch that stays.
  void end_if(const std::function<bool(Touch&)>& ended);
  std::optional<ContactEvent> next();

  const std::map<PairKey, Open>& open() const { return open_; }

 private:
  struct Pending {
    ContactPhase phase{};
    PairKey key{};
    /// A copy of the touch, if the pair is no longer in `open_`.
    std::optional<Touch> ended{};
  };

  std::map<PairKey, Open> open_;
  std::vector<Pending> pending_;
  std::size_t taken_ = 0;
};

}  // namespace tilewire::sim
