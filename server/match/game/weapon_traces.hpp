// Finds what a ray weapon or a swing hits.
#pragma once

#include <vector>

#include "net/codec/game_event.hpp"
#include "sim/mechanics/weapons.hpp"
#include "sim/store/ray_cast.hpp"

namespace tilewire::match {

/// One ray of a weapon, or one body that a swing hits.
struct WeaponTrace {
  net::RayEvent ray{};
  /// If it has hit a body: how it looks to a client that cannot see that body.
  std::optional<net::RayEvent> without_target{};
  /// The impulse on that body.
  Vec2 knockback{};
};

/// A ray gives one trace. A swing gives one for each body that it hits, oldest first, or else one miss.
std::vector<WeaponTrace> trace_weapon(const sim::BodyStore& store, const sim::Body& shooter,
                                      const sim::FiredRay& fired, const sim::Rewind& rewind);

}  // namespace tilewire::match
