// The grid that motion is rounded to, and the ranges in which Box2D works correctly.
//
// The server and the client both round after every tick. The integers on the wire are therefore the exact
// state, and not an approximation of it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "tilewire/types.hpp"

namespace tilewire::sim {

inline constexpr float steps_per_tile = 4096;
inline constexpr float degrees_per_step = 360.0F / 65536;

/// Box2D silently caps a body's travel in one step at this.
inline constexpr float max_tiles_per_tick = 2;
/// Box2D silently caps a body's rotation in one step at this: a quarter turn.
inline constexpr float max_degrees_per_tick = 90;
/// A body further than this from the origin is removed, whatever the map's edges are set to.
inline constexpr float world_limit = 30000;

/// Rounds to the nearest integer, within a range that leaves room to subtract two results.
inline std::int32_t nearest(float value) {
  constexpr float most = 2.1e9F;
  return static_cast<std::int32_t>(std::lrint(std::clamp(value, -most, most)));
}

inline std::int32_t to_steps(float tiles) { return nearest(tiles * steps_per_tile); }
inline float from_steps(std::int32_t steps) { return static_cast<float>(steps) / steps_per_tile; }
inline Vec2 on_grid(Vec2 v) { return {from_steps(to_steps(v.x)), from_steps(to_steps(v.y))}; }

inline std::int32_t to_turn_steps(float degrees) { return nearest(degrees / degrees_per_step); }
inline float from_turn_steps(std::int32_t steps) { return static_cast<float>(steps) * degrees_per_step; }

/// The angle on the grid, above -180 and at most 180.
inline float angle_on_grid(float degrees) {
  const float within = std::abs(degrees) <= 180 ? degrees : std::remainder(degrees, 360.0F);
  const float wrapped = from_turn_steps(to_turn_steps(within));
  return wrapped == -180 ? 180 : wrapped;
}

inline float to_radians(float degrees) { return degrees * (std::numbers::pi_v<float> / 180); }
inline float to_degrees(float radians) { return radians * (180 / std::numbers::pi_v<float>); }

inline bool finite(Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }
inline bool in_world(Vec2 v) { return std::abs(v.x) <= world_limit && std::abs(v.y) <= world_limit; }
inline bool in_world(const Rect& r) {
  return r.width >= 0 && r.height >= 0 && in_world(Vec2{r.x, r.y}) && in_world(Vec2{r.right(), r.bottom()});
}

/// For times between two ticks.
inline double as_double(Tick tick) { return static_cast<double>(number(tick)); }

inline Vec2 lerp(Vec2 a, Vec2 b, float share) { return a + (b - a) * share; }
inline float lerp_angle(float a, float b, float share) { return a + std::remainder(b - a, 360.0F) * share; }

}  // namespace tilewire::sim
