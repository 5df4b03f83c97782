// The cheapest way to one goal from every node of a lattice, by Dijkstra's algorithm outward from the goal.
// The search goes only as far as the bodies that ask, and can pause at the end of a tick's budget.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "nav/top_down/lattice.hpp"

namespace tilewire::nav {

/// A search gives up after this many nodes, which cover 512 by 512 tiles.
inline constexpr std::size_t max_nodes_per_search = std::size_t{1} << 20;

struct FieldGoal {
  Cell cell{};
  /// Whether the cell is the middle of a solid body, and the field leads to any side of that.
  bool is_solid = false;

  bool operator==(const FieldGoal&) const = default;
};

class FlowField {
 public:
  /// `ends` are the nodes at which a way ends.
  FlowField(FieldGoal goal, const std::vector<Cell>& ends);

  FieldGoal goal() const { return goal_; }
  /// Nothing if the search has not come so far.
  std::optional<float> cost_from(Cell cell) const {
    const Entry* entry = entries_.find(cell);
    return entry != nullptr && entry->is_final ? std::optional(entry->cost) : std::nullopt;
  }
  /// The next node on the way from one that has a cost above 0.
  Cell next_from(Cell cell) const;
  /// Whether no more nodes will get a cost.
  bool is_finished() const { return open_.empty() || visited_ >= max_nodes_per_search; }
  /// The number of nodes that it has memory for.
  std::size_t size() const { return entries_.capacity(); }

  /// Searches on until this node has a cost, the search is finished, or the budget is spent.
  void extend_to(Cell cell, Lattice& lattice, Budget& budget);

 private:
  struct Entry {
    float cost = std::numeric_limits<float>::infinity();
    std::uint8_t step = 0;
    bool is_final = false;
  };
  struct Open {
    float priority = 0;
    Cell cell{};
  };

  void aim_at(Cell cell, const Lattice& lattice, Budget& budget);

  FieldGoal goal_;
  SparseGrid<Entry> entries_;
  /// A heap.
  std::vector<Open> open_;
  std::size_t visited_ = 0;
  /// A long search turns into A*, toward this node.
  std::optional<Cell> aim_;
};

}  // namespace tilewire::nav
