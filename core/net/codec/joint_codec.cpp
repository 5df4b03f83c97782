#include "net/codec/joint_codec.hpp"

#include <cmath>

namespace tilewire::net {

void encode(const sim::Joint& joint, v1::Joint& out) {
  const JointDef& def = joint.def;
  out.set_id(number(joint.id));
  out.set_type(static_cast<v1::Joint::Type>(def.type));
  encode(def.at, *out.mutable_at());
  out.set_to(number(def.to));
  encode(def.anchor.value_or(Vec2{}), *out.mutable_anchor());
  out.set_angle(joint.angle);
  if (def.limits) encode({def.limits->least, def.limits->most}, *out.mutable_limits());
  if (def.motor) encode({def.motor->speed, def.motor->force.value_or(0)}, *out.mutable_motor());
  if (def.axis) encode(*def.axis, *out.mutable_axis());
  if (def.length) out.set_length(*def.length);
  if (def.frequency) out.set_frequency(*def.frequency);
  if (def.damping) out.set_damping(*def.damping);
  if (def.breaks_at) out.set_breaks_at(*def.breaks_at);
}

sim::Joint decode(const v1::Joint& message, int tick_rate) {
  require(v1::Joint::Type_IsValid(message.type()) && std::abs(message.angle()) <= 180, "joint");
  const JointDef def{
      .type = static_cast<JointType>(message.type()),
      .at = decode(message.at()),
      .to = BodyId{message.to()},
      .anchor = decode(message.anchor()),
      .limits = when(message.has_limits(), JointLimits{message.limits().x(), message.limits().y()}),
      .motor = when(message.has_motor(), Motor{message.motor().x(), message.motor().y()}),
      .axis = when(message.has_axis(), decode(message.axis())),
      .length = when(message.has_length(), message.length()),
      .frequency = when(message.has_frequency(), message.frequency()),
      .damping = when(message.has_damping(), message.damping()),
      .breaks_at = when(message.has_breaks_at(), message.breaks_at())};
  sim::validate(def, def.to == BodyId::none, tick_rate);
  return {JointId{message.id()}, def, message.angle()};
}

}  // namespace tilewire::net
