// Writes the messages of scripts' errors: where it happened, what was wrong, and what may have been meant.
#pragma once

#include <lua.h>

#include <string>
#include <string_view>

#include "sim/def/script.hpp"

namespace tilewire::lua {

/// "rules.lua:12: " for the innermost Lua function that is running. If there is none, it names only `script`.
std::string position(lua_State* lua, const std::string& script = {});
/// "rules.lua:40" for the `return` of a script's top level, or else for its last line.
std::string place_of_result(const sim::Script& script);
/// The calls that are running, on lines of their own after a line break. It is "" if there are none.
std::string traceback(lua_State* lua);
/// The text for the error value at the top of the stack. Call it from a message handler. `script` is as
/// for `position`.
std::string explain_error(lua_State* lua, const std::string& script);
/// Adds a hint to the compiler's message if the line is written as in another language.
std::string explain_syntax_error(std::string message, std::string_view source);

}  // namespace tilewire::lua
