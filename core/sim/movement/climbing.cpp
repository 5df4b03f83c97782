#include "sim/movement/climbing.hpp"

#include <algorithm>

#include "base/internal_key.hpp"
#include "sim/movement/ground.hpp"
#include "sim/movement/surfaces.hpp"

namespace tilewire::sim {
namespace {

/// A climber stops with its feet this far over the ladder's top, where it stands on a floor of that height.
constexpr float top_clearance = 0.02F;

/// Whether the body stands on something that it cannot climb down through.
bool stands_on_solid_ground(BodyStore& store, Body& body) {
  const std::int32_t dropping = std::exchange(body.rollback.dropping, 1);
  const bool stands = find_ground(store, body, 0).has_value();
  body.rollback.dropping = dropping;
  return stands;
}

}  // namespace

bool climb(DrivenBody& body, float speed) {
  BodyStore& store = body.store(InternalKey{});
  Body& own = body.body(InternalKey{});
  const Vec2 move = body.input().move;
  const bool held_on = std::exchange(own.rollback.climbing, false);
  if (!store.compiled().surfaces().any_climb || (!held_on && std::abs(move.y) <= pressed_axis)) return false;
  const std::optional<Ladder> ladder = find_ladder(store, own);
  if (!ladder) return false;

  speed *= ladder->surface.speed;
  const float to_top = std::max(0.0F, own.shape_bounds().bottom() - ladder->top + top_clearance);
  const bool rises = move.y < 0 && to_top > top_clearance;
  // A body that has just jumped off must be able to get away.
  const bool is_jumping = body.velocity().y < ladder->velocity.y - speed - take_off_speed;
  if (!held_on && (is_jumping || (move.y < 0 && !rises))) return false;
  if (!rises && (move.y > 0 ? stands_on_solid_ground(store, own) : body.ground().has_value())) return false;

  if (move.y > 0) own.rollback.dropping = std::max(own.rollback.dropping, 1);
  const Vec2 pace = (length(move) > 1 ? unit(move) : move) * speed;
  body.set_velocity(ladder->velocity + ladder->surface.push +
                    Vec2{pace.x, std::max(pace.y, -to_top / body.dt())} - gravity_step(own, store.def()));
  own.rollback.climbing = true;
  return true;
}

}  // namespace tilewire::sim
