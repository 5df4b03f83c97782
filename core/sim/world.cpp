#include "sim/world.hpp"

#include <algorithm>
#include <utility>

#include "sim/access.hpp"
#include "sim/path.hpp"
#include "sim/units.hpp"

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
  if (body.dynamic() && body.memory.passing.size() < max_passing) body.memory.passing.push_back(other.id());
}

}  // namespace

World::World(std::shared_ptr<const Rules> rules, std::optional<PlayerId> predicting)
    : stage_(std::move(rules)),
      predicting_(predicting),
      touches_(stage_),
      hooks_{.blocks = [this](const Meeting& meeting) { return blocks(meeting); },
             .watches = [this](const Body& body) { return !predicting_ && stage_.watched(body); },
             .pushed = [this](Body& body, const Obstacle& other,
                              float impulse) { touches_.add_impulse(body, other, impulse); }},
      next_id_(predicting ? first_predicted_id : 1) {}

void World::step() {
  stage_.set_tick(tick() + 1);
  stage_.physics().begin_tick();
  for (const auto& body : stage_.bodies()) body->before = body->motion;

  follow_paths();
  drive_bodies();
  touches_.look_before();
  spacing_.keep_apart(stage_, touches_);

  stage_.physics().step(hooks_);
  release_springs();
  round_motion();
  carry_bodies();

  forget_parted();
  const std::vector<Sighting>& sightings = touches_.look_after();
  if (!predicting_) {
    contacts_.compare(sightings, touches_, stage_);
    platforms_.inspect(stage_);
  }
  find_doomed();
}

void World::follow_paths() {
  for (const auto& body : stage_.bodies()) {
    if (!follows_path(*body)) continue;
    body->motion.velocity = anchored_motion(def(), body->facts, as_double(tick())).velocity;
    stage_.physics().push(*body);
  }
}

void World::drive_bodies() {
  volleys_.clear();
  rays_.clear();
  for (const auto& body : stage_.bodies()) {
    if (body->stand_in) continue;
    if (body->facts.frozen_at(tick())) body->memory.command = {};
    if (body->driven()) {
      auto driven = Access::make<DrivenBody>(*body, stage_);
      stage_.rules().controller(body->facts.kind)->drive(driven);
      stage_.physics().push(*body);
    }
    for (std::uint32_t i = 0; i < body->kind->weapons.size(); ++i) {
      const Weapon& weapon = body->kind->weapons[i];
      std::int32_t& cooldown = body->memory.cooldowns[i];
      if (cooldown > 0) --cooldown;
      if (cooldown > 0 || (body->memory.command.held & weapon.button) == 0) continue;
      cooldown = weapon.cooldown;
      volleys_.emplace_back(body.get(), i);
    }
    body->pressed = std::exchange(body->memory.command.pressed, 0);
  }
  for (const auto& [shooter, weapon] : volleys_) fire(*shooter, weapon);
}

// A shot starts at the shooter's centre. An outline has no inside, so one born at a muzzle in a wall would
// fly through that wall.
void World::fire(Body& shooter, std::uint32_t weapon) {
  if (predicting_ && shooter.facts.player != *predicting_) return;
  shooter.last_fired = tick();
  const Weapon& fired = shooter.kind->weapons[weapon];
  const Vec2 heading = direction(shooter.motion.angle);
  if (!fired.spawns) {
    rays_.push_back({shooter.id(), weapon, shooter.motion.position, heading});
    return;
  }
  if (stage_.bodies().size() >= max_bodies) return;
  Facts facts = Facts::of(def(), *fired.spawns);
  facts.fired_by(shooter.facts);
  facts.weapon = weapon;
  spawn(std::move(facts), {shooter.motion.position, heading * fired.speed, shooter.motion.angle});
}

bool World::blocks(const Meeting& meeting) {
  Body& body = *meeting.body;
  Body* other = meeting.other.body;
  const auto spent = [](const Body* b) {
    return b != nullptr && b->doom && b->motion.position != b->doomed_at;
  };
  if (spent(&body) || spent(other)) return false;

  if (other != nullptr && stage_.vetoed(meeting)) {
    start_passing(body, *other);
    start_passing(*other, body);
  }
  // If neither has moved yet, this is the touch that the end of the last tick saw.
  const auto travelled = [](const Body* b) {
    return b != nullptr && b->motion.position != b->before.position;
  };
  if (travelled(&body) || travelled(other)) touches_.look_at(body, meeting.other);

  if (!stage_.holds(meeting) || (other != nullptr && spacing_.untangling(body, *other))) return false;
  load_spring(meeting);
  if (other != nullptr) load_spring(meeting.reversed());
  return true;
}

void World::load_spring(const Meeting& meeting) {
  const std::optional<Vec2>& spring = meeting.other.surface(def()).spring;
  if (!spring || !meeting.body->dynamic() || !faces_up(-meeting.normal)) return;
  const bool leaving =
      dot(meeting.body->motion.velocity - meeting.other.velocity(), meeting.normal) < -settling_speed;
  if (!leaving) sprung_.emplace_back(meeting.body, *spring);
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
  for (const auto& each : stage_.bodies()) {
    Body& body = *each;
    Motion& motion = body.motion;
    if (body.type() == BodyType::fixed) continue;
    if (body.doom) motion.position = body.doomed_at;
    const bool settling = length(motion.velocity) < settling_speed && std::abs(motion.spin) < settling_spin;
    if (follows_path(body)) {
      motion = anchored_motion(def(), body.facts, as_double(tick()));
    } else if (settling && !body.driven() && !body.doom) {
      continue;
    } else {
      if (body.kind->damping > 0) motion.velocity = cut_toward_zero(motion.velocity);
      motion = motion.rounded();
    }
    if (body.doom || follows_path(body)) {
      stage_.physics().adjust(body);
    } else {
      stage_.physics().round(body);
    }
  }
}

void World::carry_bodies() {
  for (const auto& body : stage_.bodies()) {
    const Body* carrier = body->facts.carrier == BodyId::none ? nullptr : stage_.find(body->facts.carrier);
    if (carrier == nullptr) continue;
    body->motion = {carrier->motion.position + body->facts.carry_offset, carrier->motion.velocity,
                    body->motion.angle};
    stage_.physics().adjust(*body);
  }
}

void World::forget_parted() {
  for (const auto& body : stage_.bodies()) {
    std::erase_if(body->memory.passing, [&](BodyId id) {
      const Body* other = stage_.find(id);
      return other == nullptr || gap(*body, *other).distance > parting_distance;
    });
  }
}

void World::find_doomed() {
  doomed_.clear();
  for (const auto& body : stage_.bodies()) {
    const std::optional<std::int32_t>& lifetime = body->kind->lifetime;
    if (!body->doom && lifetime && tick() - body->facts.born >= *lifetime) body->doom = Removal::expired;
    if (!body->doom && body->moved() && !follows_path(*body) && has_left(*body, def()))
      body->doom = Removal::left_map;
    if (body->doom) doomed_.push_back(body->id());
    body->disturbed = false;
  }
}

void World::anchor(Facts& facts, const Motion& motion) const {
  const Kind& kind = def().kinds[facts.kind];
  const bool anchored = is_anchored(kind, facts);
  facts.anchor = anchored ? motion.position : Vec2{};
  facts.anchor_angle = anchored ? motion.angle : 0;
  if (kind.path && follows_path(kind, facts)) {
    facts.anchor -= path_offset(*kind.path, static_cast<double>(tick() - facts.born), def().tick_rate);
  }
}

Body& World::spawn(Facts facts, const Motion& motion) {
  if (!predicting_ && next_id_ == first_predicted_id) throw Error("the match has used up its body ids");
  if (stage_.bodies().size() >= max_bodies) throw Error("the match has too many bodies");
  facts.id = BodyId{next_id_};
  next_id_ = std::max(next_id_ + 1, predicting_ ? first_predicted_id : 1);
  facts.born = tick();
  Motion start = motion.rounded();
  if (facts.type == BodyType::fixed) start = {.position = start.position, .angle = start.angle};
  anchor(facts, start);
  return stage_.add(facts, start);
}

void World::remove(Body& body) {
  const BodyId id = body.id();
  contacts_.part([&](const Touch& touch) { return touch.key.involves(id); });
  stage_.remove(body);
  for (const auto& carried : stage_.bodies()) {
    if (carried->facts.carrier != id || predicting_) continue;
    Facts facts = carried->facts;
    facts.carrier = BodyId::none;
    restate(*carried, std::move(facts));
  }
}

void World::teleport(Body& body, Vec2 position) {
  contacts_.part([&](const Touch& touch) { return touch.key.involves(body.id()); });
  Facts facts = body.facts;
  ++facts.teleports;
  stage_.restate(body, facts);
  body.memory.passing.clear();
  set_motion(body, {position, body.motion.velocity, body.motion.angle, body.motion.spin});
}

void World::set_motion(Body& body, const Motion& motion) {
  Motion next = motion.rounded();
  if (body.type() == BodyType::fixed) next = {.position = next.position, .angle = next.angle};
  stage_.place(body, next);
  Facts facts = body.facts;
  anchor(facts, next);
  stage_.restate(body, facts);
}

void World::restate(Body& body, Facts facts) {
  const bool retyped = facts.type != body.facts.type || facts.carrier != body.facts.carrier;
  const bool refiltered = retyped || facts.filter != body.facts.filter;
  if (retyped) {
    if (facts.type != BodyType::dynamic)
      body.motion = {.position = body.motion.position, .angle = body.motion.angle};
    anchor(facts, body.motion);
  }
  stage_.restate(body, facts);
  if (!refiltered) return;
  contacts_.part([&](const Touch& touch) {
    if (!touch.key.involves(body.id())) return false;
    return !stage_
                .relation(*stage_.find(touch.key.body), {stage_.find(touch.key.other), touch.key.tile_class})
                .reports;
  });
}

void World::set_tile(const TileChange& change) {
  stage_.set_tile(change);
  const ClassSet remaining = stage_.tiles().classes_at(change.place.cell);
  contacts_.part([&](Touch& touch) {
    if (touch.key.tile_class == no_class || (class_bit(touch.key.tile_class) & remaining) != 0) return false;
    if (touch.cells.size() == 1) return touch.cells.front() == change.place.cell;
    std::erase(touch.cells, change.place.cell);
    return false;
  });
}

}  // namespace tilewire::sim
