// Surfaces that launch the bodies which land on them.
#pragma once

#include <utility>
#include <vector>

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

class Springs {
 public:
  /// Call it before the physics step. If a veto threw in the last step, its landings are still noted, and
  /// their bodies may be gone.
  void clear() { landed_.clear(); }
  /// Call it for each solid contact during the physics step. It notes the bodies that have landed on a
  /// spring.
  void on_contact(const SolverContact& contact, const WorldDef& def);
  /// Call it after the physics step. It sets the velocities of those bodies.
  void launch(BodyStore& store);

 private:
  void check_landing(const SolverContact& contact, const WorldDef& def);

  /// Each body with its spring's impulse.
  std::vector<std::pair<Body*, Vec2>> landed_;
};

}  // namespace tilewire::sim
