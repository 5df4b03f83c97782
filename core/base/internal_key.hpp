// The passkey for the few methods of public classes that only Tilewire itself may call. The public headers
// declare this type without defining it, so a user's code cannot make one.
#pragma once

#include "tilewire/types.hpp"

namespace tilewire {

struct InternalKey {};

}  // namespace tilewire
