#include "match/api/arguments.hpp"

#include <fmt/core.h>

#include "base/internal_key.hpp"
#include "content/masks.hpp"
#include "net/codec/utf8.hpp"
#include "sim/def/validation.hpp"
#include "sim/math/units.hpp"

namespace tilewire::match {
namespace {

constexpr std::size_t max_text_bytes = 256;

/// Modes make many calls in each tick, so the reason is formatted only if it is needed.
template <class... Args>
void require(bool holds, std::string_view call, fmt::format_string<Args...> why, Args&&... args) {
  if (!holds) throw Error(fmt::format("{}: {}", call, fmt::format(why, std::forward<Args>(args)...)));
}

}  // namespace

Vec2 checked_point(Vec2 point, std::string_view call) {
  require(sim::in_world(point), call, "the point ({}, {}) is not a number, or is over {} tiles away", point.x,
          point.y, sim::world_limit);
  return point;
}

Vec2 checked_velocity(Vec2 velocity, const sim::WorldDef& def, std::string_view call) {
  require(length(velocity) <= def.max_speed() * 1.0001F, call,
          "the speed {} is not a number, or is over {} tiles a second", length(velocity), def.max_speed());
  return velocity;
}

float checked_angle(float degrees, std::string_view call) {
  require(std::abs(degrees) <= sim::limits::degrees.most, call,
          "the angle is not a number, or is over 100 turns");
  return degrees;
}

Team checked_team(Team team, const sim::WorldDef& def, std::string_view call) {
  require(number(team) <= def.teams.size(), call, "the game has no such team");
  return team;
}

std::int32_t checked_ticks(Seconds time, const sim::WorldDef& def, std::string_view call) {
  require(time.count() >= 0 && time.count() <= sim::limits::seconds.most, call,
          "the time is not a number of seconds from 0 to a million");
  return std::max(1, def.ticks(time.count()));
}

std::string_view checked_text(std::string_view text, std::string_view call) {
  require(net::is_utf8(text) && text.size() <= max_text_bytes, call,
          "the text must be UTF-8, of {} bytes at most", max_text_bytes);
  return text;
}

Values checked_values(Values values, std::string_view name, Value value) {
  const std::string call = fmt::format("set(\"{}\")", checked_text(name, "set"));
  const auto* text = std::get_if<std::string>(&value);
  require(text != nullptr ? net::is_utf8(*text) : std::isfinite(std::get<double>(value)), call,
          "the value is neither UTF-8 text nor a number");
  values.insert_or_assign(std::string(name), std::move(value));
  require(sim::value_bytes(values) <= sim::limits::value_bytes, call,
          "the values would take more than {} bytes", sim::limits::value_bytes);
  return values;
}

sim::Mask checked_mask(const Categories& categories, const sim::WorldDef& def) {
  const std::uint64_t bits = categories.bits(InternalKey{});
  if (bits == 0) return content::parse_mask(categories.names(InternalKey{}), def.categories);
  require(def.categories.empty(), "Categories::of_bits", "this game's masks are names");
  return sim::Mask::of(bits);
}

std::uint64_t checked_category(const Categories& categories, const sim::WorldDef& def) {
  const std::uint64_t bits = categories.bits(InternalKey{});
  return bits == 0 ? content::parse_category(categories.names(InternalKey{}), def.categories)
                   : checked_mask(categories, def).bits();
}

}  // namespace tilewire::match
