// The only clocks that the server reads.
#pragma once

#include <chrono>

#include "net/protocol.hpp"

namespace tilewire::host {

inline net::Time now() { return std::chrono::steady_clock::now().time_since_epoch(); }

inline std::int64_t seconds_since_1970() {
  return std::chrono::duration_cast<std::chrono::seconds>(std::chrono::system_clock::now().time_since_epoch())
      .count();
}

}  // namespace tilewire::host
