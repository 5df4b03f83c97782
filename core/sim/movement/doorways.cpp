#include "sim/movement/doorways.hpp"

#include <cmath>

#include "sim/physics/shape_cast.hpp"

namespace tilewire::sim {
namespace {

constexpr float wall_reach = 0.05F;
constexpr int max_wall_parts = 8;

std::optional<CastHit> wall_at(const BodyStore& store, Body& body, Vec2 shift, Vec2 toward) {
  std::optional<CastHit> hit = cast_body(store, body, body.motion.position + shift, toward, wall_reach);
  return hit && !hit->obstacle.dynamic() ? hit : std::nullopt;
}

/// How far a rectangle reaches along an axis.
float front_of(const Rect& rect, Vec2 axis) {
  return dot(rect.centre(), axis) + std::abs(dot({rect.width, rect.height}, axis)) / 2;
}

}  // namespace

bool is_against_wall(const BodyStore& store, Body& body, Vec2 toward) {
  return wall_at(store, body, {}, toward).has_value();
}

std::optional<Doorway> find_doorway(const BodyStore& store, Body& body, Vec2 toward, Vec2 travel) {
  const Vec2 along = unit(travel);
  const float own_back = -front_of(body.bounds(), -along);
  float distance = 0;
  for (int part = 0; part < max_wall_parts && distance <= length(travel); ++part) {
    const std::optional<CastHit> wall = wall_at(store, body, along * distance, toward);
    if (!wall) {
      const auto blocked_after = [&](float ticks) {
        return wall_at(store, body, along * distance + travel * ticks, toward).has_value();
      };
      const bool wall_behind = distance > 0 || blocked_after(-1) || blocked_after(-2);
      if (!wall_behind) break;
      return Doorway{distance, blocked_after(1) || blocked_after(2)};
    }
    const float past_wall = front_of(wall->part, along) - own_back;
    if (past_wall <= distance) break;
    distance = past_wall;
  }
  return std::nullopt;
}

}  // namespace tilewire::sim
