// Finds ways for the bodies of one match.
#pragma once

#include "nav/pathfinder.hpp"
#include "sim/server_world.hpp"

namespace tilewire::match {

class Navigation {
 public:
  explicit Navigation(const sim::ServerWorld& world) : store_(&world.store()), pathfinder_(world.store()) {}

  /// The body must exist, and its kind must have a controller.
  Way way_to(BodyId body, Vec2 target, const WayOptions& options = {});
  void on_tile_changed(const sim::TileChange& change);

 private:
  const sim::BodyStore* store_;
  nav::Pathfinder pathfinder_;
};

}  // namespace tilewire::match
