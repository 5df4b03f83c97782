#include "nav/platformer/jump_graph.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>

#include "sim/math/units.hpp"

namespace tilewire::nav {
namespace {

constexpr float node_spacing = 0.5F;
constexpr float levels_per_tile = 8;
/// On a ladder the feet are this far above a multiple of the spacing, so that they clear a floor beside it.
constexpr float rung_clearance = 0.02F;
/// What a maneuver costs beyond its time, for getting into place and for its risk.
constexpr float maneuver_seconds = 0.25F;
/// A random maneuver costs far more, so that a body prefers an ordinary way.
constexpr float random_maneuver_seconds = 10;
constexpr float failure_seconds = 1.5F;
/// Beyond this size a graph grows only toward targets.
constexpr NodeId max_nodes_for_spare_budget = 4096;
/// Before a search gives up, it tries random maneuvers from so many of the nodes nearest to its target.
constexpr std::ptrdiff_t max_last_resorts = 128;
constexpr int links_per_unit_of_work = 4;

using Ranked = std::pair<float, NodeId>;
using LowestFirst = std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>>;

float on_spacing(float at) { return std::round(at / node_spacing) * node_spacing; }

}  // namespace

JumpGraph::Key JumpGraph::key_of(const Stance& stance) {
  return {sim::nearest(stance.at.x / node_spacing), sim::nearest(stance.at.y * levels_per_tile),
          stance.footing, stance.footing == Footing::spring ? stance.jumps_left : 0};
}

Vec2 JumpGraph::rung_near(Vec2 place) const {
  const float to_feet = model_->half().y + rung_clearance;
  return {on_spacing(place.x), on_spacing(place.y + to_feet) - to_feet};
}

std::optional<Stance> JumpGraph::settle(const Stance& stance) {
  const float nearest = on_spacing(stance.at.x);
  const float other = nearest + std::copysign(node_spacing, stance.at.x - nearest);
  switch (stance.footing) {
    case Footing::none: break;
    case Footing::spring: {
      Stance launched = stance;
      launched.holds_jump = false;
      // It may still lose the jump of its coyote time.
      if (launched.ground_ticks > 0 && model_->mover().coyote_ticks > 0)
        launched.jumps_left = std::max(0, launched.jumps_left - 1);
      launched.ground_ticks = 0;
      return launched;
    }
    case Footing::ladder:
      for (const float x : {nearest, other}) {
        if (auto hung = model_->climb(stance, {x, rung_near(stance.at).y}))
          return hung->footing == Footing::ground ? settle(*hung) : hung;
      }
      return model_->climb(stance, stance.at);
    case Footing::ground:
      for (const float x : {nearest, other, stance.at.x}) {
        const std::optional<Stance> stood = model_->walk(stance, x);
        if (stood && stood->footing == Footing::ground && (x == stance.at.x || model_->stands_firmly(*stood)))
          return stood;
      }
  }
  return std::nullopt;
}

std::optional<NodeId> JumpGraph::node_at(const Stance& stance) {
  if (stance.footing == Footing::ladder) {
    if (const auto found = ids_.find(key_of(stance)); found != ids_.end()) return found->second;
  }
  const std::optional<Stance> settled = settle(stance);
  if (!settled) return std::nullopt;
  const Key key = key_of(*settled);
  if (const auto found = ids_.find(key); found != ids_.end()) {
    // The terrain may have changed since the node was made.
    if (Node& known = nodes_[found->second]; !known.reach) known.stance = *settled;
    return found->second;
  }
  if (nodes_.size() == max_jump_nodes) return std::nullopt;
  nodes_.push_back({*settled});
  return ids_[key] = static_cast<NodeId>(nodes_.size() - 1);
}

void JumpGraph::add_link(NodeId from, const std::optional<Stance>& end, float cost,
                         std::optional<Maneuver> maneuver) {
  const std::optional<NodeId> to = end ? node_at(*end) : std::nullopt;
  if (!to || *to == from) return;
  std::vector<Link>& links = nodes_[from].links;
  const auto same = std::ranges::find(links, *to, &Link::to);
  if (same == links.end()) {
    links.push_back({*to, cost, maneuver});
  } else if (same->maneuver && cost < same->cost) {
    *same = {*to, cost, maneuver};
  }
}

void JumpGraph::add_walks_and_climbs(NodeId id) {
  const Stance stance = nodes_[id].stance;
  const Mover& mover = model_->mover();
  const auto ticks_at = [&](float speed) { return node_spacing / (speed * model_->dt()); };
  const float x = on_spacing(stance.at.x);
  for (const float side : {-1.0F, 1.0F}) {
    const float speed = mover.speed * stance.surface.speed + side * stance.surface.push.x;
    if (stance.footing == Footing::ground && speed > 0) {
      const std::optional<Stance> end = model_->walk(stance, x + side * node_spacing);
      if (end && end->footing == Footing::ground) add_link(id, end, ticks_at(speed), {});
    }
    if (mover.climb_speed <= 0 || !model_->touches_ladder(stance.at)) continue;
    const Vec2 rung = rung_near(stance.at);
    add_link(id, model_->climb(stance, {stance.at.x, rung.y + side * node_spacing}),
             ticks_at(mover.climb_speed), {});
    if (stance.footing == Footing::ladder)
      add_link(id, model_->climb(stance, {x + side * node_spacing, stance.at.y}), ticks_at(mover.climb_speed),
               {});
  }
}

void JumpGraph::add_flights(NodeId id, const std::vector<Attempt>& attempts, float risk_seconds) {
  Node& own = nodes_[id];
  Rect area = Rect::around(own.stance.at, {2 * node_spacing, 2 * node_spacing});
  for (const auto& [maneuver, trial] : attempts) {
    area = sim::joined(area, trial.area);
    add_link(id, trial.landing, static_cast<float>(trial.ticks) + risk_seconds / model_->dt(), maneuver);
  }
  own.reach = sim::joined(own.reach.value(),
                          sim::grown(area, std::max(model_->half().x, model_->half().y) + node_spacing));
}

void JumpGraph::explore(NodeId id) {
  Node& own = nodes_[id];
  if (own.reach) return;
  ++revision_;
  own.reach = Rect::around(own.stance.at, {});
  if (own.stance.footing != Footing::spring) add_walks_and_climbs(id);
  add_flights(id, try_maneuvers(own.stance, *model_), maneuver_seconds);
}

std::optional<NodeId> JumpGraph::last_resort(std::vector<NodeId> reached, Vec2 target) const {
  if (!model_->is_exact_at_edges()) return std::nullopt;
  const auto nearest_end = reached.begin() + std::min(std::ssize(reached), max_last_resorts);
  std::ranges::partial_sort(reached, nearest_end, {},
                            [&](NodeId id) { return Ranked{length(nodes_[id].stance.at - target), id}; });
  const auto found = std::ranges::find(reached.begin(), nearest_end, false,
                                       [&](NodeId id) { return nodes_[id].has_tried_random; });
  return found != nearest_end ? std::optional(*found) : std::nullopt;
}

void JumpGraph::explore_at_random(NodeId id) {
  ++revision_;
  nodes_[id].has_tried_random = true;
  add_flights(id, try_random_maneuvers(nodes_[id].stance, *model_, id), random_maneuver_seconds);
}

JumpGraph::Search JumpGraph::search(NodeId start, std::optional<NodeId> goal, Vec2 target,
                                    std::vector<NodeId>& reached) {
  reached.clear();
  if (!scene_->budget.has_more()) return Search::paused;
  std::vector<bool> is_reached(max_jump_nodes);
  LowestFirst frontier;
  std::size_t next = 0;
  const auto reach = [&](NodeId id) {
    if (!is_reached[id]) reached.push_back(id);
    is_reached[id] = true;
  };
  reach(start);
  for (bool has_explored = false;; has_explored = true) {
    for (; next < reached.size(); ++next) {
      if (reached[next] == goal) return Search::found;
      const Node& own = nodes_[reached[next]];
      if (!own.reach) frontier.emplace(length(own.stance.at - target), reached[next]);
      for (const Link& link : own.links) reach(link.to);
      scene_->budget.spend(1);
    }
    const std::optional<NodeId> resort =
        frontier.empty() && goal ? last_resort(reached, target) : std::nullopt;
    if (frontier.empty() && !resort) return Search::exhausted;
    // It always gets a step further, even if the known part of the graph has taken the whole budget.
    if (has_explored && !scene_->budget.has_more()) return Search::paused;
    const NodeId id = resort ? *resort : frontier.top().second;
    if (resort) {
      explore_at_random(id);
    } else {
      frontier.pop();
      explore(id);
    }
    for (const Link& link : nodes_[id].links) reach(link.to);
  }
}

void JumpGraph::explore_with_spare_budget() {
  while (first_unexplored_ < std::min<std::size_t>(nodes_.size(), max_nodes_for_spare_budget) &&
         scene_->budget.has_spare())
    explore(first_unexplored_++);
}

std::vector<float> JumpGraph::costs_to(NodeId goal) {
  // The links, sorted by where they end.
  std::vector<std::size_t> ends(nodes_.size() + 1);
  for (const Node& from : nodes_) {
    for (const Link& link : from.links) ++ends[link.to];
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<Ranked> sources(ends.back());
  for (NodeId from = 0; from < nodes_.size(); ++from) {
    for (const Link& link : nodes_[from].links) sources[--ends[link.to]] = {link.cost, from};
  }
  scene_->budget.spend(std::ssize(nodes_) + std::ssize(sources) / links_per_unit_of_work);

  std::vector<float> costs(nodes_.size(), no_way);
  LowestFirst open;
  open.emplace(costs[goal] = 0, goal);
  while (!open.empty()) {
    const auto [cost, id] = open.top();
    open.pop();
    for (std::size_t i = ends[id]; cost == costs[id] && i < ends[id + 1]; ++i) {
      const auto [link_cost, from] = sources[i];
      if (cost + link_cost < costs[from]) open.emplace(costs[from] = cost + link_cost, from);
    }
  }
  return costs;
}

void JumpGraph::penalise(NodeId from, NodeId to) {
  for (Link& link : nodes_[from].links) {
    if (link.to == to) link.cost += failure_seconds / model_->dt();
  }
  ++revision_;
}

void JumpGraph::on_changed(const Rect& area) {
  for (NodeId id = 0; id < nodes_.size(); ++id) {
    Node& own = nodes_[id];
    if (!own.reach || !sim::overlap(*own.reach, area)) continue;
    own.reach.reset();
    own.has_tried_random = false;
    own.links.clear();
    first_unexplored_ = std::min(first_unexplored_, id);
  }
  ++revision_;
}

}  // namespace tilewire::nav
