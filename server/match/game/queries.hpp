// Overlap queries and ray casts that respect the collision filters.
#pragma once

#include <optional>
#include <vector>

#include "match/game/lag_compensator.hpp"
#include "net/codec/game_event.hpp"
#include "sim/contacts/touch.hpp"
#include "sim/mechanics/weapons.hpp"

namespace tilewire::match {

/// What a query may find.
struct QueryFilter {
  /// The query finds what this body collides with, unless `only` is set.
  const sim::Body* as = nullptr;
  std::optional<sim::Mask> only{};
  /// What the player who controls `as` saw, for lag compensation.
  net::View view{};
  bool finds_bodies = true;
};

struct RayResult {
  sim::Identity hit{};
  std::vector<Cell> cells{};
  sim::RayImpact impact{};
};

std::vector<BodyId> find_overlapping(const sim::BodyStore& store, const sim::Convex& shape,
                                     const QueryFilter& filter);
std::optional<RayResult> cast_ray(const sim::BodyStore& store, const LagCompensator& lag_compensator,
                                  Vec2 from, Vec2 heading, float range, const QueryFilter& filter);

/// Finds what a ray weapon hits, and returns the event for it. `filter.as` is the shooter.
net::RayEvent trace_weapon(const sim::BodyStore& store, const LagCompensator& lag_compensator,
                           const sim::FiredRay& ray, const QueryFilter& filter);

}  // namespace tilewire::match
