// `Player` in Lua.
#include "base/internal_key.hpp"
#include "script/handles.hpp"
#include "script/saved_table.hpp"

namespace tilewire::lua {
namespace {

SpawnDef to_spawn_def(const Argument& table) {
  SpawnDef def;
  if (table.is_nil()) return def;
  table.allow_keys({"at", "kind"});
  if (const Argument at = table.field("at"); !at.is_nil()) def.at = to_vec2(at);
  if (const Argument kind = table.field("kind"); !kind.is_nil()) def.kind = kind.text();
  return def;
}

void ask_player(const Player& player, Call call) {
  const std::string_view question = call[2].text();
  const std::vector<std::string> choices = call[3].words();
  player.ask(question, choices,
             [choices, answer = Runtime::of(call).keep_function(call[4])](std::size_t choice) {
               answer([&](Call later) {
                 push(later, choices[choice]);
                 push(later, static_cast<std::int64_t>(choice + 1));
               });
             });
}

Pushed push_saved(const Player& player, Call call) {
  const std::int64_t table = player.saved_table(InternalKey{});
  Runtime::of(call).push_kept(call, Kept::saved);
  if (lua_rawgeti(call.lua, -1, table) != LUA_TNIL) return {};
  push_saved_table(call, player.saved_json(InternalKey{}));
  lua_pushvalue(call.lua, -1);
  lua_rawseti(call.lua, -4, table);
  return {};
}

void set_saved(const Player& player, Call call) {
  if (call[3].type() != LUA_TTABLE) call[3].refuse("a table");
  const std::int64_t table = player.saved_table(InternalKey{});
  Runtime::of(call).push_kept(call, Kept::saved);
  lua_pushvalue(call.lua, 3);
  lua_rawseti(call.lua, -2, table);
}

}  // namespace

template <>
const Class& class_for<Player>() {
  using M = Members<Player>;
  static const Class type{
      .name = "Player",
      .members = {M::field(
                      "body", [](Player& self) { return self.body(); }, "spawn"),
                  M::field("id", [](Player& self) { return std::int64_t{number(self.id())}; }),
                  M::field("exists", [](Player& self) { return self.exists(); }),
                  M::field("bot", [](Player& self) { return self.bot(); }),
                  M::field("name", [](Player& self) { return self.name(); }),
                  M::field("account", [](Player& self) { return self.account(); }),
                  M::field("data", [](Player& self) { return self.data(); }),
                  M::writable_field(
                      "saved", [](Player& self, Call call) { return push_saved(self, call); },
                      [](Player& self, Call call) { set_saved(self, call); }),
                  M::field(
                      "team", [](Player& self) { return self.team(); }, "set_team"),
                  M::field(
                      "score", [](Player& self) { return self.score(); }, "match:add_score"),
                  M::method("set_team", [](Player& self, Call call) { self.set_team(to_team(call[2])); }),
                  M::method("spawn",
                            [](Player& self, Call call) { return self.spawn(to_spawn_def(call[2])); }),
                  M::method("respawn_in",
                            [](Player& self, Call call) { self.respawn_in(Seconds(call[2].number())); }),
                  M::method("send", [](Player& self, Call call) { self.send(to_message(call[2])); }),
                  M::method("ask", [](Player& self, Call call) { ask_player(self, call); }),
                  M::method("kick", [](Player& self, Call call) { self.kick(call[2].text()); }),
                  M::metamethod(
                      "__tostring",
                      [](Player& self) { return self.exists() ? self.name() : "a player who has left"; })},
      .own_data = "match.state, with the player as its key",
      .order = [](const Argument& self) { return std::int64_t{number(to_player(self).id())}; }};
  return type;
}

}  // namespace tilewire::lua
