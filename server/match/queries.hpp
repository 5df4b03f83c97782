// Overlaps and rays that obey the filters.
#pragma once

#include <optional>
#include <vector>

#include "match/history.hpp"
#include "sim/touch.hpp"

namespace tilewire::match {

/// What a query may find.
struct Probe {
  const sim::Body* as = nullptr;
  std::optional<sim::Mask> only{};
  /// What the player who controls `as` was looking at.
  net::View view{};
  bool finds_bodies = true;
};

struct RayResult {
  sim::Identity hit{};
  std::vector<Cell> cells{};
  sim::RayImpact impact{};
};

std::vector<BodyId> find_overlapping(const sim::Stage& stage, const sim::Convex& shape, const Probe& probe);
std::optional<RayResult> cast_ray(const sim::Stage& stage, const History& history, Vec2 from, Vec2 heading,
                                  float range, const Probe& probe);

}  // namespace tilewire::match
