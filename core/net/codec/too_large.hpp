// The error for data from outside that may be valid, but needs more memory than its reader allows.
#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <string_view>

#include "tilewire/types.hpp"

namespace tilewire::net {

class TooLarge : public Error {
 public:
  TooLarge(std::string_view what, std::size_t limit)
      : Error(fmt::format("a {} would take over {:.4g} MiB of memory", what,
                          static_cast<double>(limit) / (1 << 20))) {}
};

}  // namespace tilewire::net
