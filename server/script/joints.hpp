// Joints, as they pass between C++ and the rules in Lua.
#pragma once

#include "script/handles.hpp"

namespace tilewire::lua {

void push(Call call, const JointView& joint);

JointDef to_joint_def(const Argument& table);
/// Takes a joint's id, or the joint itself.
JointId to_joint_id(const Argument& value);
/// Takes a speed, a table with `speed` and `force`, or nil.
std::optional<Motor> to_motor(const Argument& value);

}  // namespace tilewire::lua
