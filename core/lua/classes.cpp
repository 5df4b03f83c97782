#include "lua/classes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "sim/def/names.hpp"

namespace tilewire::lua {
namespace {

const Class& class_of_metamethod(lua_State* lua) {
  return *static_cast<const Class*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

const Member* find_member(const Class& type, const Argument& key) {
  if (key.type() != LUA_TSTRING) return nullptr;
  const char* name = key.text().data();
  const auto found = std::ranges::find_if(type.members, [&](const Member& member) {
    return member.name[0] == name[0] && std::strcmp(member.name, name) == 0;
  });
  return found != type.members.end() && found->sort != Member::Sort::metamethod ? &*found : nullptr;
}

[[noreturn]] void refuse_name(Call call, const Class& type, const char* own_data = nullptr) {
  if (call[2].type() != LUA_TSTRING) throw Error(fmt::format("a {} has only named fields", type.name));
  std::vector<std::string> names =
      lua_istable(call.lua, 1) ? text_keys(call.lua, 1) : std::vector<std::string>();
  for (const Member& member : type.members) {
    if (member.sort != Member::Sort::metamethod) names.emplace_back(member.name);
  }
  std::ranges::sort(names);
  if (own_data != nullptr && sim::near_miss(call[2].text(), names) == nullptr) {
    throw Error(fmt::format("{}: there is no field \"{}\", and none can be added, so keep it in {}",
                            type.name, call[2].text(), own_data));
  }
  throw Error(fmt::format("{}: {}", type.name, sim::unknown_name(type.noun, call[2].text(), names)));
}

int read_member(lua_State* lua) {
  const Call call{lua};
  const Class& type = class_of_metamethod(lua);
  const Member* member = find_member(type, call[2]);
  if (member == nullptr) refuse_name(call, type);
  if (member->sort == Member::Sort::field) return member->function(lua);
  lua_pushcfunction(lua, member->function);
  return 1;
}

int write_member(lua_State* lua) {
  const Call call{lua};
  const Class& type = class_of_metamethod(lua);
  const Member* member = find_member(type, call[2]);
  if (member == nullptr) refuse_name(call, type, type.own_data);
  if (member->assign != nullptr) return member->assign(lua);
  throw Error(fmt::format("{}: \"{}\" cannot be assigned{}{}", type.name, member->name,
                          member->setter != nullptr ? ", so call " : "",
                          member->setter != nullptr ? member->setter : ""));
}

int fields_are_equal(lua_State* lua) {
  bool equal = lua_istable(lua, 1) && lua_getmetatable(lua, 1) != 0 && lua_getmetatable(lua, 2) != 0 &&
               lua_rawequal(lua, -1, -2) != 0;
  for (lua_pushnil(lua); equal && lua_next(lua, 1) != 0; lua_pop(lua, 2)) {
    Call{lua}.charge(1);
    lua_pushvalue(lua, -2);
    lua_rawget(lua, 2);
    equal = lua_rawequal(lua, -1, -2) != 0;
  }
  push(Call{lua}, equal);
  return 1;
}

}  // namespace

Member equality_of_fields() { return {"__eq", Member::Sort::metamethod, guarded<fields_are_equal>}; }

const Class* class_of(const Argument& value) {
  if (value.type() != LUA_TUSERDATA) return nullptr;
  return *static_cast<const Class**>(lua_touserdata(value.lua(), value.index()));
}

void push_metatable(Call call, const Class& type) {
  lua_State* lua = call.lua;
  if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &type) != LUA_TNIL) return;
  lua_pop(lua, 1);
  luaL_checkstack(lua, 4, nullptr);
  lua_createtable(lua, 0, 4);
  set_field(call, "__name", type.name);
  // With this, a script can neither get the metatable nor replace it.
  set_field(call, "__metatable", type.name);
  using Named = std::pair<const char*, lua_CFunction>;
  for (const auto& [name, function] :
       {Named{"__index", guarded<read_member>}, Named{"__newindex", guarded<write_member>}}) {
    lua_pushlightuserdata(lua, const_cast<Class*>(&type));
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
  }
  for (const Member& member : type.members) {
    if (member.sort != Member::Sort::metamethod) continue;
    set_function(lua, member.name, member.function);
  }
  lua_pushvalue(lua, -1);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &type);
}

void push_record(Call call, const Class& type, int fields) {
  luaL_checkstack(call.lua, 8, nullptr);
  lua_createtable(call.lua, 0, fields);
  push_metatable(call, type);
  lua_setmetatable(call.lua, -2);
}

void refuse_self(Call call) {
  lua_Debug running{};
  lua_getstack(call.lua, 0, &running);
  lua_getinfo(call.lua, "n", &running);
  throw Error(fmt::format("{0} is a method, so call it with a colon, as in object:{0}(...)",
                          running.name != nullptr ? running.name : "this"));
}

}  // namespace tilewire::lua
