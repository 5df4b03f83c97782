#include "sim/world.hpp"

#include <algorithm>
#include <utility>

#include "sim/access.hpp"
#include "sim/bodies/path.hpp"
#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

/// An undriven body slower than this is left unrounded, or the rounding would keep stacks awake.
constexpr float settling_speed = 0.25F;
constexpr float settling_spin = 15;

bool has_left(const Body& body, const WorldDef& def) {
  if (!in_world(body.motion.position)) return true;
  const Rect map = def.map.bounds();
  const Rect own = body.bounds();
  const auto open = [&](Side side) { return def.edges[side] == Edge::open; };
  return (open(left_side) && own.right() < map.x) || (open(right_side) && own.x > map.right()) ||
         (open(top_side) && own.bottom() < map.y) || (open(bottom_side) && own.y > map.bottom());
}

/// Rounding to the nearest step would undo the damping, and the body would creep for ever.
Vec2 cut_toward_zero(Vec2 v) {
  return Vec2{std::trunc(v.x * steps_per_tile), std::trunc(v.y * steps_per_tile)} / steps_per_tile;
}

void start_passing(Body& body, const Body& other) {
  if (body.dynamic() && body.rollback.passing.size() < max_passing)
    body.rollback.passing.push_back(other.id());
}

}  // namespace

World::World(std::shared_ptr<const CompiledWorld> compiled, std::optional<PlayerId> predicting)
    : store_(std::move(compiled)),
      predicting_(predicting),
      touches_(store_),
      hooks_{.blocks = [this](const SolverContact& contact) { return blocks(contact); },
             .watches = [this](const Body& body) { return !predicting_ && store_.watched(body); },
             .pushed = [this](Body& body, const Obstacle& other,
                              float impulse) { touches_.add_impulse(body, other, impulse); }},
      next_id_(predicting ? first_predicted_id : 1) {}

void World::step() {
  store_.set_tick(tick() + 1);
  store_.physics().begin_tick();
  for (const auto& body : store_.bodies()) body->before = body->motion;

  follow_paths();
  drive_bodies();
  touches_.look_before();
  spacing_.keep_apart(store_, touches_);

  store_.physics().step(hooks_);
  release_springs();
  round_motion();
  carry_bodies();

  forget_parted();
  const std::vector<ContactSample>& samples = touches_.look_after();
  if (!predicting_) {
    contacts_.compare(samples, touches_, store_);
    platforms_.inspect(store_);
  }
  find_pending_removals();
}

void World::follow_paths() {
  for (const auto& body : store_.bodies()) {
    if (!follows_path(*body)) continue;
    body->motion.velocity = anchored_motion(def(), body->properties, as_double(tick())).velocity;
    store_.physics().push(*body);
  }
}

void World::drive_bodies() {
  volleys_.clear();
  rays_.clear();
  for (const auto& body : store_.bodies()) {
    if (body->ghost) continue;
    if (body->properties.frozen_at(tick())) body->rollback.command = {};
    if (body->driven()) {
      auto driven = Access::make<DrivenBody>(*body, store_);
      store_.compiled().controller(body->properties.kind)->drive(driven);
      store_.physics().push(*body);
    }
    for (std::uint32_t i = 0; i < body->kind->weapons.size(); ++i) {
      const Weapon& weapon = body->kind->weapons[i];
      std::int32_t& cooldown = body->rollback.cooldowns[i];
      if (cooldown > 0) --cooldown;
      if (cooldown > 0 || (body->rollback.command.held & weapon.button) == 0) continue;
      cooldown = weapon.cooldown;
      volleys_.emplace_back(body.get(), i);
    }
    body->pressed = std::exchange(body->rollback.command.pressed, 0);
  }
  for (const auto& [shooter, weapon] : volleys_) fire(*shooter, weapon);
}

// A shot starts at the shooter's centre. An outline has no inside, so one born at a muzzle in a wall would
// fly through that wall.
void World::fire(Body& shooter, std::uint32_t weapon) {
  if (predicting_ && shooter.properties.player != *predicting_) return;
  shooter.last_fired = tick();
  const Weapon& fired = shooter.kind->weapons[weapon];
  const Vec2 heading = direction(shooter.motion.angle);
  if (!fired.spawns) {
    rays_.push_back({shooter.id(), weapon, shooter.motion.position, heading});
    return;
  }
  if (store_.bodies().size() >= max_bodies) return;
  BodyProperties properties = BodyProperties::of(def(), *fired.spawns);
  properties.fired_by(shooter.properties);
  properties.weapon = weapon;
  spawn(std::move(properties), {shooter.motion.position, heading * fired.speed, shooter.motion.angle});
}

bool World::blocks(const SolverContact& contact) {
  Body& body = *contact.body;
  Body* other = contact.other.body;
  const auto spent = [](const Body* b) {
    return b != nullptr && b->pending_removal && b->motion.position != b->removal_position;
  };
  if (spent(&body) || spent(other)) return false;

  if (other != nullptr && store_.vetoed(contact)) {
    start_passing(body, *other);
    start_passing(*other, body);
  }
  // If neither has moved yet, this is the touch that the end of the last tick saw.
  const auto travelled = [](const Body* b) {
    return b != nullptr && b->motion.position != b->before.position;
  };
  if (travelled(&body) || travelled(other)) touches_.look_at(body, contact.other);

  if (!store_.holds(contact) || (other != nullptr && spacing_.untangling(body, *other))) return false;
  load_spring(contact);
  if (other != nullptr) load_spring(contact.reversed());
  return true;
}

void World::load_spring(const SolverContact& contact) {
  const std::optional<Vec2>& spring = contact.other.surface(def()).spring;
  if (!spring || !contact.body->dynamic() || !faces_up(-contact.normal)) return;
  const bool leaving =
      dot(contact.body->motion.velocity - contact.other.velocity(), contact.normal) < -settling_speed;
  if (!leaving) sprung_.emplace_back(contact.body, *spring);
}

void World::release_springs() {
  for (const auto& [body, impulse] : sprung_) {
    const float speed = std::min(length(impulse) / body->kind->mass, def().max_speed());
    body->motion.velocity = unit(impulse) * speed;
    body->motion.spin = 0;
  }
  sprung_.clear();
}

void World::round_motion() {
  for (const auto& each : store_.bodies()) {
    Body& body = *each;
    Motion& motion = body.motion;
    if (body.type() == BodyType::fixed) continue;
    if (body.pending_removal) motion.position = body.removal_position;
    const bool settling = length(motion.velocity) < settling_speed && std::abs(motion.spin) < settling_spin;
    if (follows_path(body)) {
      motion = anchored_motion(def(), body.properties, as_double(tick()));
    } else if (settling && !body.driven() && !body.pending_removal) {
      continue;
    } else {
      if (body.kind->damping > 0) motion.velocity = cut_toward_zero(motion.velocity);
      motion = motion.rounded();
    }
    if (body.pending_removal || follows_path(body)) {
      store_.physics().adjust(body);
    } else {
      store_.physics().round(body);
    }
  }
}

void World::carry_bodies() {
  for (const auto& body : store_.bodies()) {
    const Body* carrier =
        body->properties.carrier == BodyId::none ? nullptr : store_.find(body->properties.carrier);
    if (carrier == nullptr) continue;
    body->motion = {carrier->motion.position + body->properties.carry_offset, carrier->motion.velocity,
                    body->motion.angle};
    store_.physics().adjust(*body);
  }
}

void World::forget_parted() {
  for (const auto& body : store_.bodies()) {
    std::erase_if(body->rollback.passing, [&](BodyId id) {
      const Body* other = store_.find(id);
      return other == nullptr || gap(*body, *other).distance > parting_distance;
    });
  }
}

void World::find_pending_removals() {
  pending_removals_.clear();
  for (const auto& body : store_.bodies()) {
    const std::optional<std::int32_t>& lifetime = body->kind->lifetime;
    if (!body->pending_removal && lifetime && tick() - body->properties.born >= *lifetime)
      body->pending_removal = Removal::expired;
    if (!body->pending_removal && body->moved() && !follows_path(*body) && has_left(*body, def()))
      body->pending_removal = Removal::left_map;
    if (body->pending_removal) pending_removals_.push_back(body->id());
    body->disturbed = false;
  }
}

void World::anchor(BodyProperties& properties, const Motion& motion) const {
  const Kind& kind = def().kinds[properties.kind];
  const bool anchored = is_anchored(kind, properties);
  properties.anchor = anchored ? motion.position : Vec2{};
  properties.anchor_angle = anchored ? motion.angle : 0;
  if (kind.path && follows_path(kind, properties)) {
    properties.anchor -=
        path_offset(*kind.path, static_cast<double>(tick() - properties.born), def().tick_rate);
  }
}

Body& World::spawn(BodyProperties properties, const Motion& motion) {
  if (!predicting_ && next_id_ == first_predicted_id) throw Error("the match has used up its body ids");
  if (store_.bodies().size() >= max_bodies) throw Error("the match has too many bodies");
  properties.id = BodyId{next_id_};
  next_id_ = std::max(next_id_ + 1, predicting_ ? first_predicted_id : 1);
  properties.born = tick();
  Motion start = motion.rounded();
  if (properties.type == BodyType::fixed) start = {.position = start.position, .angle = start.angle};
  anchor(properties, start);
  return store_.add(properties, start);
}

void World::remove(Body& body) {
  const BodyId id = body.id();
  contacts_.part([&](const Touch& touch) { return touch.key.involves(id); });
  store_.remove(body);
  for (const auto& carried : store_.bodies()) {
    if (carried->properties.carrier != id || predicting_) continue;
    BodyProperties properties = carried->properties;
    properties.carrier = BodyId::none;
    set_properties(*carried, std::move(properties));
  }
}

void World::teleport(Body& body, Vec2 position) {
  contacts_.part([&](const Touch& touch) { return touch.key.involves(body.id()); });
  BodyProperties properties = body.properties;
  ++properties.teleports;
  store_.set_properties(body, properties);
  body.rollback.passing.clear();
  set_motion(body, {position, body.motion.velocity, body.motion.angle, body.motion.spin});
}

void World::set_motion(Body& body, const Motion& motion) {
  Motion next = motion.rounded();
  if (body.type() == BodyType::fixed) next = {.position = next.position, .angle = next.angle};
  store_.place(body, next);
  BodyProperties properties = body.properties;
  anchor(properties, next);
  store_.set_properties(body, properties);
}

void World::set_properties(Body& body, BodyProperties properties) {
  const bool retyped =
      properties.type != body.properties.type || properties.carrier != body.properties.carrier;
  const bool refiltered = retyped || properties.filter != body.properties.filter;
  if (retyped) {
    if (properties.type != BodyType::dynamic)
      body.motion = {.position = body.motion.position, .angle = body.motion.angle};
    anchor(properties, body.motion);
  }
  store_.set_properties(body, properties);
  if (!refiltered) return;
  contacts_.part([&](const Touch& touch) {
    if (!touch.key.involves(body.id())) return false;
    return !store_
                .relation(*store_.find(touch.key.body), {store_.find(touch.key.other), touch.key.tile_class})
                .reports;
  });
}

void World::set_tile(const TileChange& change) {
  store_.set_tile(change);
  const ClassSet remaining = store_.tiles().classes_at(change.place.cell);
  contacts_.part([&](Touch& touch) {
    if (touch.key.tile_class == no_class || (class_bit(touch.key.tile_class) & remaining) != 0) return false;
    if (touch.cells.size() == 1) return touch.cells.front() == change.place.cell;
    std::erase(touch.cells, change.place.cell);
    return false;
  });
}

}  // namespace tilewire::sim
