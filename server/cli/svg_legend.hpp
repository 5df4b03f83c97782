// What the SVG picture's legend says about a tile class, a kind or a part, and the patterns that show it.
#pragma once

#include <string>
#include <vector>

#include "sim/def/definition.hpp"

namespace tilewire::cli {

/// A path that repeats over a shape. It is drawn in a square of `pattern_pixels`.
struct Pattern {
  std::string_view path{};
  float angle = 0;
};
inline constexpr float pattern_pixels = 14;

struct LegendEntry {
  /// The name, and in brackets what is special about it, as in "ice (grip 0.1)".
  std::string text{};
  bool sensor = false;
  std::vector<Pattern> patterns{};
};

LegendEntry legend_entry(const std::string& name, const sim::Filter& filter, const Surface& surface);
/// The entry of a tile class also says what removes its tiles.
LegendEntry legend_entry(const sim::TileClass& tile_class, const sim::WorldDef& def);

}  // namespace tilewire::cli
