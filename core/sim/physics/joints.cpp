#include "sim/physics/joints.hpp"

#include <box2d/b2_distance_joint.h>
#include <box2d/b2_prismatic_joint.h>
#include <box2d/b2_revolute_joint.h>
#include <box2d/b2_weld_joint.h>

#include <algorithm>
#include <bit>

#include "sim/math/units.hpp"
#include "sim/physics/box2d_internals.hpp"

namespace tilewire::sim {
namespace {

constexpr float default_spring_frequency = 2;
constexpr float default_spring_damping = 0.3F;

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
    for (b2Body* end : {joint->GetBodyA(), joint->GetBodyB()}) {
      if (end->GetType() == b2_staticBody) continue;
      end->SetAwake(true);
      sort_joints(*end, [](b2Joint& each) { return number(link_of(each).joint.id); });
    }
  }
}

void Joints::disconnect(const Body& body) {
  for (const Link* link : links_at(body)) destroy(*link);
}

// Box2D counts whole turns, but Tilewire keeps each angle within one.
void Joints::unwrap_angles() {
  for (const auto& [key, link] : links_) {
    if (!link.joint.is_rigid()) continue;
    const JointLimits limits = link.joint.def.type == JointType::hinge
                                   ? link.joint.def.limits.value_or(JointLimits{})
                                   : JointLimits{};
    const float now = to_degrees(link.handle->GetBodyB()->GetAngle() - link.handle->GetBodyA()->GetAngle());
    const float turns = std::round((now - link.joint.angle - (limits.least + limits.most) / 2) / 360);
    set_reference_angle(*link.handle, to_radians(link.joint.angle + 360 * turns));
  }
}

void Joints::find_overloaded(float dt, std::vector<std::pair<Body*, JointId>>& out) const {
  for (const auto& [key, link] : links_) {
    const std::optional<float> most = link.joint.def.breaks_at;
    if (most && (is_awake(*link.handle->GetBodyA()) || is_awake(*link.handle->GetBodyB())) &&
        link.handle->GetReactionForce(1 / dt).Length() > *most)
      out.emplace_back(link.owner, link.joint.id);
  }
}

}  // namespace tilewire::sim
