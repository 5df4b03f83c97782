#include "lua/tables.hpp"

#include <fmt/core.h>
#include <lualib.h>

#include <algorithm>
#include <bit>
#include <list>
#include <tuple>

#include "lua/classes.hpp"

namespace tilewire::lua {
namespace {

/// What a key is sorted by: its type, its number, its text, and a whole number.
using KeyOrder = std::tuple<int, double, std::string_view, std::int64_t>;

KeyOrder order_of(const Argument& key) {
  lua_State* lua = key.lua();
  const int type = key.type();
  if (type == LUA_TBOOLEAN) return {0, 0, {}, key.flag()};
  if (type == LUA_TNUMBER) return {1, key.number(), {}, lua_tointeger(lua, key.index())};
  if (type == LUA_TSTRING) return {2, 0, key.text(), 0};
  if (const Class* handle = class_of(key); handle != nullptr && handle->order != nullptr)
    return {3, 0, handle->name, handle->order(key)};
  if (type == LUA_TTABLE || (type == LUA_TFUNCTION && lua_iscfunction(lua, key.index()) == 0))
    return {4, 0, {}, Interpreter::of(lua).creation_order(lua_topointer(lua, key.index()))};
  // A coroutine's block begins with its extra space.
  if (type == LUA_TTHREAD)
    return {4, 0, {}, Interpreter::of(lua).creation_order(lua_getextraspace(lua_tothread(lua, key.index())))};
  throw Error(fmt::format("a table with a {} as a key has no fixed order, so it cannot be gone through",
                          class_of(key) != nullptr ? class_of(key)->name : lua_typename(lua, type)));
}

std::int64_t sorting_cost(std::size_t count) {
  return static_cast<std::int64_t>(count) * static_cast<std::int64_t>(std::bit_width(count));
}

/// Its upvalues are the table, the sorted list of its keys, and how many of those have been visited.
int next_of_sorted_keys(lua_State* lua) {
  for (lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3)) + 1;; ++place) {
    if (lua_rawgeti(lua, lua_upvalueindex(2), place) == LUA_TNIL) return 1;
    lua_pushinteger(lua, place);
    lua_replace(lua, lua_upvalueindex(3));
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    // The loop has removed this key.
    lua_pop(lua, 2);
  }
}

/// A merge sort, which is stable. Lua's own picks its pivots by the clock.
int stable_sort(lua_State* lua) {
  const Call call{lua};
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (!call[2].is_nil()) luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_settop(lua, 2);
  const lua_Integer count = std::clamp<lua_Integer>(luaL_len(lua, 1), 0, INT32_MAX);
  call.charge(sorting_cost(static_cast<std::size_t>(count)));
  constexpr int items = 3;
  lua_createtable(lua, static_cast<int>(count), 0);
  // Unlike the sorts for vectors, that of a list is safe with a comparison that contradicts itself.
  std::list<lua_Integer> order;
  for (lua_Integer place = 1; place <= count; ++place) {
    lua_geti(lua, 1, place);
    lua_rawseti(lua, items, order.emplace_back(place));
  }
  order.sort([&](lua_Integer a, lua_Integer b) {
    lua_settop(lua, items);
    lua_pushvalue(lua, 2);
    lua_rawgeti(lua, items, a);
    lua_rawgeti(lua, items, b);
    if (call[2].is_nil()) return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
    lua_call(lua, 2, 1);
    return lua_toboolean(lua, -1) != 0;
  });
  for (lua_Integer place = 0; const lua_Integer from : order) {
    lua_rawgeti(lua, items, from);
    lua_seti(lua, 1, ++place);
  }
  return 0;
}

/// Charges for the items from `first` to `last`, before the original function goes through them.
int call_on_range(lua_State* lua, lua_Integer first, lua_Integer last) {
  const double count = static_cast<double>(last) - static_cast<double>(first);
  Call{lua}.charge(static_cast<std::int64_t>(std::clamp(count, 0.0, 0x1p60)));
  return call_original(lua);
}

lua_Integer list_length(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  return luaL_len(lua, 1);
}

int bounded_insert(lua_State* lua) {
  if (lua_gettop(lua) < 3) return call_original(lua);
  return call_on_range(lua, luaL_checkinteger(lua, 2), list_length(lua));
}

int bounded_remove(lua_State* lua) {
  if (lua_isnoneornil(lua, 2)) return call_original(lua);
  return call_on_range(lua, luaL_checkinteger(lua, 2), list_length(lua));
}

int bounded_move(lua_State* lua) {
  return call_on_range(lua, luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
}

/// For a function whose arguments from `first_argument` are an optional range.
template <int first_argument>
int bounded_by_range(lua_State* lua) {
  return call_on_range(lua, luaL_optinteger(lua, first_argument, 1),
                       luaL_optinteger(lua, first_argument + 1, list_length(lua)));
}

}  // namespace

int sorted_pairs(lua_State* lua) {
  const Call call{lua};
  lua_settop(lua, 1);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  if (!lua_istable(lua, 1)) call[1].refuse("a table");
  constexpr int unsorted = 2;
  std::vector<std::pair<KeyOrder, lua_Integer>> keys;
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
    lua_pop(lua, 1);
    keys.emplace_back(order_of(call[-1]), std::ssize(keys) + 1);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, unsorted, keys.back().second);
  }
  call.charge(std::ssize(keys) + sorting_cost(keys.size()));
  std::ranges::sort(keys);

  lua_pushvalue(lua, 1);
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  for (lua_Integer place = 0; const auto& key : keys) {
    lua_rawgeti(lua, unsorted, key.second);
    lua_rawseti(lua, -2, ++place);
  }
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_of_sorted_keys, 3);
  return 1;
}

int sorted_next(lua_State* lua) {
  const Call call{lua};
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 3);
  const std::optional<KeyOrder> previous = call[2].is_nil() ? std::nullopt : std::optional(order_of(call[2]));
  constexpr int best_key = 3;
  std::optional<KeyOrder> best;
  std::int64_t count = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; ++count) {
    lua_pop(lua, 1);
    const KeyOrder order = order_of(call[-1]);
    if ((previous && order <= *previous) || (best && order >= *best)) continue;
    best = order;
    lua_copy(lua, -1, best_key);
  }
  call.charge(count);
  if (!best) {
    lua_pushnil(lua);
    return 1;
  }
  lua_pushvalue(lua, best_key);
  lua_rawget(lua, 1);
  return 2;
}

void open_tables(Call call) {
  lua_State* lua = call.lua;
  lua_register(lua, "pairs", guarded<sorted_pairs>);
  luaopen_table(lua);
  wrap_function(lua, "insert", guarded<bounded_insert>);
  wrap_function(lua, "remove", guarded<bounded_remove>);
  wrap_function(lua, "move", guarded<bounded_move>);
  wrap_function(lua, "unpack", guarded<bounded_by_range<2>>);
  wrap_function(lua, "concat", guarded<bounded_by_range<3>>);
  set_function(lua, "sort", guarded<stable_sort>);
  lua_setglobal(lua, LUA_TABLIBNAME);
}

}  // namespace tilewire::lua
