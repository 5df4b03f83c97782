// Finds the pairs that touch during a tick, and the bodies and tiles that `removed_by` removes.
//
// It measures the shapes itself, because Box2D's contacts are one step out of date, ignore the inside of an
// outline, and need a dynamic body. For fast bodies, Box2D and the `Sweeper` tell it when to measure in the
// middle of a step.
#pragma once

#include <vector>

#include "sim/contacts/sweeper.hpp"
#include "sim/contacts/touch.hpp"
#include "sim/store/body_store.hpp"

namespace tilewire::sim {

/// A solid contact ends only at this distance. Otherwise bodies in a crowd would begin and end it again and
/// again.
inline constexpr float parting_distance = 0.05F;

class TouchFinder {
 public:
  explicit TouchFinder(BodyStore& store) : store_(&store), sweeper_(store) {}

  /// Starts a tick, and samples around the bodies that were disturbed since the last one.
  void sample_before_step();
  /// Samples a pair for which Box2D has found a contact in the middle of the step.
  void sample_pair(Body& body, const Obstacle& other);
  void add_impulse(const Body& body, PartIndex part, const Obstacle& other, float impulse);
  /// Ends a tick. It samples along the ways of fast bodies, and then around all bodies that have moved.
  void sample_after_step();

  /// One sample for each pair that touched in this tick, sorted by key.
  const std::vector<ContactSample>& samples() const { return samples_; }
  /// The sum of this tick's impulses between a pair.
  float impulse(PairKey key) const;
  /// The tiles that something in their `removed_by` has touched in this tick, sorted by place.
  const std::vector<TileChange>& broken_tiles() const { return broken_tiles_; }
  /// Each body that has stopped a shot with `knockback`, and that shot.
  const std::vector<std::pair<Body*, const Body*>>& struck() const { return struck_; }

 private:
  struct Outcome {
    bool touching = false;
    bool solid = false;
    /// Null if the pair is too far apart or is not reported.
    ContactSample* sample = nullptr;
  };

  void sample_hits(const std::vector<SweepHit>& hits);
  /// Puts a body that a sweep has removed back where that happened.
  void move_to_removal(Body& body);
  void sample_around(Body& body);
  void sample_body(Body& body, Body& other);
  void sample_tiles(Body& body);
  void sample_tile_class(Body& body, PartIndex part, ClassIndex tile_class);
  void sample_edge(Body& body);
  void mark_for_removal(Body& body, Body* hit);
  Outcome record(Body& body, PartIndex part, const Obstacle& other, const Gap& found);
  void merge();

  BodyStore* store_;
  Sweeper sweeper_;
  bool at_end_of_tick_ = false;
  std::vector<ContactSample> samples_;
  std::vector<std::pair<PairKey, float>> impulses_;
  std::vector<Body*> changed_;
  std::vector<Body*> near_;
  std::vector<std::pair<TilePlace, Gap>> tile_gaps_;
  std::vector<TileChange> broken_tiles_;
  std::vector<std::pair<Body*, const Body*>> struck_;
};

}  // namespace tilewire::sim
