// Sweeps a body along a line, and finds the first thing that would stop it.
#pragma once

#include <optional>

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

struct CastHit {
  /// How far the body can go before it rests on the surface. It is a little below 0 if it is pressed into it.
  float distance = 0;
  /// Out of the surface.
  Vec2 normal{};
  Obstacle obstacle{};
};

/// Sweeps the body from the position `from` along `heading`, which has length 1. It respects filters, one-way
/// surfaces and vetoes. It ignores bodies with a controller, and surfaces that the body moves along or away
/// from.
std::optional<CastHit> cast_body(const BodyStore& store, Body& body, Vec2 from, Vec2 heading, float range);

}  // namespace tilewire::sim
