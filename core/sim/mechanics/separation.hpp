// Stops bodies with a controller from pushing each other.
//
// With the solver alone, a player who walks into a standing one would push that player along at half speed,
// and a crowd would press a player through a wall. So before the physics step, each body loses the part of
// its velocity that would take it into another. A body that `shoves` keeps its velocity, and is left to the
// solver.
#pragma once

#include <vector>

#include "sim/contacts/touch_finder.hpp"
#include "sim/store/body_store.hpp"

namespace tilewire::sim {

class Separation {
 public:
  void keep_apart(BodyStore& store, TouchFinder& touches);
  /// Whether the two overlap deeply, and this class is moving them apart. The solver must then ignore the
  /// pair, because it could push one of them into a wall.
  bool is_separating(const Body& a, const Body& b) const;

 private:
  struct Mover {
    Body* body = nullptr;
    Rect reach{};
  };

  /// The highest speed at which a body may move along a normal.
  struct Limit {
    Body* body = nullptr;
    Body* other = nullptr;
    Vec2 normal{};
    float speed = 0;
    /// The parts of the two that meet.
    PartIndex part = 0;
    PartIndex other_part = 0;
  };

  void find_limits(const BodyStore& store, Body& a, PartIndex part_a, Body& b, PartIndex part_b);

  std::vector<Mover> movers_;
  std::vector<Limit> limits_;
  /// Sorted.
  std::vector<PairKey> overlapping_;
};

}  // namespace tilewire::sim
