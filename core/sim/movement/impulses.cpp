#include "sim/movement/impulses.hpp"

#include "sim/math/units.hpp"

namespace tilewire::sim {

Vec2 within_max_speed(Vec2 velocity, const WorldDef& def) {
  return length(velocity) > def.max_speed() ? unit(velocity) * def.max_speed() : velocity;
}

void apply_impulse(BodyStore& store, Body& body, Vec2 impulse) {
  if (!body.dynamic() || impulse == Vec2{}) return;
  const Vec2 change = impulse / body.kind->mass;
  body.motion.velocity = on_grid(within_max_speed(body.motion.velocity + change, store.def()));
  if (body.kind->controller.recovery > 0) {
    const Vec2 sum = within_max_speed(knockback_velocity(body) + change, store.def());
    body.rollback.knockback = {to_steps(sum.x), to_steps(sum.y)};
  }
  body.rollback.climbing = false;
  store.activate(body);
  store.physics().push(body);
}

void knock_back(BodyStore& store, Body& body, const Body& shot) {
  // A mine stands still, and throws a body away from itself.
  const Vec2 way =
      shot.before.velocity != Vec2{} ? shot.before.velocity : body.motion.position - shot.motion.position;
  apply_impulse(store, body, unit(way) * shot.kind->knockback);
}

Vec2 knockback_velocity(const Body& body) {
  return {from_steps(body.rollback.knockback.x), from_steps(body.rollback.knockback.y)};
}

void fade_knockback(Body& body) {
  Knockback& knockback = body.rollback.knockback;
  if (knockback == Knockback{}) return;
  const std::int64_t left = std::int64_t{body.kind->controller.recovery} - knockback.age;
  const auto faded = [&](std::int32_t steps) { return static_cast<std::int32_t>(steps * (left - 1) / left); };
  knockback = left > 1 ? Knockback{faded(knockback.x), faded(knockback.y), knockback.age + 1} : Knockback{};
}

}  // namespace tilewire::sim
