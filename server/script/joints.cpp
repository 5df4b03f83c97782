#include "script/joints.hpp"

#include "sim/def/joint.hpp"

namespace tilewire::lua {
namespace {

std::optional<JointLimits> to_limits(const Argument& value) {
  if (value.is_nil()) return std::nullopt;
  if (value.type() != LUA_TTABLE) value.refuse("two numbers, such as {-90, 90}");
  return JointLimits{value.field("least", 1).real(), value.field("most", 2).real()};
}

}  // namespace

void push(Call call, const JointView& joint) {
  static const Class type{"Joint", {optional_field("to")}};
  const Match& match = Runtime::of(call).match();
  push_record(call, type, 6);
  set_field(call, "id", std::int64_t{number(joint.id)});
  set_field(call, "type", sim::joint_type_names.at(number(joint.type)));
  set_field(call, "body", match.body(joint.body));
  if (joint.to != BodyId::none) set_field(call, "to", match.body(joint.to));
  set_field(call, "at", joint.at);
  set_field(call, "anchor", joint.anchor);
}

JointDef to_joint_def(const Argument& table) {
  table.allow_keys({"type", "at", "to", "anchor", "limits", "motor", "axis", "length", "frequency", "damping",
                    "breaks_at"});
  luaL_checkstack(table.lua(), 24, nullptr);
  const auto point = [&](const char* key) {
    const Argument value = table.field(key);
    return value.is_nil() ? std::nullopt : std::optional(to_vec2(value));
  };
  const auto amount = [&](const char* key) {
    const Argument value = table.field(key);
    return value.is_nil() ? std::nullopt : std::optional(value.real());
  };
  const std::vector<std::string> types(sim::joint_type_names.begin(), sim::joint_type_names.end());
  JointDef def{
      .type = static_cast<JointType>(sim::require_name("type of joint", table.field("type").text(), types)),
      .at = point("at").value_or(Vec2{}),
      .anchor = point("anchor"),
      .limits = to_limits(table.field("limits")),
      .motor = to_motor(table.field("motor")),
      .axis = point("axis"),
      .length = amount("length"),
      .frequency = amount("frequency"),
      .damping = amount("damping"),
      .breaks_at = amount("breaks_at")};
  if (const Argument to = table.field("to"); !to.is_nil()) def.to = to_body(to).id();
  return def;
}

JointId to_joint_id(const Argument& value) {
  if (value.type() != LUA_TTABLE && value.type() != LUA_TNUMBER) value.refuse("a Joint or its id");
  return static_cast<JointId>(
      (value.type() == LUA_TTABLE ? value.field("id") : value).integer(0, UINT32_MAX));
}

std::optional<Motor> to_motor(const Argument& value) {
  if (value.is_nil()) return std::nullopt;
  if (value.type() == LUA_TNUMBER) return Motor{value.real()};
  if (value.type() != LUA_TTABLE) value.refuse("a speed, or a table such as { speed = 90, force = 50 }");
  value.allow_keys({"speed", "force"});
  const Argument force = value.field("force");
  return Motor{value.field("speed").real(), force.is_nil() ? std::nullopt : std::optional(force.real())};
}

}  // namespace tilewire::lua
