#include "sim/mechanics/belts.hpp"

#include <vector>

#include "sim/movement/grip.hpp"
#include "sim/movement/surfaces.hpp"

namespace tilewire::sim {
namespace {

bool can_be_carried(const Body& body) {
  const bool flies = body.properties.shooter != BodyId::none || body.kind->bullet;
  return body.dynamic() && !body.driven() && !flies;
}

bool is_belt(const Kind& kind) {
  for (PartIndex part = 0; part < kind.part_count(); ++part) {
    if (kind.material_of(part).surface.push != Vec2{}) return true;
  }
  return false;
}

/// A belt that is a body can move under a sleeping crate. It has no contact that would wake the crate.
void activate_bodies_on_belts(BodyStore& store) {
  thread_local std::vector<Body*> near;
  thread_local std::vector<Body*> found;
  found.clear();
  for (const Body* belt : store.active()) {
    if (!is_belt(*belt->kind)) continue;
    store.physics().near(belt->bounds(), near);
    for (Body* body : near) {
      if (!body->active() && can_be_carried(*body) && surface_under_centre(store, *body).push != Vec2{})
        found.push_back(body);
    }
  }
  for (Body* body : found) store.activate(*body);
}

}  // namespace

void carry_on_belts(BodyStore& store) {
  const WorldDef& def = store.def();
  if (!store.compiled().surfaces().any_push || def.gravity.y > 0) return;
  if (store.compiled().surfaces().on_bodies) activate_bodies_on_belts(store);
  for (Body* body : store.active()) {
    if (!can_be_carried(*body)) continue;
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
