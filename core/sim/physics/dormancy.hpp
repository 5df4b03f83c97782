// Decides which bodies are kept out of Box2D, and finds them by place.
//
// Box2D's step visits every body, also the static and the sleeping ones. So in a large world, such a body is
// dormant: it is in Box2D only while a body that moves could reach it.
#pragma once

#include <box2d/b2_world.h>

#include <vector>

#include "sim/def/compiled_world.hpp"
#include "sim/physics/fixtures.hpp"

namespace tilewire::sim {

/// Box2D has no contact between shapes that are further apart than this.
inline constexpr float touching_distance = 3 * skin;
/// How far from a body something can be that it meets in the next step. A collision can give it any speed.
float reach_of(const Body& body, const CompiledWorld& compiled);

/// Each list that it returns is sorted by id, and is valid until the next call.
class Dormancy {
 public:
  Dormancy(b2World& world, const CompiledWorld& compiled) : world_(&world), compiled_(&compiled) {}

  std::size_t size() const { return dormant_.size(); }
  void insert(Body& body);
  void erase(Body& body);

  /// The dormant bodies that may overlap an area.
  const std::vector<Body*>& near(const Rect& area) const;
  /// The dormant bodies that this one may meet in the next step.
  const std::vector<Body*>& needed_by(const Body& body) const;
  /// Whether a body in Box2D may meet this one in the next step.
  bool is_needed(Body& body) const;
  /// The bodies in Box2D that can become dormant. They must all do so at once, because they may rest on each
  /// other.
  const std::vector<Body*>& unneeded() const;

 private:
  bool needs(const Body& body, Body& other) const;

  b2World* world_;
  const CompiledWorld* compiled_;
  BoxTree dormant_;
  mutable std::vector<Body*> found_;
  mutable std::vector<Body*> needed_;
};

}  // namespace tilewire::sim
