// Creates and destroys the bodies in Box2D. A body is there only while it needs the solver: otherwise it is
// dormant, or in free flight.
#pragma once

#include <vector>

#include "sim/physics/chunks.hpp"
#include "sim/physics/free_flight.hpp"
#include "sim/physics/recycler.hpp"

namespace tilewire::sim {

class BodyLoader {
 public:
  BodyLoader(b2World& world, const TileMap& tiles, const Shape& walls);

  void add(Body& body);
  void remove(Body& body);
  /// Brings a body into Box2D, unless it is there. A dormant one comes back awake, because its contacts must
  /// be found again.
  b2Body& load(Body& body);
  /// The body must be in Box2D, and have no joint.
  void make_dormant(Body& body);
  /// Loads the bodies in an area that this one may collide with.
  void load_around(const Body& body, const Rect& area);
  /// Wakes the bodies in an area, and next to it.
  void wake(const Rect& area);
  /// Wakes the dormant bodies that may rest on this one.
  void wake_dormant_around(const Body& body);

  /// Now and then, this lets idle bodies become dormant.
  void begin_tick();
  /// Loads the bodies that Box2D's step needs, and lets others fly.
  void before_step();
  /// Moves the flying bodies.
  void after_step();

  /// Appends the bodies outside Box2D that may overlap an area, maybe more than once.
  void near_unloaded(const Rect& area, std::vector<Body*>& out) const;

  Chunks& chunks() { return chunks_; }
  Recycler& recycler() { return recycler_; }
  void finish_recycling() { recycler_.finish(destroyer_); }
  const Dormancy& dormancy() const { return dormancy_; }
  const FreeFlight& flight() const { return flight_; }

 private:
  bool is_crowded() const;
  void create(Body& body);
  void unload(Body& body);
  void unload_unneeded_bodies();
  void plan_flights();
  void load_needed_bodies();

  b2World* world_;
  const WorldDef* def_;
  BodyDestroyer destroyer_;
  Chunks chunks_;
  Dormancy dormancy_;
  FreeFlight flight_;
  Proxies proxies_;
  Recycler recycler_;
  int ticks_since_unload_ = 0;
  std::vector<Body*> bodies_;
};

/// Copies the velocity and the spin of a loaded body to Box2D.
void set_velocity(const Body& body);

}  // namespace tilewire::sim
