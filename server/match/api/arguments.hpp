// Checks the arguments of a mode's calls, so that no invalid value reaches Box2D or the network. Each
// function throws an `Error` that names the call.
#pragma once

#include <string_view>

#include "sim/def/definition.hpp"
#include "tilewire/match.hpp"

namespace tilewire::match {

Vec2 checked_point(Vec2 point, std::string_view call);
Vec2 checked_velocity(Vec2 velocity, const sim::WorldDef& def, std::string_view call);
float checked_angle(float degrees, std::string_view call);
Team checked_team(Team team, const sim::WorldDef& def, std::string_view call);
/// The time in ticks, and at least one.
std::int32_t checked_ticks(Seconds time, const sim::WorldDef& def, std::string_view call);
std::string_view checked_text(std::string_view text, std::string_view call);
/// Returns `values` with this value set.
Values checked_values(Values values, std::string_view name, Value value);
sim::Mask checked_mask(const Categories& categories, const sim::WorldDef& def);
std::uint64_t checked_category(const Categories& categories, const sim::WorldDef& def);

}  // namespace tilewire::match
