#include "nav_graph.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <utility>

namespace tilewire::bot {
namespace {

constexpr float no_route = std::numeric_limits<float>::infinity();
/// A maneuver is not tried if its horizontal distance is more than this many seconds of running.
constexpr float max_run_seconds = 1.3F;
/// The extra cost of a jump, in seconds, so that bots prefer running when it is enough.
constexpr float jump_cost = 0.08F;
/// Weights of the vertical distance when finding the place under a point, for places above and below it.
constexpr float above_weight = 3;
constexpr float below_weight = 0.25F;

}  // namespace

NavGraph::NavGraph(PlatformerModel model, const std::function<float()>& random_cost)
    : model_(std::move(model)), links_(model_.places().size()), random_costs_(links_.size()) {
  std::ranges::generate(random_costs_, random_cost);
  const std::vector<Vec2>& places = model_.places();
  const MoveStats& stats = model_.stats();
  for (std::size_t from = 0; from < places.size(); ++from) {
    // A spring does not restore jumps, so a maneuver that starts on one assumes that none are left.
    const bool sprung = model_.springs(places[from]);
    const Pose start{places[from], {0, sprung ? -stats.spring_speed : 0}};
    for (std::size_t to = 0; to < places.size(); ++to) {
      if (to == from) continue;
      if (const std::optional<Step> step = quickest(start, places[to], sprung ? 0 : stats.jumps))
        links_[to].push_back({from, step->seconds});
    }
  }
}

std::optional<NavGraph::Step> NavGraph::quickest(const Pose& pose, Vec2 to, int jumps) const {
  if (std::abs(to.x - pose.feet.x) > model_.stats().max_speed * max_run_seconds) return std::nullopt;
  for (int count = 0; count <= jumps; ++count) {
    for (const bool rise_first : {false, true}) {
      if (rise_first && to.y >= pose.feet.y) continue;
      const Maneuver maneuver{to, count, rise_first};
      if (const std::optional<float> seconds = model_.simulate(pose, maneuver))
        return Step{maneuver, *seconds + jump_cost * static_cast<float>(count)};
    }
  }
  return std::nullopt;
}

std::size_t NavGraph::place_under(Vec2 point) const {
  const std::vector<Vec2>& places = model_.places();
  const auto weighted_distance = [&](Vec2 place) {
    const float drop = place.y - point.y;
    return std::abs(place.x - point.x) + std::abs(drop) * (drop < 0 ? above_weight : below_weight);
  };
  return static_cast<std::size_t>(std::ranges::min_element(places, {}, weighted_distance) - places.begin());
}

// Dijkstra's algorithm, run backwards from the goal, so that a bot that is knocked off its route needs no new
// search.
void NavGraph::set_goal(Vec2 goal) {
  if (links_.empty()) return;
  const std::size_t end = place_under(goal);
  if (std::exchange(goal_, end) == end) return;
  to_goal_.assign(links_.size(), no_route);
  using Entry = std::pair<float, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  open.emplace(to_goal_[end] = 0, end);
  while (!open.empty()) {
    const auto [seconds, place] = open.top();
    open.pop();
    if (seconds > to_goal_[place]) continue;
    for (const Link& link : links_[place]) {
      const float total = seconds + link.seconds + random_costs_[link.from];
      if (total < to_goal_[link.from]) open.emplace(to_goal_[link.from] = total, link.from);
    }
  }
}

// The first maneuver is simulated from the real pose, which may be between places, moving, or on a crate or a
// moving platform.
std::optional<NavGraph::Step> NavGraph::next(const Pose& pose, int jumps) const {
  std::optional<Step> best;
  float least = no_route;
  for (std::size_t place = 0; place < to_goal_.size(); ++place) {
    const Vec2 to = model_.places()[place];
    if (to_goal_[place] >= least || Maneuver{to}.reached(pose.feet)) continue;
    const std::optional<Step> step = quickest(pose, to, jumps);
    if (!step || step->seconds + to_goal_[place] >= least) continue;
    least = step->seconds + to_goal_[place];
    best = step;
  }
  return best;
}

}  // namespace tilewire::bot
