// The game's names and its map as it stands now, for modes and clients alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire {

namespace sim {
class TileMap;
}

/// A view of the game. It is valid as long as the match or client that gave it.
class Level {
 public:
  /// Ticks a second.
  int tick_rate() const;
  /// In tiles a second, each second.
  Vec2 gravity() const;
  /// The teams, in the game file's order.
  std::vector<Team> teams() const;
  /// The team of this name. Throws an `Error` if there is none.
  Team team(std::string_view name) const;
  /// The next team in the game file's order, and after the last the first: of two, the other one.
  Team opponent(Team team) const;
  /// A team's name, or "" for `Team::none`.
  std::string_view name(Team team) const;
  /// The names of the buttons. The Nth is bit N.
  const std::vector<std::string>& buttons() const;
  /// The button of this name. Throws an `Error` if there is none.
  Buttons button(std::string_view name) const;

  /// The map's extent.
  Rect bounds() const;
  /// The cell under a point.
  Cell cell_at(Vec2 point) const;
  /// The rectangle that a cell covers.
  Rect area_of(Cell cell) const;
  /// The tile classes in a cell, over all layers.
  std::vector<std::string_view> classes(Cell cell) const;
  /// Whether a cell holds a tile of a class. Throws an `Error` if there is no such class.
  bool has(Cell cell, std::string_view tile_class) const;
  /// Whether any tile in a rectangle would stop a body of this kind and team, or the rectangle leaves the
  /// map. One-way tiles block nothing. Throws an `Error` if there is no such kind.
  bool blocked(const Rect& area, std::string_view kind, Team team = Team::none) const;

 private:
  friend Access;
  explicit Level(const sim::TileMap& tiles) : tiles_(&tiles) {}

  const sim::TileMap* tiles_;
};

}  // namespace tilewire
