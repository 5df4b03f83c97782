// Keeps driven bodies from shoving each other.
//
// Left to the solver, a player who drives at a standing one would push it along at half speed, and a crowd
// would press it through a wall. So before the step each loses the part of its velocity that would close more
// than the gap.
#pragma once

#include <vector>

#include "sim/contacts/touch_finder.hpp"
#include "sim/physics/body_store.hpp"

namespace tilewire::sim {

class Spacing {
 public:
  void keep_apart(BodyStore& store, TouchFinder& touches);
  /// Whether the two overlap deeply, and are being eased apart here. The solver would do it by moving them,
  /// into a wall if need be, so it must leave them alone.
  bool untangling(const Body& a, const Body& b) const;

 private:
  struct Mover {
    Body* body = nullptr;
    Rect reach{};
  };

  /// The body may move along the normal at this speed at most.
  struct Limit {
    Body* body = nullptr;
    Body* other = nullptr;
    Vec2 normal{};
    float speed = 0;
  };

  void find_limits(const BodyStore& store, Body& a, Body& b);

  std::vector<Mover> movers_;
  std::vector<Limit> limits_;
  std::vector<PairKey> tangled_;
};

}  // namespace tilewire::sim
