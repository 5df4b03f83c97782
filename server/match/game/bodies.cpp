#include "match/game/bodies.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/math/units.hpp"

namespace tilewire::match {
namespace {

/// A value keeps its audience when it is erased, so the limit on values does not bound these.
constexpr std::size_t max_audiences = 1024;

}  // namespace

template <class Change>
void Bodies::change_properties(BodyId id, Change change) {
  sim::BodyProperties properties = at(id).properties;
  change(properties);
  world_->set_properties(id, std::move(properties));
}

template <class Change>
void Bodies::change_motion(BodyId id, Change change) {
  sim::Motion motion = at(id).motion;
  change(motion);
  world_->set_motion(id, motion);
}

const sim::Body& Bodies::at(BodyId id) const {
  if (const sim::Body* found = world_->store().find(id)) return *found;
  throw Error(id == BodyId::none ? "this is not a body: ask `is_body` first"
                                 : fmt::format("body {} is gone: ask `exists` first", number(id)));
}

BodyId Bodies::tagged(std::int64_t tag) const {
  const auto first = by_tag_.lower_bound({tag, BodyId::none});
  return first != by_tag_.end() && first->first == tag ? first->second : BodyId::none;
}

const MapObject* Bodies::object(BodyId id) const {
  const auto data = server_data_.find(at(id).id());
  return data != server_data_.end() ? data->second.object : nullptr;
}

BodyId Bodies::made_from(const MapObject* object) const {
  const auto found = made_from_.find(object);
  return found != made_from_.end() && exists(found->second) ? found->second : BodyId::none;
}

Audience Bodies::audience(BodyId id, std::string_view value) const {
  const auto data = server_data_.find(id);
  if (data == server_data_.end()) return Audience::everyone;
  const auto found = data->second.audiences.find(value);
  return found != data->second.audiences.end() ? found->second : Audience::everyone;
}

BodyId Bodies::spawn(sim::BodyProperties properties, const sim::Motion& motion, const MapObject* object) {
  const std::optional<std::int64_t> tag = properties.tag;
  const BodyId id = world_->spawn(std::move(properties), motion);
  if (tag) by_tag_.emplace(*tag, id);
  if (object != nullptr) {
    server_data_[id].object = object;
    made_from_[object] = id;
  }
  return id;
}

void Bodies::remove(BodyId id) {
  if (const std::optional<std::int64_t> tag = at(id).properties.tag) by_tag_.erase({*tag, id});
  world_->remove(id);
  server_data_.erase(id);
}

void Bodies::teleport(BodyId id, Vec2 position) { world_->teleport(at(id).id(), position); }

void Bodies::set_velocity(BodyId id, Vec2 velocity) { world_->set_velocity(at(id).id(), velocity); }

void Bodies::set_angle(BodyId id, float degrees) {
  change_motion(id, [&](sim::Motion& motion) { motion.angle = degrees; });
}

void Bodies::set_spin(BodyId id, float degrees_a_second) {
  const float most = sim::max_degrees_per_tick * static_cast<float>(world_->def().tick_rate);
  change_motion(id, [&](sim::Motion& motion) { motion.spin = std::clamp(degrees_a_second, -most, most); });
}

void Bodies::set_type(BodyId id, BodyType type) {
  change_properties(id, [&](sim::BodyProperties& properties) { properties.type = type; });
}

void Bodies::set_filter(BodyId id, const sim::Filter& filter) {
  change_properties(id, [&](sim::BodyProperties& properties) { properties.filter = filter; });
}

void Bodies::set_values(BodyId id, Values values, std::vector<std::string> booleans) {
  change_properties(id, [&](sim::BodyProperties& properties) {
    properties.values = std::move(values);
    properties.booleans = std::move(booleans);
  });
}

void Bodies::set_audience(BodyId id, std::string_view value, Audience audience) {
  if (audience == this->audience(at(id).id(), value)) return;
  auto& audiences = server_data_[id].audiences;
  if (audiences.size() == max_audiences && !audiences.contains(value))
    throw Error(fmt::format("set: up to {} names of one body's values can have an audience", max_audiences));
  audiences.insert_or_assign(std::string(value), audience);
  world_->resend_properties(id);
}

void Bodies::attach(BodyId id, BodyId carrier, Vec2 offset, bool turns) {
  // Only a body that carries others can be further up the carrier's chain.
  const bool carries = world_->store().attachments().first_carried_by(id) != BodyId::none;
  for (BodyId link = at(carrier).id(); link != BodyId::none;
       link = carries ? at(link).properties.carrier : BodyId::none) {
    if (link == id) throw Error("attach: a body cannot carry itself");
  }
  const sim::Body& leader = at(carrier);
  teleport(id, leader.motion.position +
                   (turns ? sim::turned_with(*leader.kind, leader.motion.angle, offset) : offset));
  change_properties(id, [&](sim::BodyProperties& properties) {
    properties.carrier = carrier;
    properties.carry_offset = sim::on_grid(offset);
    properties.carry_angle =
        turns ? std::optional(sim::angle_on_grid(at(id).motion.angle - leader.motion.angle)) : std::nullopt;
  });
}

void Bodies::detach(BodyId id) {
  change_properties(id, [](sim::BodyProperties& properties) { properties.carrier = BodyId::none; });
}

JointId Bodies::add_joint(BodyId id, const JointDef& def) {
  if (at(id).properties.joints.size() >= sim::max_joints) {
    throw Error(fmt::format("a body can have up to {} joints of its own, so add this one to its other body",
                            sim::max_joints));
  }
  return world_->add_joint(id, def);
}

std::vector<JointView> Bodies::joints(BodyId id) const {
  const sim::BodyStore& store = world_->store();
  std::vector<JointView> found;
  for (const sim::Joint& joint : at(id).properties.joints) found.push_back(store.view_of(at(id), joint));
  for (const BodyId owner : store.joints().joined_to(id)) {
    for (const sim::Joint& joint : at(owner).properties.joints) {
      if (joint.def.to == id) found.push_back(store.view_of(at(owner), joint));
    }
  }
  std::ranges::sort(found, {}, &JointView::id);
  return found;
}

BodyId Bodies::owner_of(BodyId id, JointId joint) const {
  const auto owns_it = [&](BodyId owner) {
    const std::vector<sim::Joint>& own = at(owner).properties.joints;
    const auto found = std::ranges::find(own, joint, &sim::Joint::id);
    return found != own.end() && (owner == id || found->def.to == id);
  };
  if (owns_it(id)) return id;
  const std::vector<BodyId> others = world_->store().joints().joined_to(id);
  const auto found = std::ranges::find_if(others, owns_it);
  return found != others.end() ? *found : BodyId::none;
}

void Bodies::remove_joint(BodyId id, JointId joint) {
  if (const BodyId owner = owner_of(id, joint); owner != BodyId::none) world_->remove_joint(owner, joint);
}

void Bodies::set_motor(BodyId id, JointId joint, std::optional<Motor> motor) {
  const BodyId owner = owner_of(id, joint);
  if (owner == BodyId::none) throw Error("the body has no such joint: ask `joints` first");
  change_properties(owner, [&](sim::BodyProperties& properties) {
    JointDef& def = std::ranges::find(properties.joints, joint, &sim::Joint::id)->def;
    def.motor = sim::with_default_force(motor, *at(owner).kind);
    sim::validate(def, def.to == BodyId::none, world_->def().tick_rate);
  });
}

void Bodies::steer(BodyId id, const Input& input) {
  const sim::Command& last = at(id).rollback.command;
  sim::Command next = sim::Command::from(input);
  next.pressed = last.pressed | (next.held & ~last.held);
  world_->set_command(id, next.sanitized(world_->def().buttons.size()));
}

void Bodies::set_frozen(BodyId id, bool frozen, std::optional<Tick> last_tick) {
  change_properties(id, [&](sim::BodyProperties& properties) {
    properties.frozen = frozen;
    properties.thaws = last_tick;
  });
}

}  // namespace tilewire::match
