// What kinematic bodies do to the dynamic ones that they meet: carry them, or crush them.
#pragma once

#include <vector>

#include "sim/physics/body_store.hpp"

namespace tilewire::sim {

class Platforms {
 public:
  /// Sets each body's `riding`, and lists the crushed.
  void inspect(BodyStore& store);
  const std::vector<BodyId>& crushed() const { return crushed_; }

 private:
  void find_riders(Body& platform, BodyStore& store);
  void find_crushed(Body& pusher, BodyStore& store);

  std::vector<BodyId> crushed_;
  std::vector<Body*> near_;
  std::vector<Body*> pushed_;
};

}  // namespace tilewire::sim
