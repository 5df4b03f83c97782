// Keeps the joints in Box2D in sync with the bodies' own.
#pragma once

#include <box2d/b2_joint.h>
#include <box2d/b2_world.h>

#include <map>
#include <span>
#include <vector>

#include "sim/physics/fixtures.hpp"

namespace tilewire::sim {

class Joints {
 public:
  /// The user data of each joint in Box2D. Its body B is the owner.
  struct Link {
    Joint joint{};
    Body* owner = nullptr;
    /// Null for the map.
    Body* other = nullptr;
    b2Joint* handle = nullptr;
    /// Whether it has its place in the joint lists of its bodies.
    bool is_sorted = false;
    /// The solver has failed on it, so it must break.
    bool has_diverged = false;
  };

  explicit Joints(b2World& world) : world_(&world) {}

  /// Replaces the joints that were made for a body. Those that have not changed keep their cached impulses.
  /// All the bodies must be in Box2D.
  void set(Body& owner, std::span<const Link> links);
  /// Destroys all the joints that end at a body.
  void disconnect(const Body& body);

  void before_step();
  /// Joints that are far from their rest, or that contradict each other, can make the solver's numbers
  /// overflow. This puts the bodies that it has hit back where they were, and marks their joints to break.
  void undo_divergence();
  /// Appends the joints that had to bear more than their `breaks_at` in the last step, or have diverged,
  /// oldest first.
  void find_overloaded(float dt, std::vector<std::pair<Body*, JointId>>& out) const;

 private:
  b2Joint* create(const Link& link);
  void destroy(const Link& link);
  void sort_new_joints();

  b2World* world_;
  /// The static body that stands for the map. It is made with the first joint.
  b2Body* map_ = nullptr;
  std::map<std::pair<JointId, BodyId>, Link> links_;
};

const Joints::Link& link_of(b2Joint& joint);

}  // namespace tilewire::sim
