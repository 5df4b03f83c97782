// Moves the bodies that have nothing in their way, without Box2D.
//
// Such a body only adds its velocity to its position. Box2D would also keep it in a tree, pair it with all
// that is near, and solve it as an island of its own, which costs many times more. The result is the same to
// the bit, so a client may let a body fly that the server has in Box2D.
#pragma once

#include <span>
#include <vector>

#include "sim/math/spatial_hash.hpp"
#include "sim/physics/dormancy.hpp"
#include "sim/tiles/tile_map.hpp"

namespace tilewire::sim {

class FreeFlight {
 public:
  FreeFlight(const TileMap& tiles, const Shape& walls, const Dormancy& dormancy)
      : tiles_(&tiles), walls_(&walls), dormancy_(&dormancy) {}

  /// Decides which bodies fly in the next step. `bodies` are all that are not dormant, and each then has the
  /// answer in `Proxy::flight`.
  void plan(std::span<Body* const> bodies);
  /// Advances them by one tick.
  void step();

  /// The bodies that fly, with null in place of the others.
  const std::vector<Body*>& bodies() const { return bodies_; }
  std::size_t size() const { return size_; }
  /// Takes a body out of its flight.
  void land(Body& body);
  /// Whether a flying body is still where `near` looks for it.
  bool is_on_course(const Body& body) const;
  /// Appends the flying bodies that may overlap an area, maybe more than once.
  void near(const Rect& area, std::vector<Body*>& out) const;

 private:
  bool can_fly(const Body& body) const;
  /// Whether a tile, an edge of the map or a dormant body is in the way.
  bool meets_scenery(Body& body, const Rect& way) const;
  void land_those_met_by(Body& body, bool any_continuous);

  const TileMap* tiles_;
  const Shape* walls_;
  const Dormancy* dormancy_;
  /// For each of `bodies_`, all that it covers in the step.
  SpatialHash ways_;
  std::vector<Body*> bodies_;
  std::size_t size_ = 0;
};

}  // namespace tilewire::sim
