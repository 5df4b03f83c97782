// Checks on what a mode passes in. Each throws an `Error` that names the call, so that nothing impossible
// reaches Box2D or the wire.
#pragma once

#include <string_view>

#include "sim/def/definition.hpp"
#include "tilewire/match.hpp"

namespace tilewire::match {

Vec2 checked_point(Vec2 point, std::string_view call);
Vec2 checked_velocity(Vec2 velocity, const sim::WorldDef& def, std::string_view call);
float checked_angle(float degrees, std::string_view call);
Team checked_team(Team team, const sim::WorldDef& def, std::string_view call);
/// At least one.
std::int32_t checked_ticks(Seconds time, const sim::WorldDef& def, std::string_view call);
std::string_view checked_text(std::string_view text, std::string_view call);
/// The values with this one among them.
Values checked_values(Values values, std::string_view name, Value value);
sim::Mask checked_mask(const Categories& categories, const sim::WorldDef& def);
std::uint64_t checked_category(const Categories& categories, const sim::WorldDef& def);

}  // namespace tilewire::match
