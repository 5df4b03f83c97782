// Overlaps and rays that obey the filters.
#pragma once

#include <optional>
#include <vector>

#include "match/game/lag_compensator.hpp"
#include "sim/contacts/touch.hpp"

namespace tilewire::match {

/// What a query may find.
struct QueryFilter {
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

std::vector<BodyId> find_overlapping(const sim::BodyStore& store, const sim::Convex& shape,
                                     const QueryFilter& query_filter);
std::optional<RayResult> cast_ray(const sim::BodyStore& store, const LagCompensator& lag_compensator,
                                  Vec2 from, Vec2 heading, float range, const QueryFilter& query_filter);

}  // namespace tilewire::match
