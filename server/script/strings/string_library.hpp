// Lua's `string`, with the functions replaced that could run past the budget.
#pragma once

#include "lua/call.hpp"

namespace tilewire::lua {

/// Adds the global `string`, and leaves it on the stack.
void open_strings(Call call);

}  // namespace tilewire::lua
