// The map as a tank sees it, and the cheapest way to a place from which to shoot at something.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "tilewire/match_view.hpp"

namespace tilewire::bot {

constexpr std::array<Vec2, 4> headings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// From the least in the way to the most.
enum class Ground : std::uint8_t {
  open,
  river,  ///< Stops tanks, and not shells.
  wall,   ///< Stops both, until it is shot.
  solid,  ///< Stops both for good, or is not to be shot.
};

/// A copy of the tiles round one tank. A tank is two tiles wide, so it drives from one corner of the grid to
/// the next. These corners are its stops, and a shell fired from one clears the whole lane.
class Battlefield {
 public:
  /// What to do at a stop.
  struct Order {
    Vec2 heading{};
    bool fire = false;  ///< Stand and fire that way, instead of driving.
  };

  Battlefield(const MatchView& view, const BodyView& tank);

  /// The stop nearest to a point.
  static Vec2 stop_at(Vec2 point) { return {std::round(point.x), std::round(point.y)}; }
  const std::optional<Vec2>& own_king() const { return own_king_; }
  const std::optional<Vec2>& enemy_king() const { return enemy_king_; }
  /// The worst of the two cells that a tank at this stop would drive into next.
  Ground ahead(Vec2 stop, Vec2 heading) const;
  /// Whether a shell would fly this far.
  bool clear_shot(Vec2 from, Vec2 heading, float distance) const;

  /// Works out an order for every stop, by Dijkstra's search outward from the stops that have a line of fire
  /// to the target. Walls cost the time to shoot them. Each `taste` favours other routes.
  void plan(Vec2 target, const std::vector<Vec2>& enemies, std::uint64_t taste);
  /// None if the target cannot be reached from there.
  std::optional<Order> order_at(Vec2 stop) const;

 private:
  struct Step {
    float cost = std::numeric_limits<float>::infinity();
    Order order{};
  };

  void spare_walls_round(const std::vector<Vec2>& cells);
  /// Of the cell that holds a point, and of the stop at its top left corner.
  std::optional<std::size_t> index(Vec2 point) const;
  Ground at(Vec2 point) const;
  /// Whether a tank fits at a stop, once the walls there are shot.
  bool passable(Vec2 stop) const;

  Cell first_;
  int width_ = 0;
  int height_ = 0;
  std::vector<Ground> ground_;
  std::vector<Step> steps_;
  std::optional<Vec2> own_king_;
  std::optional<Vec2> enemy_king_;
};

}  // namespace tilewire::bot
