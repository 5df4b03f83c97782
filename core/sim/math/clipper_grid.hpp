// Converts points to and from the integer coordinates of the Clipper library.
#pragma once

#include <clipper.hpp>

#include "tilewire/types.hpp"

namespace tilewire::sim {

inline constexpr double clipper_scale = 65536;

inline ClipperLib::IntPoint to_clipper(Vec2 v) {
  return {std::llround(v.x * clipper_scale), std::llround(v.y * clipper_scale)};
}

inline Vec2 from_clipper(ClipperLib::IntPoint p) {
  return {static_cast<float>(static_cast<double>(p.X) / clipper_scale),
          static_cast<float>(static_cast<double>(p.Y) / clipper_scale)};
}

}  // namespace tilewire::sim
