#include "sim/server_world.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "sim/bodies/path.hpp"
#include "sim/movement/impulses.hpp"

namespace tilewire::sim {
namespace {

/// Whether any parts of the two bodies have one.
bool have_open_contact(const ContactTracker& contacts, PairKey bodies) {
  const auto first = contacts.open().lower_bound(bodies);
  return first != contacts.open().end() && first->first.body == bodies.body &&
         first->first.other == bodies.other;
}

}  // namespace

void ServerWorld::step() {
  world_.step();
  knock_back_pierced_bodies();
  contacts_.compare(world_.touches(), store());
  platforms_.inspect(world_.store());
}

// The shared step knocks back a body that removes the shot. For any other hit, only the server knows whether
// the contact is new. A body is hit once, however many of its parts the shot touches.
void ServerWorld::knock_back_pierced_bodies() {
  const auto& struck = world_.touches().struck();
  PairKey last;
  for (const ContactSample& sample : world_.touches().samples()) {
    const Touch& touch = sample.touch;
    const PairKey bodies{touch.key.body, touch.key.other};
    if (bodies.other == BodyId::none || !sample.touching || std::exchange(last, bodies) == bodies) continue;
    for (const auto& [shot, target] : {std::pair{&touch.a, &touch.b}, {&touch.b, &touch.a}}) {
      if (def().kinds[shot->kind].knockback == 0 || have_open_contact(contacts_, bodies)) continue;
      const std::pair<Body*, const Body*> hit{&body(target->id), &body(shot->id)};
      if (std::ranges::find(struck, hit) == struck.end()) knock_back(world_.store(), *hit.first, *hit.second);
    }
  }
}

Body& ServerWorld::body(BodyId id) {
  Body* found = store().find(id);
  assert(found != nullptr);
  return *found;
}

Body& ServerWorld::activated(BodyId id) {
  Body& found = body(id);
  world_.store().activate(found);
  return found;
}

void ServerWorld::end_contacts_of(BodyId id) {
  contacts_.end_contacts_of(id, [](const Touch& /*touch*/) { return true; });
}

BodyId ServerWorld::spawn(BodyProperties properties, const Motion& motion) {
  return world_.store().spawn(std::move(properties), motion).id();
}

void ServerWorld::remove(BodyId id) {
  end_contacts_of(id);
  for (const BodyId owner : store().joints().joined_to(id)) {
    BodyProperties properties = body(owner).properties;
    std::erase_if(properties.joints, [&](const Joint& joint) { return joint.def.to == id; });
    set_properties(owner, std::move(properties));
  }
  world_.store().remove(body(id));
  for (BodyId attached{}; (attached = store().attachments().first_carried_by(id)) != BodyId::none;) {
    BodyProperties properties = body(attached).properties;
    properties.carrier = BodyId::none;
    set_properties(attached, std::move(properties));
  }
}

void ServerWorld::teleport(BodyId id, Vec2 position) {
  end_contacts_of(id);
  Body& target = body(id);
  BodyProperties properties = target.properties;
  ++properties.teleports;
  world_.store().set_properties(target, properties);
  target.rollback.passing.clear();
  set_motion(id, {position, target.motion.velocity, target.motion.angle, target.motion.spin});
}

void ServerWorld::set_motion(BodyId id, const Motion& motion) {
  Body& target = body(id);
  Motion next = motion.rounded();
  if (target.type() == BodyType::fixed) next = {.position = next.position, .angle = next.angle};
  world_.store().place(target, next);
  BodyProperties properties = target.properties;
  set_anchor(properties, next, def(), tick());
  world_.store().set_properties(target, properties);
}

void ServerWorld::set_velocity(BodyId id, Vec2 velocity) {
  Body& target = body(id);
  target.rollback.knockback = {};
  set_motion(id, {target.motion.position, velocity, target.motion.angle, target.motion.spin});
}

void ServerWorld::apply_impulse(BodyId id, Vec2 impulse) {
  if (!body(id).dynamic()) return;
  set_motion(id, body(id).motion);
  sim::apply_impulse(world_.store(), body(id), impulse);
}

JointId ServerWorld::add_joint(BodyId id, const JointDef& def) {
  const Body& owner = body(id);
  const Body* other = store().find(def.to);
  const Joint joint =
      make_joint(JointId{++last_joint_}, def, *owner.kind, owner.motion,
                 other != nullptr ? other->kind : nullptr, other != nullptr ? other->motion : Motion{});
  BodyProperties properties = owner.properties;
  properties.joints.push_back(joint);
  set_properties(id, std::move(properties));
  return joint.id;
}

void ServerWorld::set_properties(BodyId id, BodyProperties properties) {
  Body& target = body(id);
  const bool type_changed =
      properties.type != target.properties.type || properties.carrier != target.properties.carrier;
  const bool filter_changed = properties.filter != target.properties.filter;
  if (type_changed) {
    if (properties.type != BodyType::dynamic)
      target.motion = {.position = target.motion.position, .angle = target.motion.angle};
    set_anchor(properties, target.motion, def(), tick());
  }
  world_.store().set_properties(target, properties);
  if (!type_changed && !filter_changed) return;
  contacts_.end_contacts_of(id, [&](const Touch& touch) {
    const Obstacle other{store().find(touch.key.other), touch.key.tile_class, touch.key.other_part};
    return !store().relation(body(touch.key.body), other, touch.key.part).reports;
  });
}

void ServerWorld::set_tile(const TileChange& change) {
  world_.store().set_tile(change);
  contacts_.remove_cell(change.place.cell, store().tiles().classes_at(change.place.cell));
}

}  // namespace tilewire::sim
