// Lets a test reach the `Match` of any mode, in the way that a mode gets it.
#pragma once

#include <map>
#include <string>

#include "tilewire/mode.hpp"

namespace tilewire::test {

using RunningMatches = std::map<std::string, Match*>;

/// Behaves like `mode`, and keeps each of its matches in `running`, by name, until that match ends.
ModeDef spy_on(ModeDef mode, RunningMatches& running);

}  // namespace tilewire::test
