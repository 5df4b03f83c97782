// Turns the touching pairs of each tick into begin, update and end events.
//
// Events are taken one at a time, and their handlers may change the world in between. A pair that is
// separated before its begin is taken gets no events at all. Every begin that is taken gets exactly one end.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <utility>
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
  /// Ends those contacts of a body for which `ended` returns true.
  void end_contacts_of(BodyId id, const std::function<bool(const Touch&)>& ended);
  /// Takes a cell out of the contacts with every class that the cell no longer has. A contact that has no
  /// other cell ends.
  void remove_cell(Cell cell, ClassSet remaining);
  std::optional<ContactEvent> next();

  const std::map<PairKey, Open>& open() const { return open_; }
  /// The keys of a body's open contacts, in order. The list is valid until the next call.
  const std::vector<PairKey>& keys_of(BodyId id) const;

 private:
  struct Pending {
    ContactPhase phase{};
    PairKey key{};
    /// A copy of the touch, if the pair is no longer in `open_`.
    std::optional<Touch> ended{};
  };

  void end(std::map<PairKey, Open>::iterator entry);
  void update_indices() const;

  std::map<PairKey, Open> open_;
  /// Two sorted indices of `open_`: by the newer body of a pair, and by the cells that it touches. They are
  /// built when they are first needed in a tick, and may list contacts that have ended since.
  mutable std::vector<std::pair<BodyId, PairKey>> by_newer_body_;
  mutable std::vector<std::pair<Cell, PairKey>> by_cell_;
  mutable bool indices_are_stale_ = false;
  mutable std::vector<PairKey> keys_;
  std::vector<Pending> pending_;
  std::size_t taken_ = 0;
};

}  // namespace tilewire::sim
