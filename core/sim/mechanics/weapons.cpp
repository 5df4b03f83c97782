#include "sim/mechanics/weapons.hpp"

#include "sim/movement/impulses.hpp"
#include "sim/movement/terrain.hpp"
#include "sim/store/step_values.hpp"

namespace tilewire::sim {
namespace {

/// The angle of one pellet, from where the shooter faces. In a full circle, the last must not meet the first.
float pellet_angle(const Weapon& weapon, std::uint32_t pellet) {
  if (weapon.count == 1) return 0;
  const auto index = static_cast<float>(pellet);
  const auto count = static_cast<float>(weapon.count);
  return weapon.spread < 360 ? weapon.spread * (index / (count - 1) - 0.5F) : 360 * index / count;
}

void recoil(BodyStore& store, Body& shooter, const Weapon& weapon) {
  if (weapon.recoil == 0) return;
  apply_impulse(store, shooter, direction(shooter.motion.angle) * -weapon.recoil);
  if (shooter.following) begin_following_terrain(store, shooter);
}

}  // namespace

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
      if (cooldown > 0 || (body->rollback.command.held & weapon.button) == 0 || !take_ammo(*body, weapon))
        continue;
      cooldown = weapon.cooldown;
      recoil(store, *body, weapon);
      if (!only_player_ || body->properties.player == *only_player_) triggered_.emplace_back(body, i);
    }
  }
  for (const auto& [shooter, index] : triggered_) {
    for (std::uint32_t pellet = 0; pellet < shooter->kind->weapons[index].count; ++pellet)
      fire(store, *shooter, index, pellet);
  }
}

// A shot starts at the shooter's centre, because a muzzle can be inside a wall. Walls collide only at their
// outline, so a shot that started there would fly through the wall.
void Weapons::fire(BodyStore& store, Body& shooter, std::uint32_t index, std::uint32_t pellet) {
  shooter.last_fired = store.tick();
  const Weapon& weapon = shooter.kind->weapons[index];
  const float angle = shooter.motion.angle + pellet_angle(weapon, pellet);
  const Vec2 heading = direction(angle);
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
  properties.pellet = pellet;
  store.spawn(std::move(properties), {shooter.motion.position, heading * weapon.speed, angle});
}

}  // namespace tilewire::sim
