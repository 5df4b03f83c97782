#include "sim/mechanics/belts.hpp"

#include "sim/movement/grip.hpp"
#include "sim/movement/surfaces.hpp"

namespace tilewire::sim {

void carry_on_belts(BodyStore& store) {
  const WorldDef& def = store.def();
  if (!store.compiled().surfaces().any_push || def.gravity.y > 0) return;
  for (Body* body : store.active()) {
    const bool flies = body->properties.shooter != BodyId::none || body->kind->bullet;
    if (!body->dynamic() || body->driven() || flies) continue;
    const Surface surface = surface_under_centre(store, *body);
    if (surface.push == Vec2{}) continue;
    // This makes up for the damping of the step, so that the body keeps up with the belt.
    const Vec2 damped = surface.push * (body->kind->damping * def.dt());
    const float rate = length(surface.push) / seconds_to_speed * surface.grip;
    body->motion.velocity = moved_toward(body->motion.velocity, surface.push, rate * def.dt()) + damped;
    store.physics().push(*body);
  }
}

}  // namespace tilewire::sim
