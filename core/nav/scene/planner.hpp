// Finds ways for all the bodies of one profile. There is one for top-down bodies, and one for platformers.
#pragma once

#include <memory>

#include "nav/scene/terrain.hpp"
#include "tilewire/way.hpp"

namespace tilewire::nav {

class Planner {
 public:
  virtual ~Planner() = default;

  virtual Way way_to(const sim::Body& body, Vec2 target) = 0;
  /// A tile or a resting body in this area may have changed.
  virtual void on_changed(const Rect& area) = 0;
  /// Frees what has not been used since this tick.
  virtual void forget_before(Tick tick) = 0;
};

std::unique_ptr<Planner> top_down_planner(Scene& scene, const Profile& profile);
std::unique_ptr<Planner> platformer_planner(Scene& scene, const Profile& profile);

}  // namespace tilewire::nav
