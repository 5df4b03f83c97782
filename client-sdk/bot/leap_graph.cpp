#include "leap_graph.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <utility>

namespace tilewire::bot {
namespace {

constexpr float never = std::numeric_limits<float>::infinity();
/// No leap is tried that is longer than this many seconds of running.
constexpr float max_stride = 1.3F;
/// What a jump is reckoned to cost, in seconds, so that bots run where running will do.
constexpr float jump_cost = 0.08F;
/// In looking for the place under a point, how much a tile above it and a tile below it count.
constexpr float above_weight = 3;
constexpr float below_weight = 0.25F;

}  // namespace

LeapGraph::LeapGraph(Footing footing, const std::function<float()>& whim)
    : footing_(std::move(footing)), links_(footing_.places().size()), whims_(links_.size()) {
  std::ranges::generate(whims_, whim);
  const std::vector<Vec2>& places = footing_.places();
  const Legs& legs = footing_.legs();
  for (std::size_t from = 0; from < places.size(); ++from) {
    // A spring gives no jumps back, so none are counted on after one.
    const bool sprung = footing_.springs(places[from]);
    const Pose start{places[from], {0, sprung ? -legs.spring_speed : 0}};
    for (std::size_t to = 0; to < places.size(); ++to) {
      if (to == from) continue;
      if (const std::optional<Step> step = quickest(start, places[to], sprung ? 0 : legs.jumps))
        links_[to].push_back({from, step->seconds});
    }
  }
}

std::optional<LeapGraph::Step> LeapGraph::quickest(const Pose& pose, Vec2 to, int jumps) const {
  if (std::abs(to.x - pose.feet.x) > footing_.legs().max_speed * max_stride) return std::nullopt;
  for (int count = 0; count <= jumps; ++count) {
    for (const bool rise_first : {false, true}) {
      if (rise_first && to.y >= pose.feet.y) continue;
      const Leap leap{to, count, rise_first};
      if (const std::optional<float> seconds = footing_.rehearse(pose, leap))
        return Step{leap, *seconds + jump_cost * static_cast<float>(count)};
    }
  }
  return std::nullopt;
}

std::size_t LeapGraph::place_under(Vec2 point) const {
  const std::vector<Vec2>& places = footing_.places();
  const auto remoteness = [&](Vec2 place) {
    const float drop = place.y - point.y;
    return std::abs(place.x - point.x) + std::abs(drop) * (drop < 0 ? above_weight : below_weight);
  };
  return static_cast<std::size_t>(std::ranges::min_element(places, {}, remoteness) - places.begin());
}

// Dijkstra's search, backwards from the goal, so that a bot that is knocked off its route needs no new one.
void LeapGraph::head_for(Vec2 goal) {
  if (links_.empty()) return;
  const std::size_t end = place_under(goal);
  if (std::exchange(goal_, end) == end) return;
  to_goal_.assign(links_.size(), never);
  using Entry = std::pair<float, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  open.emplace(to_goal_[end] = 0, end);
  while (!open.empty()) {
    const auto [seconds, place] = open.top();
    open.pop();
    if (seconds > to_goal_[place]) continue;
    for (const Link& link : links_[place]) {
      const float total = seconds + link.seconds + whims_[link.from];
      if (total < to_goal_[link.from]) open.emplace(to_goal_[link.from] = total, link.from);
    }
  }
}

// The first leap is rehearsed from the real pose, which may be between places, at speed, or on a crate or a
// moving platform.
std::optional<LeapGraph::Step> LeapGraph::next(const Pose& pose, int jumps) const {
  std::optional<Step> best;
  float least = never;
  for (std::size_t place = 0; place < to_goal_.size(); ++place) {
    const Vec2 to = footing_.places()[place];
    if (to_goal_[place] >= least || Leap{to}.reached(pose.feet)) continue;
    const std::optional<Step> step = quickest(pose, to, jumps);
    if (!step || step->seconds + to_goal_[place] >= least) continue;
    least = step->seconds + to_goal_[place];
    best = step;
  }
  return best;
}

}  // namespace tilewire::bot
