// The places where Tilewire relies on how Box2D 2.4 works inside, and not only on its public API.
// Check them when Box2D is upgraded.
#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_joint.h>
#include <box2d/b2_world.h>

#include <array>
#include <cstdint>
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

struct Iterations {
  int velocity = 0;
  int position = 0;
};

/// Does what `b2World::Step` does, with these differences.
///
/// The solver's result depends on the order of bodies and contacts. Box2D's order is that in which it made
/// them, which differs between a client and the server. So they are first put in order of body id.
///
/// Box2D does not measure the contacts of a sleeping body, even in the step that wakes it. They are measured
/// here, so that the result depends only on where the bodies are.
///
/// Box2D searches for a time of impact between a body and each wall that is near it, and nearly always finds
/// none. The pairs that cannot meet are skipped.
///
/// The islands that have a joint are solved with iterations of their own.
void step_world(b2World& world, b2ContactListener& listener, float dt, Iterations usual, Iterations joined);

/// Makes the contacts of the fixtures that were added or moved, as a step begins by doing.
void find_new_contacts(b2World& world);
/// Measures a body's contacts again. The listener may be null.
void update_contacts(b2Body& body, b2ContactListener* listener);
/// The first and the last corner of a fixture, which tell it apart from the others of its body.
std::array<float, 4> corners_of(const b2Fixture& fixture);
float& sleep_time(b2Body& body);

/// Sorts a body's joints, because the solver takes them in the order of that list.
void sort_joints(b2Body& body, std::uint32_t (*rank)(b2Joint&));
/// The impulses with which a joint starts the next step, and then nulls.
std::array<float*, 5> cached_impulses(b2Joint& joint);
/// For a hinge, a slider or a weld.
void set_reference_angle(b2Joint& joint, float radians);

/// Makes a contact between two fixtures, with `first` as its fixture A if their shapes are of one type.
///
/// Box2D takes the one that has the lower number in its tree. That depends on all that was ever in the world,
/// so it differs between a client and the server, and the solver's result depends on it.
void add_contact(b2World& world, b2Fixture& first, b2Fixture& second);

/// Appends the memory that the next step will probably read. A wrong guess only costs time. `awake` counts
/// the flying bodies too.
void list_hot_memory(b2World& world, std::size_t awake, std::vector<MemoryRange>& out);

}  // namespace tilewire::sim
