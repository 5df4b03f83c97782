// Helps a top-down body into a narrow opening in a wall that it slides along. One tick's travel can be longer
// than the stretch in which the body fits, so it would otherwise skip the opening.
#pragma once

#include <optional>

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

struct Doorway {
  /// How far the body must still go along the wall to line up with the opening.
  float distance = 0;
  /// Whether the wall would be in the way again if the body went on for another tick or two.
  bool narrow = false;
};

/// Whether a wall is right next to the body, in the direction `toward`.
bool is_against_wall(const BodyStore& store, Body& body, Vec2 toward);
/// The opening in the direction `toward` that the body reaches within `travel`, if any. Both vectors lie
/// along an axis.
std::optional<Doorway> find_doorway(const BodyStore& store, Body& body, Vec2 toward, Vec2 travel);

}  // namespace tilewire::sim
