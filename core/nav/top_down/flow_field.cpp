#include "nav/top_down/flow_field.hpp"

#include <algorithm>

namespace tilewire::nav {
namespace {

/// Up to this size a search spreads evenly, which suits a horde on all sides of the goal.
constexpr std::size_t nodes_before_aiming = 20000;
/// In tiles. A search is not aimed anew for a body that is this near to its aim.
constexpr float aim_tolerance = 16;
/// Many ways are equally short. This breaks the ties in favour of the one that is furthest along.
constexpr float aim_weight = 1.02F;

constexpr auto comes_later = [](const auto& a, const auto& b) { return a.priority > b.priority; };

}  // namespace

FlowField::FlowField(FieldGoal goal, const std::vector<Cell>& ends) : goal_(goal) {
  for (const Cell end : ends) {
    entries_[end].cost = 0;
    open_.push_back({0, end});
  }
}

Cell FlowField::next_from(Cell cell) const {
  const Cell step = lattice_steps[entries_.find(cell)->step];
  return {cell.x + step.x, cell.y + step.y};
}

void FlowField::aim_at(Cell cell, const Lattice& lattice, Budget& budget) {
  if (aim_ && lattice.least_distance(*aim_, cell) < aim_tolerance) return;
  aim_ = cell;
  for (Open& open : open_)
    open.priority = entries_[open.cell].cost + aim_weight * lattice.least_distance(open.cell, cell);
  std::ranges::make_heap(open_, comes_later);
  budget.spend(std::ssize(open_) / 4);
}

void FlowField::extend_to(Cell cell, Lattice& lattice, Budget& budget) {
  const Entry& wanted = entries_[cell];
  bool is_aimed = false;
  while (!wanted.is_final && !is_finished() && budget.has_more()) {
    if (!is_aimed && visited_ >= nodes_before_aiming) {
      aim_at(cell, lattice, budget);
      is_aimed = true;
    }
    std::ranges::pop_heap(open_, comes_later);
    const Cell here = open_.back().cell;
    open_.pop_back();
    Entry& own = entries_[here];
    if (own.is_final) continue;
    own.is_final = true;
    ++visited_;
    budget.spend(1);

    const Lattice::Node& node = lattice.linked_node(here);
    for (std::uint8_t step = 0; step < std::uint8_t{lattice_steps.size()}; ++step) {
      if ((node.ways_in >> step & 1) == 0) continue;
      const Cell from = {here.x - lattice_steps[step].x, here.y - lattice_steps[step].y};
      const float cost = own.cost + lattice.step_length(step) * node.weight;
      Entry& other = entries_[from];
      if (other.is_final || cost >= other.cost) continue;
      other = {cost, step};
      open_.push_back({aim_ ? cost + aim_weight * lattice.least_distance(from, *aim_) : cost, from});
      std::ranges::push_heap(open_, comes_later);
    }
  }
}

}  // namespace tilewire::nav
