// The game's teams, buttons and current map, for both modes and clients.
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

/// A read-only view of the game. It is valid as long as the match or client that returned it, and until that
/// moves to another map.
class Level {
 public:
  /// Ticks a second.
  int tick_rate() const;
  /// The gravity, in tiles per second squared.
  Vec2 gravity() const;
  /// The teams, in the game file's order.
  std::vector<Team> teams() const;
  /// Those of them that people may join. A scoreboard shows only these.
  std::vector<Team> player_teams() const;
  /// Whether the game has `chat = true`.
  bool has_chat() const;
  /// The team of this name. Throws an `Error` if there is none.
  Team team(std::string_view name) const;
  /// The next team in the game file's order, wrapping from the last to the first. With two teams, this is the
  /// other team. Returns `Team::none` for `Team::none`.
  Team opponent(Team team) const;
  /// A team's name, or "" for `Team::none`.
  std::string_view name(Team team) const;
  /// The names of the buttons. The button at index N is bit N of `Buttons`.
  const std::vector<std::string>& buttons() const;
  /// The bit of the button with this name. Throws an `Error` if there is none.
  Buttons button(std::string_view name) const;

  /// The map's extent.
  Rect bounds() const;
  /// The cell that contains a point. Throws an `Error` if the point is not finite.
  Cell cell_at(Vec2 point) const;
  /// The rectangle that a cell covers.
  Rect area_of(Cell cell) const;
  /// The tile classes in a cell, over all layers.
  std::vector<std::string_view> classes(Cell cell) const;
  /// Whether a cell holds a tile of a class. Throws an `Error` if there is no such class.
  bool has(Cell cell, std::string_view tile_class) const;
  /// Whether a rectangle overlaps a tile that would stop a body of this kind and team, or extends outside the
  /// map. One-way tiles do not count. Throws an `Error` if there is no such kind.
  bool blocked(const Rect& area, std::string_view kind, Team team = Team::none) const;

  /// For Tilewire itself.
  explicit Level(const sim::TileMap& tiles) : tiles_(&tiles) {}

 private:
  const sim::TileMap* tiles_;
};

}  // namespace tilewire
