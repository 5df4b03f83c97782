#include "sim/mechanics/springs.hpp"

#include <algorithm>

#include "sim/tiles/tile_map.hpp"

namespace tilewire::sim {
namespace {

/// A body that moves away from a spring faster than this has already been launched.
constexpr float leaving_speed = 0.25F;

}  // namespace

void Springs::on_contact(const SolverContact& contact, const WorldDef& def) {
  check_landing(contact, def);
  if (contact.other.body != nullptr) check_landing(contact.reversed(), def);
}

void Springs::check_landing(const SolverContact& contact, const WorldDef& def) {
  const std::optional<Vec2>& spring = contact.other.material(def).spring;
  if (!spring || !contact.body->dynamic() || !faces_up(-contact.normal)) return;
  const float approach = dot(contact.body->motion.velocity - contact.other.velocity(), contact.normal);
  if (approach >= -leaving_speed) landed_.emplace_back(contact.body, *spring);
}

void Springs::launch(BodyStore& store) {
  for (const auto& [body, impulse] : landed_) {
    const float speed = std::min(length(impulse) / body->kind->mass, store.def().max_speed());
    body->motion.velocity = unit(impulse) * speed;
    body->motion.spin = 0;
    body->following.reset();
    store.activate(*body);
  }
}

}  // namespace tilewire::sim
