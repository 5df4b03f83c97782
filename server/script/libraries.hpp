// Lua's standard library as the rules get it: with no files and no clock, and with nothing that could run
// past the budget.
#pragma once

#include "content/io/lua_files.hpp"
#include "lua/call.hpp"

namespace tilewire::lua {

void open_libraries(Call call);

/// Runs a file's top level, and pushes its result.
void run_file(Call call, const std::string& name, const content::LuaFile& file);

}  // namespace tilewire::lua
