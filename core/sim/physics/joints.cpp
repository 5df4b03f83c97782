#include "sim/physics/joints.hpp"

#include <box2d/b2_distance_joint.h>
#include <box2d/b2_prismatic_joint.h>
#include <box2d/b2_revolute_joint.h>
#include <box2d/b2_weld_joint.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "sim/math/units.hpp"
#include "sim/physics/body_loader.hpp"
#include "sim/physics/box2d_internals.hpp"

namespace tilewire::sim {
namespace {

constexpr float default_spring_frequency = 2;
constexpr float default_spring_damping = 0.3F;
/// A motor that is slower than this, in radians or tiles a second, has stalled.
constexpr float stalled_speed = 1e-4F;
/// In radians. A step starts within one turn.
constexpr float wildest_angle = 1e6F;

b2RevoluteJointDef hinge_of(const JointDef& joint) {
  b2RevoluteJointDef def;
  def.enableLimit = joint.limits.has_value();
  def.lowerAngle = to_radians(joint.limits.value_or(JointLimits{}).least);
  def.upperAngle = to_radians(joint.limits.value_or(JointLimits{}).most);
  def.enableMotor = joint.motor.has_value();
  def.motorSpeed = to_radians(joint.motor.value_or(Motor{}).speed);
  def.maxMotorTorque = joint.motor.value_or(Motor{}).force.value_or(0);
  return def;
}

b2PrismaticJointDef slider_of(const JointDef& joint, float angle) {
  b2PrismaticJointDef def;
  def.localAxisA = to_box2d(rotated(unit(joint.axis.value_or(Vec2{1, 0})), direction(angle)));
  def.enableLimit = joint.limits.has_value();
  def.lowerTranslation = joint.limits.value_or(JointLimits{}).least;
  def.upperTranslation = joint.limits.value_or(JointLimits{}).most;
  def.enableMotor = joint.motor.has_value();
  def.motorSpeed = joint.motor.value_or(Motor{}).speed;
  def.maxMotorForce = joint.motor.value_or(Motor{}).force.value_or(0);
  return def;
}

b2DistanceJointDef rope_of(const JointDef& joint) {
  b2DistanceJointDef def;
  def.length = def.maxLength = joint.length.value_or(1);
  return def;
}

b2DistanceJointDef spring_of(const JointDef& joint, const b2Body& a, const b2Body& b) {
  b2DistanceJointDef def;
  def.length = joint.length.value_or(1);
  b2LinearStiffness(def.stiffness, def.damping, joint.frequency.value_or(default_spring_frequency),
                    joint.damping.value_or(default_spring_damping), &a, &b);
  return def;
}

/// The links of the joints that end at a body.
std::vector<const Joints::Link*> links_at(const Body& body) {
  std::vector<const Joints::Link*> links;
  if (b2Body* own = body.proxy->body) {
    for (b2JointEdge* edge = own->GetJointList(); edge != nullptr; edge = edge->next)
      links.push_back(&link_of(*edge->joint));
  }
  return links;
}

/// Box2D counts whole turns, but Tilewire keeps each angle within one.
void unwrap_angle(const Joints::Link& link) {
  const JointLimits limits =
      link.joint.def.type == JointType::hinge ? link.joint.def.limits.value_or(JointLimits{}) : JointLimits{};
  const float now = to_degrees(link.handle->GetBodyB()->GetAngle() - link.handle->GetBodyA()->GetAngle());
  const float turns = std::round((now - link.joint.angle - (limits.least + limits.most) / 2) / 360);
  set_reference_angle(*link.handle, to_radians(link.joint.angle + 360 * turns));
}

/// Box2D would put the bodies of a slow motor to sleep, and nothing would wake them again.
void keep_motor_running(b2Joint& joint, const Motor& motor) {
  const auto* hinge = dynamic_cast<const b2RevoluteJoint*>(&joint);
  const float speed =
      hinge != nullptr ? hinge->GetJointSpeed() : dynamic_cast<b2PrismaticJoint&>(joint).GetJointSpeed();
  if (motor.speed == 0 || (motor.speed > 0 ? speed : -speed) < stalled_speed) return;
  joint.GetBodyA()->SetAwake(true);
  joint.GetBodyB()->SetAwake(true);
}

bool has_diverged(const b2Body& body) {
  return !in_world(from_box2d(body.GetPosition()) / 4) || !finite(from_box2d(body.GetLinearVelocity())) ||
         !(std::abs(body.GetAngle()) < wildest_angle) || !std::isfinite(body.GetAngularVelocity());
}

/// A NaN spreads even to the static bodies of an island, such as tiles.
void put_back(b2Body& own) {
  // This destroys its contacts, with their cached impulses.
  own.SetEnabled(false);
  Body* body = owner_of(own);
  if (body != nullptr) {
    body->motion = body->before;
    if (body->dynamic()) body->motion = {.position = body->before.position, .angle = body->before.angle};
    own.SetTransform(to_box2d(body->motion.position), to_radians(body->shape_angle()));
  } else {
    own.SetTransform(b2Vec2_zero, 0);
  }
  if (own.GetType() == b2_staticBody) {
    // Nothing else clears the velocity of a static body.
    own.SetType(b2_kinematicBody);
    own.SetType(b2_staticBody);
  } else if (body != nullptr) {
    set_velocity(*body);
  }
  own.SetEnabled(true);
}

}  // namespace

const Joints::Link& link_of(b2Joint& joint) {
  return *std::bit_cast<const Joints::Link*>(joint.GetUserData().pointer);
}

b2Joint* Joints::create(const Link& link) {
  if (const b2BodyDef def; map_ == nullptr) map_ = world_->CreateBody(&def);
  b2Body& a = link.other != nullptr ? *link.other->proxy->body : *map_;
  b2Body& b = *link.owner->proxy->body;
  const JointDef& joint = link.joint.def;
  const auto make = [&](auto def) {
    def.bodyA = &a;
    def.bodyB = &b;
    def.localAnchorA = to_box2d(joint.anchor.value_or(Vec2{}));
    def.localAnchorB = to_box2d(joint.at);
    // Tilewire's own filter decides that.
    def.collideConnected = true;
    def.userData.pointer = std::bit_cast<std::uintptr_t>(&link);
    return world_->CreateJoint(&def);
  };
  switch (joint.type) {
    case JointType::hinge: return make(hinge_of(joint));
    case JointType::slider: return make(slider_of(joint, link.joint.angle));
    case JointType::rope: return make(rope_of(joint));
    case JointType::spring: return make(spring_of(joint, a, b));
    case JointType::weld: break;
  }
  return make(b2WeldJointDef());
}

void Joints::destroy(const Link& link) {
  world_->DestroyJoint(link.handle);
  links_.erase({link.joint.id, link.owner->id()});
}

void Joints::set(Body& owner, std::span<const Link> links) {
  for (const Link* old : links_at(owner)) {
    if (old->owner == &owner && std::ranges::find(links, old->joint, &Link::joint) == links.end())
      destroy(*old);
  }
  for (const Link& wanted : links) {
    const auto [entry, is_new] = links_.try_emplace({wanted.joint.id, owner.id()}, wanted);
    if (!is_new) continue;
    b2Joint* joint = entry->second.handle = create(entry->second);
    joint->GetBodyA()->SetAwake(true);
    joint->GetBodyB()->SetAwake(true);
  }
}

void Joints::disconnect(const Body& body) {
  for (const Link* link : links_at(body)) destroy(*link);
}

// Each body's list is sorted once, however many new joints end at it.
void Joints::sort_new_joints() {
  std::vector<b2Body*> ends;
  for (auto& [key, link] : links_) {
    if (std::exchange(link.is_sorted, true)) continue;
    for (b2Body* end : {link.handle->GetBodyA(), link.handle->GetBodyB()}) {
      if (end->GetType() != b2_staticBody) ends.push_back(end);
    }
  }
  std::ranges::sort(ends);
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
  for (b2Body* end : ends) sort_joints(*end, [](b2Joint& each) { return number(link_of(each).joint.id); });
}

void Joints::before_step() {
  sort_new_joints();
  for (const auto& [key, link] : links_) {
    if (link.joint.is_rigid()) unwrap_angle(link);
    if (const std::optional<Motor>& motor = link.joint.def.motor) keep_motor_running(*link.handle, *motor);
  }
}

void Joints::undo_divergence() {
  bool any = false;
  for (auto& [key, link] : links_) {
    link.has_diverged = std::ranges::any_of(
        std::array{link.handle->GetBodyA(), link.handle->GetBodyB()},
        [](const b2Body* end) { return end->GetType() == b2_dynamicBody && has_diverged(*end); });
    any = any || link.has_diverged;
  }
  if (!any) return;
  for (b2Body* each = world_->GetBodyList(); each != nullptr; each = each->GetNext()) {
    if (has_diverged(*each)) put_back(*each);
  }
}

void Joints::find_overloaded(float dt, std::vector<std::pair<Body*, JointId>>& out) const {
  for (const auto& [key, link] : links_) {
    const std::optional<float> most = link.joint.def.breaks_at;
    const bool is_overloaded = most &&
                               (is_awake(*link.handle->GetBodyA()) || is_awake(*link.handle->GetBodyB())) &&
                               link.handle->GetReactionForce(1 / dt).Length() > *most;
    if (is_overloaded || link.has_diverged) out.emplace_back(link.owner, link.joint.id);
  }
}

}  // namespace tilewire::sim
