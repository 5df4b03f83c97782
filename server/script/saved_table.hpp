// Converts `player.saved` between a Lua table and the JSON of a document.
//
// A table whose keys are 1 to n is a list. In any other, the key 7 is written as "[7]", and a text key that
// starts with "[" gets a second one.
#pragma once

#include "lua/call.hpp"

namespace tilewire::lua {

/// Pushes a new table. The text must be a JSON object within the limits of a document.
void push_saved_table(Call call, std::string_view json);
/// Throws an `Error` that names the field which cannot be saved. It runs no script and raises no Lua error,
/// and may leave values on the stack.
std::string saved_table_json(lua_State* lua, int index);

}  // namespace tilewire::lua
