// Some of a world's bodies, in order of id.
#pragma once

#include <vector>

#include "sim/bodies/body.hpp"

namespace tilewire::sim {

/// To insert or erase in the middle would move all later bodies each time. So changes are only noted, and the
/// list is brought up to date when it is next read. Until then, a removed body must not be freed.
class BodyList {
 public:
  using Belongs = bool (*)(const Body&);

  /// The list holds the bodies that were added to it, have not been removed from their world, and still
  /// belong.
  explicit BodyList(Belongs belongs = [](const Body&) { return true; }) : belongs_(belongs) {}

  /// It is safe to call this in a loop over `sorted`, which will not reach the new body.
  void add(Body& body) { added_.push_back(&body); }
  /// Call it when a body has been removed, or no longer belongs.
  void note_departure() { has_departures_ = true; }
  const std::vector<Body*>& sorted() const {
    if (has_departures_ || !added_.empty()) update();
    return sorted_;
  }

 private:
  void update() const;

  Belongs belongs_;
  mutable std::vector<Body*> sorted_;
  mutable std::vector<Body*> added_;
  mutable bool has_departures_ = false;
};

}  // namespace tilewire::sim
