#include "net/codec/value_codec.hpp"

#include "sim/def/definition.hpp"
#include "sim/math/units.hpp"

namespace tilewire::net {

void require(bool condition, std::string_view what) {
  if (!condition) throw Error("malformed " + std::string(what));
}

void encode(Vec2 v, v1::Vec2& out) {
  out.set_x(v.x);
  out.set_y(v.y);
}

Vec2 decode(const v1::Vec2& v) {
  require(sim::finite({v.x(), v.y()}), "point");
  return {v.x(), v.y()};
}

void encode(const Rect& rect, v1::Rect& out) {
  out.set_x(rect.x);
  out.set_y(rect.y);
  out.set_width(rect.width);
  out.set_height(rect.height);
}

Rect decode(const v1::Rect& rect) { return {rect.x(), rect.y(), rect.width(), rect.height()}; }

void encode(const sim::Mask& mask, v1::Mask& out) {
  out.set_allies(mask.allies);
  out.set_enemies(mask.enemies);
  out.set_edge(mask.edge);
}

sim::Mask decode(const v1::Mask& mask) { return {mask.allies(), mask.enemies(), mask.edge()}; }

void encode(const sim::Filter& filter, v1::Filter& out) {
  out.set_category(filter.category);
  encode(filter.collides, *out.mutable_collides());
  encode(filter.contacts, *out.mutable_contacts());
  encode(filter.removed_by, *out.mutable_removed_by());
  out.set_asks(filter.asks);
  out.set_sensor(filter.sensor);
  out.set_team_group(filter.team_group);
  out.set_group(filter.group);
  out.set_team(number(filter.team));
}

sim::Filter decode(const v1::Filter& filter) {
  return {.category = filter.category(),
          .collides = decode(filter.collides()),
          .contacts = decode(filter.contacts()),
          .removed_by = decode(filter.removed_by()),
          .asks = filter.asks(),
          .sensor = filter.sensor(),
          .team_group = filter.team_group(),
          .group = filter.group(),
          .team = decode_team(filter.team(), sim::max_teams)};
}

void encode(std::string_view name, const Value& value, v1::Value& out) {
  out.set_name(std::string(name));
  if (const auto* text = std::get_if<std::string>(&value)) {
    out.set_text(*text);
  } else {
    out.set_number(std::get<double>(value));
  }
}

std::optional<Value> decode(const v1::Value& value) {
  if (value.has_text()) return value.text();
  if (!value.has_number()) return std::nullopt;
  require(std::isfinite(value.number()), "value");
  return value.number();
}

void add_value(const Values::value_type& value, const std::vector<std::string>& booleans,
               Repeated<v1::Value>& out) {
  v1::Value& added = *out.Add();
  encode(value.first, value.second, added);
  added.set_is_boolean(sim::index_of(booleans, value.first).has_value());
}

Values decode(const Repeated<v1::Value>& values) {
  Values result;
  for (const v1::Value& each : values) {
    if (auto value = decode(each)) result.emplace(each.name(), *std::move(value));
  }
  return result;
}

std::vector<std::string> decode_booleans(const Repeated<v1::Value>& values) {
  std::vector<std::string> names;
  for (const v1::Value& each : values) {
    if (each.is_boolean()) names.push_back(each.name());
  }
  return names;
}

BodyType decode(v1::BodyType type) {
  require(v1::BodyType_IsValid(type), "body type");
  return static_cast<BodyType>(type);
}

Team decode_team(std::uint32_t team, std::size_t teams) {
  require(team <= teams, "team");
  return static_cast<Team>(team);
}

}  // namespace tilewire::net
