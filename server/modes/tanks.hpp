// Two teams of tanks, and kings to guard. docs/tanks.md has the rules.
#pragma once

#include "tilewire/mode.hpp"

namespace tilewire::modes {

ModeDef tanks();

}  // namespace tilewire::modes
