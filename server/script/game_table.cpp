#include "script/game_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/io/files.hpp"
#include "lua/classes.hpp"
#include "lua/error_text.hpp"
#include "sim/def/names.hpp"

namespace tilewire::lua {
namespace {

using content::ConfigNode;

/// The handler that a name such as "onTick" stands for, or null.
const std::string* handler_spelt_as(const std::string& name) {
  const auto letters = [](std::string text) {
    std::erase(text, '_');
    return content::lower_case(text);
  };
  const auto found = std::ranges::find(handler_names(), letters(name), letters);
  return found != handler_names().end() ? &*found : nullptr;
}

void push_config(Call call, const ConfigNode& node) {
  luaL_checkstack(call.lua, 4, nullptr);
  if (node.is<bool>()) return push(call, node.flag());
  if (node.is<std::int64_t>()) return push(call, node.integer());
  if (node.is<double>()) return push(call, std::get<double>(node.value));
  if (node.is<std::string>()) return push(call, node.text());
  lua_newtable(call.lua);
  for (std::int64_t place = 0; const ConfigNode& item : node.items) {
    node.is<ConfigNode::List>() ? push(call, ++place) : push(call, item.key);
    push_config(call, item);
    lua_rawset(call.lua, -3);
  }
}

/// Throws unless the game file's value has the type of the script's default.
void require_type_of(const Argument& usual, const ConfigNode& given) {
  switch (usual.type()) {
    case LUA_TBOOLEAN: given.flag(); break;
    case LUA_TNUMBER: given.number({-1e18, 1e18}); break;
    case LUA_TSTRING: given.text(); break;
    default:
      if (!given.is<ConfigNode::List>() && !given.is<ConfigNode::Table>())
        given.refuse("must be a list or a table");
  }
}

}  // namespace

const std::vector<std::string>& handler_names() {
  static const std::vector<std::string> names{
      "on_start",  "on_reload",  "on_tick",          "on_time_up",        "on_join",        "on_spawn",
      "on_leave",  "on_message", "on_contact_begin", "on_contact_update", "on_contact_end", "on_ray",
      "on_remove", "on_crushed", "on_joint_break",   "on_map_unload",     "on_map_load",    "on_join_request",
      "on_think",  "on_chat",    "on_admin_message"};
  return names;
}

GameTable::GameTable(const Argument& table, sim::Script script) : table_(table), script_(std::move(script)) {
  if (table.type() != LUA_TTABLE) {
    throw Error(fmt::format("{}: the script must return its table of handlers, so end it with: return game",
                            place_of_result(script_)));
  }
}

std::string GameTable::place_of(const Argument& value) const {
  return place_of_function(value).value_or(place_of_result(script_));
}

std::optional<std::string> place_of_function(const Argument& value) {
  if (value.type() != LUA_TFUNCTION || lua_iscfunction(value.lua(), value.index()) != 0) return std::nullopt;
  lua_Debug function{};
  lua_pushvalue(value.lua(), value.index());
  lua_getinfo(value.lua(), ">S", &function);
  return fmt::format("{}:{}", function.source + 1, function.linedefined);
}

void GameTable::check_handler(const std::string& name) const {
  const Argument value = table_.field(name.c_str());
  const auto refuse = [&](const std::string& why) { return Error(place_of(value) + ": " + why); };
  if (!sim::index_of(handler_names(), name)) {
    if (const std::string* meant = handler_spelt_as(name))
      throw refuse(fmt::format(R"(unknown handler "{}"; did you mean "{}"?)", name, *meant));
    if (name.starts_with("on_")) throw refuse(sim::unknown_name("handler", name, handler_names()));
    return;
  }
  if (value.type() != LUA_TFUNCTION) throw refuse(fmt::format("\"{}\" must be a function", name));
  if (const char* first = lua_getlocal(value.lua(), nullptr, 1);
      first != nullptr && first == std::string_view("self"))
    throw refuse(
        fmt::format("a handler gets no `self`, so define it with a dot: function game.{}(match)", name));
}

void GameTable::check_handlers() const {
  lua_State* lua = table_.lua();
  const int top = lua_gettop(lua);
  for (const std::string& name : text_keys(lua, index(), all_keys)) {
    check_handler(name);
    lua_settop(lua, top);
  }
  lua_pushglobaltable(lua);
  const Argument globals(lua, -1);
  for (const std::string& name : handler_names()) {
    const Argument global = globals.field(name.c_str());
    if (global.type() == LUA_TFUNCTION && table_.field(name.c_str()).is_nil()) {
      throw Error(
          fmt::format("{}: \"{}\" is a global, so it would never be called. Put it in the script's table",
                      place_of(global), name));
    }
    lua_settop(lua, globals.index());
  }
  lua_settop(lua, top);
}

void GameTable::push_rules(const std::vector<ConfigNode>& given) const {
  static const Class type{.name = "match.rules", .noun = "key"};
  const Call call{table_.lua()};
  const Argument defaults = table_.field("rules");
  if (!defaults.is_nil() && (defaults.type() != LUA_TTABLE || lua_rawlen(call.lua, defaults.index()) > 0)) {
    throw Error(
        fmt::format("{}: \"rules\" must be a table of names with their defaults, such as {{ goal = 10 }}",
                    place_of_result(script_)));
  }
  const std::vector<std::string> keys =
      defaults.is_nil() ? std::vector<std::string>() : text_keys(call.lua, -1, all_keys);
  push_record(call, type, static_cast<int>(keys.size()));
  for (const std::string& key : keys) {
    push(call, key);
    defaults.field(key.c_str());
    lua_rawset(call.lua, -3);
  }
  for (const ConfigNode& entry : given) {
    if (!std::ranges::binary_search(keys, entry.key)) {
      throw Error(fmt::format("{}: {} (the keys are those of `rules` in {})", entry.place,
                              sim::unknown_name("key", entry.key, keys), script_.name));
    }
    require_type_of(defaults.field(entry.key.c_str()), entry);
    lua_pop(call.lua, 1);
    push(call, entry.key);
    push_config(call, entry);
    lua_rawset(call.lua, -3);
  }
}

}  // namespace tilewire::lua
