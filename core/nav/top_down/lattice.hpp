// The graph that top-down bodies travel on: a node at every half tile, linked to its eight neighbours.
//
// A node that is a little inside an obstacle moves out of it. So the graph also leads through gaps that are
// off the tile grid.
#pragma once

#include <array>
#include <optional>

#include "nav/scene/terrain.hpp"

namespace tilewire::nav {

/// The steps to a node's neighbours. The first four are along the axes.
inline constexpr std::array<Cell, 8> lattice_steps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

class Lattice {
 public:
  struct Node {
    Vec2 place{};
    /// What it costs to travel one tile here. It is 0 if the body does not fit.
    float weight = 0;
    bool is_placed = false;
    bool is_linked = false;
    /// Bit N is set if the body can come here by `lattice_steps[N]`.
    std::uint8_t ways_in = 0;
    /// Those of them that bend round a corner.
    std::uint8_t bent_ways = 0;
  };

  /// What a straight way must keep clear of.
  enum class Avoid : std::uint8_t {
    walls,
    walls_and_clearable_tiles,
    /// Also crates.
    obstacles,
    /// Also surfaces that slow the body down, and the places near what would remove it.
    all_that_costs,
  };

  Lattice(Scene& scene, const Profile& profile);

  /// Its `ways_in` may not be known yet.
  const Node& node(Cell cell);
  const Node& linked_node(Cell cell) {
    Node& own = nodes_[cell];
    if (!own.is_linked) link(cell, own);
    return own;
  }
  /// The point at which the way from a node to its neighbour bends, if it does.
  std::optional<Vec2> bend_between(Cell from, Cell to);
  /// The length of one of the `lattice_steps`, for this body.
  float step_length(std::size_t step) const { return step_lengths_[step]; }
  /// The length of the shortest way between two nodes, if nothing is in the way.
  float least_distance(Cell a, Cell b) const;

  bool is_clear(Vec2 from, Vec2 to, Avoid avoid) { return is_clear(hull_, from, to, avoid); }
  /// The place where the body is as near to a point as it fits, if it then covers the point.
  std::optional<Vec2> place_at(Vec2 point);
  /// The nearest node that a body at this place can go to in a straight line, or else just the nearest.
  std::optional<Cell> node_near(Vec2 place);
  Surface surface_at(Vec2 point);
  /// The piece of a solid body that holds a point, or null. It is valid until `refresh`.
  const Piece* solid_body_at(Vec2 point);
  /// The short, straight way from a place until the body touches a piece, if there is one.
  std::optional<Clearance> way_to_touch(Vec2 place, const Piece& piece);
  /// The nodes that have such a way.
  std::vector<Cell> nodes_beside(const Piece& piece);
  Cell cell_at(Vec2 point) const;

  Terrain::Change refresh(const Rect& area);

 private:
  Vec2 point_of(Cell cell) const;
  bool is_clear(const Hull& hull, Vec2 from, Vec2 to, Avoid avoid);
  /// Moves a place out of the walls, by at most so much on each axis.
  std::optional<Vec2> pushed_out(Vec2 place, Vec2 most);
  void link(Cell cell, Node& own);
  std::optional<Vec2> find_bend(Vec2 from, Vec2 to);
  float weight_at(Vec2 place);
  /// Whether a step keeps to a row or column in which the body covers the fewest tiles.
  bool is_in_lane(Cell cell, Cell step) const;

  Scene* scene_;
  Hull hull_;
  bool clears_tiles_;
  Vec2 pitch_;
  std::array<float, lattice_steps.size()> step_lengths_{};
  Terrain terrain_;
  SparseGrid<Node> nodes_;
};

}  // namespace tilewire::nav
