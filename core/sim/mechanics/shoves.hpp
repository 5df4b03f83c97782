// Keeps a body with a controller from being shoved into a wall.
//
// When a heavy body or a crowd presses a light one against a wall, the solver leaves it a little deeper in
// each tick. Once it is inside, continuous collision ignores that wall.
#pragma once

#include <vector>

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

class Shoves {
 public:
  /// Call it before the physics step.
  void clear() { pressed_.clear(); }
  /// Call it for each solid contact during the physics step.
  void on_contact(const SolverContact& contact);
  /// Call it after `round_motion`. It moves the bodies of each shoving pair back out of the walls.
  void keep_out_of_walls(BodyStore& store);

 private:
  std::vector<Body*> pressed_;
};

}  // namespace tilewire::sim
