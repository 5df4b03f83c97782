// Replaces those of Lua's functions for tables that could run past the budget, or differ from run to run.
#pragma once

#include "lua/call.hpp"

namespace tilewire::lua {

/// Adds the globals `table` and `pairs`.
void open_tables(Call call);
/// A `pairs` that visits the keys in a fixed order: booleans, numbers, strings, handles by their ids, and
/// then tables and functions from the oldest.
int sorted_pairs(lua_State* lua);
/// A `next` that has the same order.
int sorted_next(lua_State* lua);

}  // namespace tilewire::lua
