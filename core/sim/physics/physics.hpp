// Box2D, behind an interface that shows none of it.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "sim/bodies/body.hpp"
#include "sim/footprint.hpp"
#include "sim/tiles/tile_map.hpp"

namespace tilewire::sim {

class Physics {
 public:
  /// Called from inside a step, with both bodies' `motion` as it is at that moment.
  struct Hooks {
    /// Whether the solver should keep the two apart.
    std::function<bool(const SolverContact&)> blocks{};
    /// Whether anybody wants this body's impulses.
    std::function<bool(const Body&)> watches{};
    std::function<void(Body&, const Obstacle&, float impulse)> pushed{};
  };

  explicit Physics(const TileMap& tiles);
  ~Physics();
  Physics(const Physics&) = delete;
  Physics& operator=(const Physics&) = delete;

  /// Box2D builds a table on its first contact, without a lock. Call this before starting threads.
  static void prepare_for_threads();

  void add(Body& body);
  void remove(Body& body);
  /// Hands over the body's `motion`, and wakes it and what rested on it.
  void place(Body& body);
  /// Hands over a `motion` that the step itself has adjusted a little.
  void adjust(Body& body);
  /// Hands over a `motion` that the step has only rounded.
  void round(Body& body);
  /// Hands over the velocity and the spin alone.
  void push(Body& body);
  /// The body's filter has changed.
  void refilter(Body& body);
  void tiles_changed(const Rect& area);
  bool awake(const Body& body) const;

  /// Brings the outlines up to date. Call it before a tick's first `find_contacts`.
  void begin_tick();
  /// Steps the world, and leaves the result in each body's `motion`.
  void step(const Hooks& hooks);

  /// The bodies that may lie in an area, by id.
  void near(const Rect& area, std::vector<Body*>& out) const;
  /// What the body would touch if it were moved by `shift`.
  void find_contacts(Body& body, Vec2 shift, std::vector<SolverContact>& out) const;
  std::size_t loaded_chunks() const;
  void note_footprint(Footprint& out) const;

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

/// The closed sides of the map, as thick walls.
Shape edge_walls(const WorldDef& def);

}  // namespace tilewire::sim
