// The answer of a search for a way to a point.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire {

/// How far a body has got on its way.
enum class WayStatus : std::uint8_t {
  moving,       ///< It is on a way that leads to the target.
  arrived,      ///< It is at the target.
  searching,    ///< The search has used up this tick's budget, and goes on in the next.
  unreachable,  ///< No way leads there now.
};

/// The next step of a way.
struct Way {
  WayStatus status{};  ///< How far the body has got.
  Input input{};       ///< What it should do in the next tick. It is neutral if there is nothing to do.
};

/// What a way may do.
struct WayOptions {
  /// Tile classes that a top-down body can clear away, as by shooting. The way leads through them where going
  /// round is much longer. To clear them is up to the caller.
  std::vector<std::string> through{};
};

}  // namespace tilewire
