#include "net/snapshot/plain_body.hpp"

#include <utility>

#include "net/codec/event_codec.hpp"
#include "net/snapshot/keyframe_codec.hpp"
#include "sim/math/units.hpp"

namespace tilewire::net {
namespace {

using Column = PlainColumn;

sim::BodyProperties properties_in(const PlainRows::Row& row, const sim::WorldDef& def, Tick now) {
  const auto unsigned_at = [&](std::size_t column) { return static_cast<std::uint32_t>(row[column]); };
  sim::BodyProperties properties = sim::BodyProperties::of(def, unsigned_at(Column::kind));
  properties.id = BodyId{unsigned_at(Column::id)};
  properties.filter.team = decode_team(unsigned_at(Column::team), def.teams.size());
  properties.type = static_cast<BodyType>(row[Column::type]);
  properties.born = now - unsigned_at(Column::age);
  properties.shooter = BodyId{unsigned_at(Column::shooter)};
  properties.owner = PlayerId{unsigned_at(Column::owner)};
  properties.weapon = unsigned_at(Column::weapon);
  properties.pellet = unsigned_at(Column::pellet);
  if (is_anchored(def.kinds[properties.kind], properties)) {
    properties.anchor = {sim::from_steps(row[Column::x]), sim::from_steps(row[Column::y])};
    properties.anchor_angle = sim::from_turn_steps(row[Column::angle]);
  }
  return properties;
}

}  // namespace

bool is_plain(const sim::BodyProperties& properties, const sim::WorldDef& def, Tick now) {
  return properties.player == PlayerId::none && properties.values == def.kinds[properties.kind].values &&
         properties == properties_in(plain_row(properties, {}, def, now), def, now);
}

PlainRows::Row plain_row(const sim::BodyProperties& properties, const Keyframe& keyframe,
                         const sim::WorldDef& def, Tick now) {
  PlainRows::Row row{};
  const auto set = [&](std::size_t column, auto value) { row[column] = static_cast<std::int32_t>(value); };
  set(Column::id, properties.id);
  set(Column::age, now - properties.born);
  set(Column::kind, properties.kind);
  set(Column::team, properties.filter.team);
  set(Column::shooter, properties.shooter);
  set(Column::owner, properties.owner);
  set(Column::weapon, properties.weapon);
  set(Column::pellet, properties.pellet);
  set(Column::type, properties.type);
  if (is_anchored(def.kinds[properties.kind], properties)) {
    set(Column::x, sim::to_steps(properties.anchor.x));
    set(Column::y, sim::to_steps(properties.anchor.y));
    set(Column::angle, sim::to_turn_steps(properties.anchor_angle));
    return row;
  }
  set(Column::keyframe_age, age_on_wire(keyframe.tick, now));
  set(Column::x, keyframe.x);
  set(Column::y, keyframe.y);
  set(Column::angle, keyframe.angle);
  set(Column::step_x, keyframe.step_x);
  set(Column::step_y, keyframe.step_y);
  set(Column::turn, keyframe.turn);
  set(Column::riding, keyframe.riding);
  return row;
}

PlainBody decode_plain_row(const PlainRows::Row& row, const sim::WorldDef& def, Tick now) {
  require(row[Column::id] > 0 && row[Column::kind] >= 0 &&
              std::cmp_less(row[Column::kind], def.kinds.size()) && v1::BodyType_IsValid(row[Column::type]) &&
              row[Column::keyframe_age] >= 0,
          "body");
  PlainBody body{properties_in(row, def, now)};
  const sim::BodyProperties& properties = body.properties;
  require(properties.born >= Tick{} && sim::in_world(properties.anchor / 2) &&
              std::abs(properties.anchor_angle) <= 360,
          "body");
  if (is_anchored(def.kinds[properties.kind], properties)) return body;
  body.keyframe = {.tick = now - row[Column::keyframe_age],
                   .x = row[Column::x],
                   .y = row[Column::y],
                   .step_x = row[Column::step_x],
                   .step_y = row[Column::step_y],
                   .angle = row[Column::angle],
                   .turn = row[Column::turn],
                   .riding = static_cast<BodyId>(row[Column::riding])};
  check_keyframe(*body.keyframe);
  return body;
}

}  // namespace tilewire::net
