#include "script/libraries.hpp"

#include <fmt/core.h>
#include <lualib.h>

#include <algorithm>
#include <array>

#include "content/io/files.hpp"
#include "lua/error_text.hpp"
#include "lua/geometry.hpp"
#include "lua/tables.hpp"
#include "script/runtime.hpp"
#include "script/strings/string_library.hpp"

namespace tilewire::lua {
namespace {

constexpr std::size_t max_printed_bytes = 4096;
/// What a line in the log costs of the budget, in instructions.
constexpr int print_cost = 100;

int print_to_log(lua_State* lua) {
  const Call call{lua};
  call.charge(print_cost);
  std::string line;
  for (int index = 1, count = lua_gettop(lua); index <= count && line.size() < max_printed_bytes; ++index) {
    luaL_tolstring(lua, index, nullptr);
    line.append(index > 1 ? " " : "").append(call[-1].text().substr(0, max_printed_bytes - line.size()));
    lua_pop(lua, 1);
  }
  Runtime::of(call).print(position(lua) + line);
  return 0;
}

/// "enemies.boss", "enemies/boss" and "enemies/boss.lua" all name one file.
const content::LuaFiles::value_type& find_module(const content::LuaFiles& files, std::string_view name) {
  std::string path(name.substr(0, name.size() - (content::names_a_script(name) ? 4 : 0)));
  if (path.starts_with("./")) path.erase(0, 2);
  std::ranges::replace_if(path, [](char letter) { return letter == '.' || letter == '\\'; }, '/');
  const std::array candidates{path + ".lua", path + "/init.lua"};
  for (const std::string& candidate : candidates) {
    if (const auto found = files.find(candidate); found != files.end()) return *found;
  }
  // The letter case does not matter on Windows and macOS, where the game may have been written.
  const auto lower_name = [](const auto& file) { return content::lower_case(file.first); };
  for (const std::string& candidate : candidates) {
    const auto found = std::ranges::find(files, content::lower_case(candidate), lower_name);
    if (found != files.end()) return *found;
  }
  if (path.starts_with('/'))
    throw Error(
        fmt::format("require: \"{}\" is outside the game's folder, and scripts can read only that", name));
  std::vector<std::string> names;
  for (const auto& [file, content] : files)
    std::ranges::replace(names.emplace_back(file, 0, file.size() - 4), '/', '.');
  throw Error("require: " + sim::unknown_name("module", name, names));
}

int require_module(lua_State* lua) {
  const Call call{lua};
  const Runtime& runtime = Runtime::of(call);
  const auto& [name, file] = find_module(runtime.game().lua_files, call[1].text());
  lua_settop(lua, 0);
  runtime.push_kept(call, Kept::modules);
  const int loaded = lua_getfield(lua, 1, name.c_str());
  if (loaded == LUA_TLIGHTUSERDATA)
    throw Error(
        fmt::format("require: {} has failed, or is still loading because files require each other", name));
  if (loaded != LUA_TNIL) return 1;
  lua_pushlightuserdata(lua, nullptr);
  lua_setfield(lua, 1, name.c_str());
  run_file(call, name, file);
  if (lua_isnil(lua, -1)) push(call, true);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, 1, name.c_str());
  return 1;
}

int seeded_random(lua_State* lua) {
  const Call call{lua};
  Match& match = Runtime::of(call).match();
  const int count = lua_gettop(lua);
  if (count == 0) {
    push(call, match.random());
    return 1;
  }
  constexpr std::int64_t reach = std::int64_t{1} << 52;
  const std::int64_t least = count == 1 ? 1 : call[1].integer(-reach, reach);
  const std::int64_t most = call[count == 1 ? 1 : 2].integer(least, reach);
  push(call, least + static_cast<std::int64_t>(match.random() * static_cast<double>(most - least + 1)));
  return 1;
}

// Lua turns the hook off while it runs a finaliser. After the hook has raised an error, the hook also stays
// off for that error's message handler, and in a coroutine that it has ended. The next four functions keep a
// script's code from running in those places.

int setmetatable_without_finaliser(lua_State* lua) {
  if (lua_istable(lua, 2) && !Argument(lua, 2).field("__gc").is_nil())
    throw Error("setmetatable: scripts cannot use __gc");
  lua_settop(lua, std::min(lua_gettop(lua), 2));
  return call_original(lua);
}

int handle_message_unless_stopped(lua_State* lua) {
  if (Interpreter::of(lua).failed()) return 1;
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, 1);
  return 1;
}

int stoppable_xpcall(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_pushvalue(lua, 2);
  lua_pushcclosure(lua, handle_message_unless_stopped, 1);
  lua_replace(lua, 2);
  return call_original(lua);
}

int close_unless_stopped(lua_State* lua) {
  Call{lua}.charge(0);
  return call_original(lua);
}

/// Each coroutine counts its own instructions, and one that ends early has been charged for none.
int charged_create(lua_State* lua) {
  Call{lua}.charge(Interpreter::hook_period);
  return call_original(lua);
}

/// What `coroutine.wrap` returns. Its upvalues are `coroutine.resume` and the coroutine. Unlike Lua's own, it
/// does not close a coroutine that has failed.
int resume_wrapped(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(2));
  lua_insert(lua, 1);
  const int results = call_original(lua);
  if (lua_toboolean(lua, -results) != 0) return results - 1;
  lua_State* coroutine = lua_tothread(lua, lua_upvalueindex(2));
  if (lua_status(coroutine) == LUA_ERRMEM)
    push(Call{lua}, position(coroutine) + "the script needs more memory than it may have");
  return lua_error(lua);
}

int wrap_coroutine(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TFUNCTION);
  Call{lua}.charge(Interpreter::hook_period);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_State* coroutine = lua_newthread(lua);
  lua_pushvalue(lua, 1);
  lua_xmove(lua, coroutine, 1);
  lua_pushcclosure(lua, resume_wrapped, 2);
  return 1;
}

}  // namespace

void open_libraries(Call call) {
  lua_State* lua = call.lua;
  luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
  for (const char* name : {"collectgarbage", "dofile", "load", "loadfile", "warn"})
    set_field(call, name, std::nullopt);
  set_function(lua, "next", guarded<sorted_next>);
  set_function(lua, "print", guarded<print_to_log>);
  set_function(lua, "require", guarded<require_module>);
  wrap_function(lua, "setmetatable", guarded<setmetatable_without_finaliser>);
  wrap_function(lua, "xpcall", stoppable_xpcall);

  luaL_requiref(lua, LUA_COLIBNAME, luaopen_coroutine, 1);
  wrap_function(lua, "create", guarded<charged_create>);
  wrap_function(lua, "close", guarded<close_unless_stopped>);
  lua_getfield(lua, -1, "resume");
  lua_pushcclosure(lua, wrap_coroutine, 1);
  lua_setfield(lua, -2, "wrap");

  open_strings(call);

  luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
  set_function(lua, "random", guarded<seeded_random>);
  set_field(call, "randomseed", std::nullopt);

  luaL_requiref(lua, LUA_UTF8LIBNAME, luaopen_utf8, 1);
  open_tables(call);
  open_geometry(call);
  lua_settop(lua, 0);
}

void run_file(Call call, const std::string& name, const content::LuaFile& file) {
  if (!file.error.empty()) throw Error(file.error);
  push_chunk(call.lua, name, file.source);
  lua_call(call.lua, 0, 1);
}

}  // namespace tilewire::lua
