// Finds ways for the bodies of one match.
#pragma once

#include "sim/server_world.hpp"
#include "tilewire/way.hpp"

namespace tilewire::match {

class Navigation {
 public:
  explicit Navigation(sim::ServerWorld& world) : world_(&world) {}

  Way way_to(BodyId body, Vec2 target, const WayOptions& options = {});
  void on_tile_changed(const sim::TileChange& change);

 private:
  sim::ServerWorld* world_;
};

}  // namespace tilewire::match
