// Moving platforms: they follow their paths, and carry or crush the dynamic bodies that they touch.
#pragma once

#include <set>
#include <vector>

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

/// Gives each platform on a path the velocity that takes it to its place for this tick.
void steer_platforms(BodyStore& store);

class Platforms {
 public:
  /// Call it after a step. It sets each body's `riding`, and lists the crushed bodies.
  void inspect(BodyStore& store);
  const std::vector<BodyId>& crushed() const { return crushed_; }

 private:
  void find_riders(Body& platform, BodyStore& store);
  void find_crushed(Body& pusher, BodyStore& store);

  /// The same bodies twice: in the order in which they were found, and for looking them up.
  std::vector<BodyId> crushed_;
  std::set<BodyId> is_crushed_;
  std::vector<Body*> near_;
  std::vector<Body*> pushed_;
};

}  // namespace tilewire::sim
