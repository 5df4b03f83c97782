// The interface to Box2D. It exposes none of Box2D's types.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/prefetch.hpp"
#include "sim/bodies/body.hpp"
#include "sim/tiles/tile_map.hpp"

namespace tilewire::sim {

/// What the cost of a step mostly depends on.
struct PhysicsStats {
  /// Bodies that are neither static nor asleep.
  std::size_t awake_bodies = 0;
  /// Those of them that move without Box2D.
  std::size_t flying_bodies = 0;
  /// Bodies that are kept out of Box2D, and cost nothing.
  std::size_t dormant_bodies = 0;
  std::size_t loaded_chunks = 0;
};

class Physics {
 public:
  /// These are called during a step. Each body's `motion` is then up to date for that moment.
  struct Hooks {
    /// Whether the solver should keep the two apart.
    std::function<bool(const SolverContact&)> is_solid{};
    /// Whether `on_impulse` should be called for this body.
    std::function<bool(const Body&)> wants_impulses{};
    std::function<void(Body&, PartIndex, const Obstacle&, float impulse)> on_impulse{};
    /// Called at the end for each body that was not `active`, and has been woken.
    std::function<void(Body&)> on_woken{};
  };

  explicit Physics(const TileMap& tiles);
  ~Physics();
  Physics(const Physics&) = delete;
  Physics& operator=(const Physics&) = delete;

  /// Box2D builds a global table at its first contact, without a lock. Call this before starting threads.
  static void prepare_for_threads();

  void add(Body& body);
  void remove(Body& body);
  /// Between these two, adding a body that equals a removed one is cheap. There must be no step between them.
  void start_recycling();
  void finish_recycling();
  /// Sets the body's `motion`, and wakes the body and those that touch it.
  void place(Body& body, const Motion& motion);
  /// Copies a `motion` that the step has changed to Box2D, and wakes no other body.
  void adjust(Body& body);
  /// A faster `adjust`, for a `motion` that has only been rounded.
  void round(Body& body);
  /// Copies only the velocity, the spin and the direction of the parts to Box2D.
  void push(Body& body);
  /// Call it after the step for a body whose `motion` stays as Box2D has left it.
  static void keep_unrounded(Body& body);
  /// Call it when the body's filter has changed.
  void refilter(Body& body);
  void tiles_changed(const Rect& area);

  /// Replaces the joints that were made for a body. Each comes with its other body, or null for the map.
  /// `remove` destroys all the joints that end at a body.
  void set_joints(Body& owner, std::span<const std::pair<const Joint*, Body*>> joints);
  /// Appends the joints that had to bear more than their `breaks_at` in the last step, with their owners.
  void find_overloaded_joints(std::vector<std::pair<Body*, JointId>>& out) const;

  static SolverState solver_state(const Body& body);
  /// The last part of a rollback. The bodies must be in their places, and have their joints.
  void restore(std::span<const std::pair<Body*, const SolverState*>> states);

  /// Updates the map's outlines, and lets idle bodies become dormant. Call it before the first
  /// `find_contacts` of a tick.
  void begin_tick();
  /// Steps the world, and leaves the result in each body's `motion`.
  void step(const Hooks& hooks);

  /// A broad-phase query: the bodies that may overlap an area, sorted by id.
  void near(const Rect& area, std::vector<Body*>& out) const;
  /// The same for static and kinematic bodies. It costs nothing in a world that has none.
  void near_non_dynamic(const Rect& area, std::vector<Body*>& out) const;
  /// The contacts that the body would have if it were moved by `shift`.
  void find_contacts(Body& body, Vec2 shift, std::vector<SolverContact>& out);
  /// The closed sides of the map, as thick walls.
  const Shape& walls() const;
  /// It looks at every body in Box2D.
  PhysicsStats stats() const;
  /// Appends the memory that is worth prefetching before the next step.
  void list_hot_memory(std::vector<MemoryRange>& out) const;

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace tilewire::sim
