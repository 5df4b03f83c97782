#include "sim/mechanics/weapons.hpp"

namespace tilewire::sim {

void Weapons::step(BodyStore& store) {
  triggered_.clear();
  rays_.clear();
  refused_shots_ = 0;
  for (Body* body : store.active()) {
    if (body->ghost) continue;
    for (std::uint32_t i = 0; i < body->kind->weapons.size(); ++i) {
      const Weapon& weapon = body->kind->weapons[i];
      std::int32_t& cooldown = body->rollback.cooldowns[i];
      if (cooldown > 0) --cooldown;
      if (cooldown > 0 || (body->rollback.command.held & weapon.button) == 0) continue;
      cooldown = weapon.cooldown;
      if (!only_player_ || body->properties.player == *only_player_) triggered_.emplace_back(body, i);
    }
  }
  for (const auto& [shooter, index] : triggered_) fire(store, *shooter, index);
}

// A shot starts at the shooter's centre, because a muzzle can be inside a wall. Walls collide only at their
// outline, so a shot that started there would fly through the wall.
void Weapons::fire(BodyStore& store, Body& shooter, std::uint32_t index) {
  shooter.last_fired = store.tick();
  const Weapon& weapon = shooter.kind->weapons[index];
  const Vec2 heading = direction(shooter.motion.angle);
  if (!weapon.spawns) {
    rays_.push_back({shooter.id(), index, shooter.motion.position, heading});
    return;
  }
  if (!store.has_room_for_shot()) {
    ++refused_shots_;
    return;
  }
  BodyProperties properties = BodyProperties::of(store.def(), *weapon.spawns);
  properties.fired_by(shooter.properties);
  properties.weapon = index;
  store.spawn(std::move(properties), {shooter.motion.position, heading * weapon.speed, shooter.motion.angle});
}

}  // namespace tilewire::sim
