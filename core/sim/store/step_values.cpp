#include "sim/store/step_values.hpp"

#include <algorithm>

#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

void set_number(Body& body, const std::string& name, double amount) {
  if (number_in(body.properties.values, name) == amount) return;
  body.properties.values.insert_or_assign(name, amount);
  ++body.revision;
}

bool needs_ammo(const Weapon& weapon) { return !weapon.ammo.empty(); }

}  // namespace

bool has_step_values(const Kind& kind) {
  return !kind.controller.shared_slots.empty() || std::ranges::any_of(kind.weapons, needs_ammo);
}

void copy_slots_to_values(Body& body) {
  const ControllerTraits& controller = body.kind->controller;
  for (const std::uint8_t slot : controller.shared_slots)
    set_number(body, controller.slot_names[slot], from_steps(body.rollback.slots[slot]));
}

void copy_values_to_slots(Body& body) {
  const ControllerTraits& controller = body.kind->controller;
  for (const std::uint8_t slot : controller.shared_slots) {
    const double amount = number_in(body.properties.values, controller.slot_names[slot]);
    body.rollback.slots[slot] =
        to_steps(static_cast<float>(std::clamp<double>(amount, -slot_limit, slot_limit)));
  }
}

bool take_ammo(Body& body, const Weapon& weapon) {
  if (!needs_ammo(weapon)) return true;
  const double left = number_in(body.properties.values, weapon.ammo);
  if (left < 1) return false;
  set_number(body, weapon.ammo, left - 1);
  // The ammunition may be a slot of the controller too.
  copy_values_to_slots(body);
  return true;
}

std::vector<double> ammo_of(const Body& body) {
  std::vector<double> ammo;
  for (const Weapon& weapon : body.kind->weapons) {
    if (needs_ammo(weapon)) ammo.push_back(number_in(body.properties.values, weapon.ammo));
  }
  return ammo;
}

void set_ammo(Body& body, std::span<const double> ammo) {
  for (std::size_t next = 0; const Weapon& weapon : body.kind->weapons) {
    if (needs_ammo(weapon) && next < ammo.size()) set_number(body, weapon.ammo, ammo[next++]);
  }
}

}  // namespace tilewire::sim
