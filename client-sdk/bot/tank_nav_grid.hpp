// Path finding for a tank: the cheapest route to a position from which it can shoot at a target.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "tilewire/match_view.hpp"

namespace tilewire::bot {

constexpr std::array<Vec2, 4> headings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Ordered from the least obstructive to the most.
enum class Ground : std::uint8_t {
  open,
  river,  ///< Stops tanks, and not shells.
  wall,   ///< Stops both, until it is shot.
  solid,  ///< Stops both, and is indestructible or must not be shot.
};

/// A copy of the tiles around one tank. A tank is two tiles wide, so it drives from one corner of the tile
/// grid to the next. These corners are the nodes of the search. A shell fired from a node clears the whole
/// two-tile lane.
class TankNavGrid {
 public:
  /// What to do at a node.
  struct Order {
    Vec2 heading{};
    bool fire = false;  ///< Stop and fire in that direction, instead of driving.
  };

  TankNavGrid(const MatchView& view, const BodyView& tank);

  /// The node nearest to a point.
  static Vec2 node_at(Vec2 point) { return {std::round(point.x), std::round(point.y)}; }
  const std::optional<Vec2>& own_king() const { return own_king_; }
  const std::optional<Vec2>& enemy_king() const { return enemy_king_; }
  /// The more obstructive of the two cells that a tank at this node would drive into next.
  Ground ahead(Vec2 node, Vec2 heading) const;
  /// Whether a shell would fly this far.
  bool clear_shot(Vec2 from, Vec2 heading, float distance) const;

  /// Computes an order for every node, by Dijkstra's algorithm outward from the nodes that have a line of
  /// fire to the target. A wall costs the time needed to shoot it. Each `route_seed` favours different
  /// routes.
  void plan(Vec2 target, const std::vector<Vec2>& enemies, std::uint64_t route_seed);
  /// Returns nothing if the target cannot be reached from this node.
  std::optional<Order> order_at(Vec2 node) const;

 private:
  struct Step {
    float cost = std::numeric_limits<float>::infinity();
    Order order{};
  };

  void protect_walls_around(const std::vector<Vec2>& cells);
  /// The index of the cell that contains a point, which is also that of the node at the cell's top left
  /// corner.
  std::optional<std::size_t> index(Vec2 point) const;
  Ground at(Vec2 point) const;
  /// Whether a tank fits at a node, once the walls there are destroyed.
  bool passable(Vec2 node) const;

  Cell first_;
  int width_ = 0;
  int height_ = 0;
  std::vector<Ground> ground_;
  std::vector<Step> steps_;
  std::optional<Vec2> own_king_;
  std::optional<Vec2> enemy_king_;
};

}  // namespace tilewire::bot
