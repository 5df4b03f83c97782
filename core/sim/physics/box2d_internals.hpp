// The places where Tilewire relies on how Box2D 2.4 works inside, and not only on its public API.
// Check them when Box2D is upgraded.
#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_world.h>

#include <vector>

#include "base/prefetch.hpp"

namespace tilewire::sim {

/// Moves a body by a tiny distance without updating the broad phase. The body's centre of mass must be its
/// origin.
///
/// `b2Body::SetTransform` would repeat the step's work in the broad phase for every moving body in every
/// tick. That is not needed, because the bounding boxes there have a margin that is much larger than this
/// distance.
void overwrite_position(b2Body& body, b2Vec2 position);

/// Destroys any number of bodies between two steps, in linear time.
///
/// Box2D lists the fixtures that were added or moved since the last step, and scans that whole list for each
/// fixture that it destroys. So after many removals, this class has Box2D process the list, which empties it.
class BodyDestroyer {
 public:
  explicit BodyDestroyer(b2World& world) : world_(&world) {}

  void destroy(b2Body& body);
  /// Call it after each step, which also empties the list.
  void on_step() { scans_ = 0; }

 private:
  b2World* world_;
  int scans_ = 0;
};

/// The same as `b2World::Step`, but continuous collision skips the pairs that cannot meet.
///
/// Box2D searches for a time of impact between a body and each wall that is near it, and nearly always finds
/// none. It has no hook between its solver and that search, so this calls the search itself.
void step_world(b2World& world, float dt, int velocity_iterations, int position_iterations);

/// Makes a contact between two fixtures, with `first` as its fixture A if their shapes are of one type.
///
/// Box2D takes the one that has the lower number in its tree. That depends on all that was ever in the world,
/// so it differs between a client and the server, and the solver's result depends on it.
void add_contact(b2World& world, b2Fixture& first, b2Fixture& second);

/// Sorts the contacts of each body whose `Proxy::has_new_contacts`. Call it just before a step.
///
/// The solver takes a body's contacts in the order of its list, and its result depends on that. Box2D's own
/// order is that in which it found them, which also differs between a client and the server.
void sort_new_contacts(b2World& world);

/// Appends the memory that the next step will probably read. A wrong guess only costs time. `awake` counts
/// the flying bodies too.
void list_hot_memory(b2World& world, std::size_t awake, std::vector<MemoryRange>& out);

}  // namespace tilewire::sim
