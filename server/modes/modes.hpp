// The modes of the shipped games. Like a user's mode, they include only the public headers.
#pragma once

#include <vector>

#include "tilewire/mode.hpp"

namespace tilewire::modes {

std::vector<ModeDef> shipped();

}  // namespace tilewire::modes
