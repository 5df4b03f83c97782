// Side-view terrain for platformer tests, and where its surfaces are, worked out without the engine.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/games.hpp"

namespace tilewire::test {

/// A stretch of ground, one tile wide, or the top of a one-way tile.
struct Segment {
  Vec2 left{};
  Vec2 right{};
  bool one_way = false;

  float gradient() const { return (right.y - left.y) / (right.x - left.x); }
  bool walkable() const { return std::abs(gradient()) <= 1; }
};

struct Terrain {
  static constexpr int height = 40;

  /// One segment for each column, from left to right. It is solid below them.
  std::vector<Segment> ground{};
  /// The cells that hold a one-way tile.
  std::vector<Cell> shelves{};

  /// Starts at this y. Each column drops by its entry, so negative entries go uphill.
  static Terrain of_drops(float start, const std::vector<float>& drops);
  /// Flats, slopes of 27 and 45 degrees, faces of 63, steps, and one-way shelves, stairs and stacks above
  /// them.
  static Terrain random(std::uint64_t seed);

  Terrain mirrored() const;
  float width() const { return static_cast<float>(ground.size()); }
  /// The ground, and then the tops of the shelves.
  std::vector<Segment> surfaces() const;
  /// A game on this terrain, under a gravity of 30. `hero` holds the keys of the players' kind.
  GamePtr game(const std::string& hero) const;
};

}  // namespace tilewire::test
