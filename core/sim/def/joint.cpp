#include "sim/def/joint.hpp"

#include <fmt/core.h>

#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

/// An angle is known only within one turn, so the two limits of a hinge must leave a gap.
constexpr float widest_hinge = 350;
constexpr Settings::Range joint_force{0, 1e12};

void require_range(std::string_view field, std::optional<float> value, Settings::Range range) {
  if (value && !(*value >= static_cast<float>(range.least) && *value <= static_cast<float>(range.most)))
    throw Error(fmt::format("a joint's \"{}\" must be from {} to {}", field, range.least, range.most));
}

void refuse_ineffective_fields(const JointDef& joint) {
  const auto allow = [&](std::string_view field, bool is_set, bool has_effect) {
    if (is_set && !has_effect)
      throw Error(fmt::format("\"{}\" has no effect on a {}", field, joint_type_names[number(joint.type)]));
  };
  const bool has_axis = joint.type == JointType::hinge || joint.type == JointType::slider;
  const bool is_spring = joint.type == JointType::spring;
  allow("limits", joint.limits.has_value(), has_axis);
  allow("motor", joint.motor.has_value(), has_axis);
  allow("axis", joint.axis.has_value(), joint.type == JointType::slider);
  allow("length", joint.length.has_value(), is_spring || joint.type == JointType::rope);
  allow("frequency", joint.frequency.has_value(), is_spring);
  allow("damping", joint.damping.has_value(), is_spring);
}

void validate_limits(JointLimits limits, bool is_hinge) {
  const double furthest = is_hinge ? 360 : joint_length.most;
  require_range("limits", limits.least, {-furthest, furthest});
  require_range("limits", limits.most, {-furthest, furthest});
  if (limits.least > limits.most) throw Error(R"(a joint's "limits" must give the lower one first)");
  if (is_hinge && limits.most - limits.least > widest_hinge) {
    throw Error(fmt::format(
        R"(a hinge's "limits" may be up to {} degrees apart. Leave them out to let it go all the way round)",
        widest_hinge));
  }
}

}  // namespace

void validate(const JointDef& joint, bool to_map, int tick_rate) {
  if (joint.type > JointType::weld) throw Error("there is no such type of joint");
  refuse_ineffective_fields(joint);
  const bool is_hinge = joint.type == JointType::hinge;
  require_range("at", length(joint.at), {0, joint_length.most});
  if (!in_world(joint.anchor.value_or(Vec2{}) / 4)) throw Error(R"(a joint's "anchor" is out of all range)");
  if (to_map && !joint.anchor && !Joint{.def = joint}.is_rigid())
    throw Error(fmt::format(R"(a {} needs "to" or "anchor")", joint_type_names[number(joint.type)]));
  if (joint.limits) validate_limits(*joint.limits, is_hinge);
  if (joint.motor) {
    const double fastest = double{is_hinge ? max_degrees_per_tick : max_tiles_per_tick} * tick_rate;
    require_range("motor.speed", joint.motor->speed, {-fastest, fastest});
    require_range("motor.force", joint.motor->force, joint_force);
  }
  if (joint.axis && !(length(*joint.axis) > 1e-3F && in_world(*joint.axis)))
    throw Error(R"(a joint's "axis" must be a direction, such as [0, 1])");
  require_range("length", joint.length, joint_length);
  require_range("frequency", joint.frequency, {0.01, 1000});
  require_range("damping", joint.damping, {0, 100});
  require_range("breaks_at", joint.breaks_at, {1e-3, joint_force.most});
}

}  // namespace tilewire::sim
