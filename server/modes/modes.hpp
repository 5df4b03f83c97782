// The modes of the shipped games. Like a user's own, they see only the public headers.
#pragma once

#include <vector>

#include "tilewire/mode.hpp"

namespace tilewire::modes {

std::vector<ModeDef> shipped();

}  // namespace tilewire::modes
