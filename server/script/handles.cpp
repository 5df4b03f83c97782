#include "script/handles.hpp"

#include <fmt/core.h>

#include "base/internal_key.hpp"

namespace tilewire::lua {
namespace {

const Class& cell_class() {
  static const Class type{"Cell", {equality_of_fields()}};
  return type;
}

/// The party of tiles or of the edge.
const Class& party_class() {
  static const Class type{"Party",
                          {optional_field("id"), optional_field("team"), optional_field("player"),
                           optional_field("owner"), optional_field("tag"), optional_field("part")}};
  return type;
}

bool is_tiles_or_edge(const Argument& value) {
  return value.type() == LUA_TTABLE && value.field("cells").type() == LUA_TTABLE;
}

/// Pushes the one object for an id, and makes it if there is none yet.
template <class T>
T& push_unique(Call call, Kept cache, lua_Integer id, const T& value) {
  luaL_checkstack(call.lua, 8, nullptr);
  Runtime::of(call).push_kept(call, cache);
  if (lua_rawgeti(call.lua, -1, id) == LUA_TNIL) {
    lua_pop(call.lua, 1);
    push_object(call, value, 2);
    lua_pushvalue(call.lua, -1);
    lua_rawseti(call.lua, -3, id);
  }
  lua_remove(call.lua, -2);
  return *object_in<T>(call[-1]);
}

}  // namespace

void push(Call call, const Body& body) {
  push_unique(call, Kept::bodies, number(body.id()), BodyHandle{body});
}

void push(Call call, const Player& player) { push_unique(call, Kept::players, number(player.id()), player); }

void push(Call call, PlayerId player) {
  const Player handle = Runtime::of(call).match().player(InternalKey{}, player);
  push(call, player != PlayerId::none ? std::optional(handle) : std::nullopt);
}

void push(Call call, Team team) {
  const std::string_view name = Runtime::of(call).match().level().name(team);
  push(call, name.empty() ? std::nullopt : std::optional(name));
}

void push(Call call, const Party& party) {
  if (party.is_body()) {
    const BodyHandle handle{Runtime::of(call).match().body(party)};
    push_unique(call, Kept::bodies, number(party.id()), handle).party = {party.team(), party.player(),
                                                                         party.owner(), party.tag()};
    push(call, party.kind());
    lua_setiuservalue(call.lua, -2, 1);
    push(call, party.part().empty() ? std::nullopt : std::optional(party.part()));
    lua_setiuservalue(call.lua, -2, 2);
    return;
  }
  push_record(call, party_class(), 4);
  set_field(call, "kind", party.kind());
  set_field(call, "is_body", false);
  set_field(call, "team", party.team());
  set_field(call, "cells", party.cells());
}

void push(Call call, Cell cell) {
  push_record(call, cell_class(), 2);
  set_field(call, "x", cell.x);
  set_field(call, "y", cell.y);
}

Body to_body(const Argument& value) {
  if (const BodyHandle* handle = object_in<BodyHandle>(value)) return handle->body;
  if (is_tiles_or_edge(value))
    throw Error(fmt::format("\"{}\" is not a body: ask `is_body` first", value.field("kind").text()));
  value.refuse("a Body");
}

Player to_player(const Argument& value) {
  const Player* player = object_in<Player>(value);
  if (player == nullptr) value.refuse("a Player");
  return *player;
}

Party to_party(const Argument& value) {
  if (!is_tiles_or_edge(value)) return Party({.id = to_body(value).id()});
  Party::Fields fields{.kind = std::string(value.field("kind").text())};
  const Argument cells = value.field("cells");
  for (lua_Integer place = 1; lua_rawgeti(value.lua(), cells.index(), place) != LUA_TNIL; ++place) {
    fields.cells.push_back(to_cell({value.lua(), -1, "each cell"}));
    lua_pop(value.lua(), 1);
  }
  return Party(std::move(fields));
}

Team to_team(const Argument& value) {
  if (value.is_nil()) return Team::none;
  if (value.type() != LUA_TSTRING) value.refuse("the name of a team");
  return Runtime::of({value.lua()}).match().level().team(value.text());
}

Cell to_cell(const Argument& value) {
  if (value.type() != LUA_TTABLE) value.refuse("a Cell, such as {3, 4} or level:cell_at(point)");
  const auto coordinate = [&](const char* name, int place) {
    return static_cast<int>(value.field(name, place).integer(-(1 << 30), 1 << 30));
  };
  const Cell cell{coordinate("x", 1), coordinate("y", 2)};
  lua_pop(value.lua(), 2);
  return cell;
}

Categories to_categories(const Argument& value) {
  if (value.type() == LUA_TNUMBER) return Categories::of_bits(static_cast<std::uint64_t>(value.integer()));
  return Categories(value.words());
}

Message to_message(const Argument& value) {
  if (value.type() != LUA_TTABLE) value.refuse(R"(a Message, such as { name = "goal", data = "red" })");
  if (lua_rawlen(value.lua(), value.index()) == 0) value.allow_keys({"name", "data"});
  const Argument data = value.field("data", 2);
  return {std::string(value.field("name", 1).text()), data.is_nil() ? "" : std::string(data.text())};
}

}  // namespace tilewire::lua
