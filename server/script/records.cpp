#include "script/records.hpp"

#include <algorithm>
#include <array>

namespace tilewire::lua {
namespace {

Pushed parties_between(Argument& contact, Call call) {
  const std::string_view first = call[2].text();
  const std::string_view second = call[3].text();
  const Argument a = contact.field("a");
  const Argument b = contact.field("b");
  const auto is = [&](const Argument& party, std::string_view kind) {
    lua_getfield(call.lua, party.index(), "kind");
    return call[-1].text() == kind;
  };
  for (const auto& [one, other] : {std::pair{a, b}, std::pair{b, a}}) {
    if (!is(one, first) || !is(other, second)) continue;
    lua_pushvalue(call.lua, one.index());
    lua_pushvalue(call.lua, other.index());
    return {2};
  }
  for (const std::string_view name : {first, second})
    require_party_name(Runtime::of(call).game().def(), name);
  push(call, std::nullopt);
  return {};
}

Pushed score_of_team(Argument& status, Call call) {
  if (to_team(call[2]) == Team::none) {
    push(call, 0);
  } else {
    status.field("scores").field(call[2].text().data());
  }
  return {};
}

}  // namespace

void require_party_name(const sim::WorldDef& def, std::string_view name) {
  if (name == "edge" || std::ranges::find(def.classes, name, &sim::TileClass::name) != def.classes.end() ||
      std::ranges::find(def.kinds, name, &sim::Kind::name) != def.kinds.end())
    return;
  std::vector<std::string> names{"edge"};
  for (const sim::Kind& kind : def.kinds) names.push_back(kind.name);
  for (const sim::TileClass& tile_class : def.classes) names.push_back(tile_class.name);
  throw Error(sim::unknown_name("kind or tile class", name, names));
}

void push(Call call, const Contact& contact) {
  static const Class type{"Contact", {Members<Argument>::method("between", [](Argument& self, Call given) {
                            return parties_between(self, given);
                          })}};
  constexpr std::array phases{"begin", "update", "end"};
  push_record(call, type, 7);
  set_field(call, "phase", phases.at(number(contact.phase)));
  set_field(call, "a", contact.a);
  set_field(call, "b", contact.b);
  set_field(call, "solid", contact.solid);
  set_field(call, "point", contact.point);
  set_field(call, "normal", contact.normal);
  set_field(call, "impulse", contact.impulse);
}

void push(Call call, const RayHit& hit) {
  static const Class type{"RayHit"};
  push_record(call, type, 4);
  set_field(call, "party", hit.party);
  set_field(call, "point", hit.point);
  set_field(call, "normal", hit.normal);
  set_field(call, "distance", hit.distance);
}

void push(Call call, const RayShot& shot) {
  static const Class type{"RayShot", {optional_field("hit")}};
  push_record(call, type, 5);
  set_field(call, "shooter", shot.shooter);
  // Lists in Lua count from 1.
  set_field(call, "weapon", shot.weapon + 1);
  set_field(call, "from", shot.from);
  set_field(call, "to", shot.to);
  set_field(call, "hit", shot.hit);
}

void push(Call call, const Message& message) {
  static const Class type{"Message"};
  push_record(call, type, 2);
  set_field(call, "name", message.name);
  set_field(call, "data", message.data);
}

void push(Call call, const JoinRequest& request) {
  static const Class type{"JoinRequest", {optional_field("team")}};
  push_record(call, type, 4);
  set_field(call, "name", request.name);
  set_field(call, "account", request.account);
  set_field(call, "data", request.data);
  set_field(call, "team", request.team);
}

void push(Call call, const LeaderboardEntry& entry) {
  static const Class type{"LeaderboardEntry"};
  push_record(call, type, 2);
  set_field(call, "name", entry.name);
  set_field(call, "score", Amount{entry.score});
}

void push(Call call, const Status& status) {
  static const Class type{
      "Status",
      {optional_field("ends"), optional_field("winning_team"), optional_field("winning_player"),
       Members<Argument>::method("score",
                                 [](Argument& self, Call given) { return score_of_team(self, given); })}};
  static const Class scores{.name = "Scores", .noun = "team"};
  constexpr std::array phases{"playing", "waiting", "countdown", "result"};
  push_record(call, type, 7);
  set_field(call, "phase", phases.at(number(status.phase)));
  set_field(call, "round", status.round);
  if (status.ends) set_field(call, "ends", number(*status.ends));
  set_field(call, "winning_team", status.winning_team);
  set_field(call, "winning_player", status.winning_player);
  set_field(call, "reason", status.reason);
  push(call, "scores");
  const Level level = Runtime::of(call).match().level();
  push_record(call, scores, static_cast<int>(status.scores.size()));
  for (const Team team : level.teams()) set_field(call, level.name(team), status.score(team));
  lua_rawset(call.lua, -3);
}

void push(Call call, const MapObject* object) {
  static const Class type{"MapObject"};
  if (object == nullptr) {
    push(call, std::nullopt);
    return;
  }
  push_record(call, type, 7);
  set_field(call, "id", object->id);
  set_field(call, "name", object->name);
  set_field(call, "type", object->type);
  set_field(call, "layer", object->layer);
  set_field(call, "bounds", object->bounds);
  set_field(call, "points", object->points);
  push(call, "properties");
  push_values(call, object->properties, object->booleans);
  lua_rawset(call.lua, -3);
}

void push(Call call, Removal why) {
  constexpr std::array reasons{"by_mode", "touched", "expired", "left_map", "crushed"};
  push(call, reasons.at(number(why)));
}

void push_values(Call call, const Values& values, const std::vector<std::string>& booleans) {
  lua_createtable(call.lua, 0, static_cast<int>(values.size()));
  for (const auto& [name, value] : values) {
    push(call, name);
    push_value(call, values, booleans, name);
    lua_rawset(call.lua, -3);
  }
}

}  // namespace tilewire::lua
