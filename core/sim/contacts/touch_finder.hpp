// Finds the pairs that touch during a tick, and dooms the bodies that a touch removes.
//
// It measures the shapes itself. Box2D's contacts are a step out of date, know nothing of the inside of an
// outline, and do not form without a dynamic body. They only tell it when to look, in the middle of a step.
#pragma once

#include <vector>

#include "sim/contacts/touch.hpp"
#include "sim/physics/body_store.hpp"

namespace tilewire::sim {

/// A solid contact ends only this far apart, or jostling bodies would begin and end it over and over.
inline constexpr float parting_distance = 0.05F;

class TouchFinder {
 public:
  explicit TouchFinder(BodyStore& store) : store_(&store), walls_(edge_walls(store.def())) {}

  /// Starts a tick, and looks round the bodies that were disturbed since the last.
  void look_before();
  /// Looks at a pair that has met in the middle of the step.
  void look_at(Body& body, const Obstacle& other);
  void add_impulse(const Body& body, const Obstacle& other, float impulse);
  /// Looks round the bodies that have moved, and returns one sighting for each pair, by key.
  const std::vector<ContactSample>& look_after();
  /// The sum of this tick's impulses between a pair.
  float impulse(PairKey key) const;

 private:
  void look_round(Body& body);
  void look_at_body(Body& body, Body& other);
  void look_at_tiles(Body& body);
  void look_at_class(Body& body, ClassIndex tile_class);
  void look_at_edge(Body& body);
  /// Returns the sighting, if the pair is near enough and reports.
  ContactSample* record(Body& body, const Obstacle& other, const Gap& found);
  void merge();

  BodyStore* store_;
  Shape walls_;
  bool lasting_ = false;
  std::vector<ContactSample> samples_;
  std::vector<std::pair<PairKey, float>> impulses_;
  std::vector<Body*> near_;
  std::vector<std::pair<Cell, Gap>> cell_gaps_;
};

}  // namespace tilewire::sim
