// Steers platformers along a jump graph. Before a body takes off, its maneuver is tried in the model from
// where the body really is. So it need not stop first, and it recovers from being pushed.
#include <algorithm>
#include <unordered_map>

#include "nav/platformer/jump_graph.hpp"
#include "nav/scene/planner.hpp"
#include "sim/movement/climbing.hpp"

namespace tilewire::nav {
namespace {

// Times, in seconds.
/// How often a target that moves is placed in the graph, and a flight is checked.
constexpr double review_period = 0.1;
/// While the graph grows, a goal's costs are computed at most this often.
constexpr double cost_period = 0.25;
/// A maneuver may take this much longer than planned.
constexpr float time_slack = 0.3F;
/// A body that has made no progress for this long gives up its link.
constexpr double stall_time = 1;
constexpr float least_seconds_held_up = 0.15F;

constexpr std::size_t max_goals = 64;
/// How many links ahead a walking body aims.
constexpr int max_walk_links = 24;
/// A body is in place for a maneuver when it is this near to its node, and this slow.
constexpr float in_place_distance = 0.04F;
constexpr float in_place_speed = 0.2F;
/// It tries the maneuver from this far away.
constexpr float take_off_range = 0.3F;
/// A target that is higher than this above the ground is not reached by jumping straight up.
constexpr float max_target_height = 32;
constexpr float held_up_speed_share = 0.4F;
/// A climber steps onto a floor from this far above it.
constexpr float floor_clearance = 0.02F;
constexpr float least_progress = 0.25F;
constexpr float chasing_range = 1.2F;

class PlatformerPlanner : public Planner {
 public:
  PlatformerPlanner(Scene& scene, const Profile& profile)
      : scene_(&scene), model_(scene, profile), graph_(scene, model_) {}

  Way way_to(const sim::Body& body, Vec2 target) override {
    Runner& own = runners_[body.id()];
    const bool is_new_tick = std::exchange(own.used, now()) != now();
    if (!is_new_tick && own.target == target) return own.way;
    own.target = target;
    const Stance stance = model_.observe(body);
    if (is_new_tick) watch(own, stance, body);
    own.way = decide(own, stance);
    own.last_speed = stance.velocity;
    graph_.explore_with_spare_budget();
    return own.way;
  }

  void on_changed(const Rect& area) override {
    if (model_.refresh(area) == Terrain::Change::none) return;
    graph_.on_changed(area);
    goals_.clear();
    ++terrain_version_;
  }

  void forget_before(Tick tick) override {
    std::erase_if(runners_, [&](const auto& entry) { return entry.second.used < tick; });
    std::erase_if(goals_, [&](const auto& entry) { return entry.second.used < tick; });
  }

 private:
  /// The last part of a way: from a node to the target.
  struct Finish {
    NodeId node = 0;
    /// Without one, the body walks or climbs there.
    std::optional<Maneuver> maneuver{};
  };

  /// What is known of the way to one target.
  struct Errand {
    Vec2 target{};
    std::uint64_t terrain_version = 0;
    Tick made{};
    bool is_in_wall = false;
    std::optional<Finish> finish{};
    /// Set when there is no way from this node to the ground under the target.
    std::optional<NodeId> cut_off_at{};
    /// The nodes that can be reached from there, and from which a flight may still pass the target.
    std::vector<NodeId> take_offs{};
  };

  /// All the bodies that head for one node share this.
  struct Goal {
    std::vector<float> costs{};
    std::uint64_t revision = 0;
    Tick made{};
    Tick used{};
  };

  struct Runner {
    Vec2 target{};
    Tick used{};
    Way way{WayStatus::searching};
    std::optional<Errand> errand{};
    std::optional<Flight> flight{};
    /// The link that the flight is for, if any.
    std::optional<std::pair<NodeId, NodeId>> link{};
    /// The node where the flight should end.
    std::optional<NodeId> landing{};
    bool flies_to_target = false;
    Tick next_review{};
    Vec2 last_speed{};
    float seconds_held_up = 0;
    bool must_hop = false;
    /// It has been near this place since that tick.
    Vec2 anchor{};
    Tick anchored{};
  };

  Tick now() const { return scene_->store->tick(); }
  std::int32_t ticks(double seconds) const { return scene_->store->def().ticks(seconds); }

  /// Notes what the last input has led to.
  void watch(Runner& own, const Stance& stance, const sim::Body& body) {
    if (own.flight && own.flight->check(stance, model_) != Flight::State::flying) {
      const std::optional<NodeId> node = graph_.node_at(stance);
      if (own.link && (!node || cost_of(own, *node) >= cost_of(own, own.link->first)))
        graph_.penalise(own.link->first, own.link->second);
      own.flight.reset();
    }
    // Bodies that can move are not in the graph, so it hops over one that holds it up. Two that meet wait
    // for different times.
    const float move = body.rollback.command.input().move.x;
    const bool is_held_up = stance.footing == Footing::ground && std::abs(move) > sim::pressed_axis &&
                            stance.velocity.x * move < held_up_speed_share * top_speed(stance) &&
                            (stance.velocity.x - own.last_speed.x) * move < expected_gain(stance) &&
                            length(own.target - stance.at) > chasing_range;
    own.seconds_held_up = is_held_up ? own.seconds_held_up + model_.dt() : 0;
    const auto patience = static_cast<float>(1 + (number(body.id()) + number(now()) / ticks(1)) % 3);
    own.must_hop = own.seconds_held_up > least_seconds_held_up * patience;
    if (own.must_hop) own.flight.reset();
    if (own.way.status != WayStatus::moving || length(stance.at - own.anchor) > least_progress ||
        body.properties.frozen) {
      own.anchor = stance.at;
      own.anchored = now();
    }
  }

  float top_speed(const Stance& stance) const { return model_.mover().speed * stance.surface.speed; }
  /// Half of the speed that a free body gains in a tick.
  float expected_gain(const Stance& stance) const {
    return model_.mover().acceleration * stance.surface.grip * model_.dt() / 2;
  }

  Way decide(Runner& own, const Stance& stance) {
    if (model_.covers(stance.at, own.target)) {
      own.flies_to_target = false;
      // In the air it must still land safely.
      if (!own.flight || stance.footing != Footing::none) own.flight.reset();
      return {WayStatus::arrived};
    }
    update_errand(own);
    if (own.errand->is_in_wall && stance.footing != Footing::none) own.flight.reset();
    if (own.flight && keeps_flying(own, stance)) return fly(own, stance);
    const std::optional<Flight> failing = std::exchange(own.flight, std::nullopt);
    if (own.errand->is_in_wall) return {WayStatus::unreachable};
    if (failing && (stance.footing != Footing::ground || !model_.can_stop(stance)))
      return recover(own, stance, *failing);

    const std::optional<NodeId> node = graph_.node_at(stance);
    if (!node) return improvise(own, stance);
    if (const WayStatus status = find_way(own, *node); status != WayStatus::moving) {
      const bool waits = status == WayStatus::searching && stance.footing == Footing::ground;
      return {status, {.move = {waits ? model_.steer(stance, graph_.node(*node).stance.at.x) : 0, 0}}};
    }
    if (now() - own.anchored > ticks(stall_time)) {
      own.anchored = now();
      if (const JumpGraph::Link* link = best_link(own, *node)) {
        graph_.penalise(*node, link->to);
        return improvise(own, stance);
      }
    }
    if (own.must_hop) return improvise(own, stance);
    return follow(own, stance, *node);
  }

  Way fly(Runner& own, const Stance& stance) {
    const bool leads_there = own.flies_to_target || (own.landing && cost_of(own, *own.landing) != no_way);
    return {leads_there || own.way.status == WayStatus::moving ? WayStatus::moving : WayStatus::searching,
            own.flight->next_input(stance, model_)};
  }

  Way take_off(Runner& own, const Stance& stance, const Maneuver& maneuver, const Trial& trial) {
    own.flight.emplace(maneuver, stance);
    own.link.reset();
    own.landing = graph_.node_at(trial.landing.value());
    own.flies_to_target = trial.covers_point;
    own.next_review = now() + ticks(review_period);
    own.seconds_held_up = 0;
    return fly(own, stance);
  }

  /// Whether the flight still ends as well as it was meant to. On the ground that is checked in every tick,
  /// since a jump that comes one tick early can fail.
  bool keeps_flying(Runner& own, const Stance& stance) {
    const bool is_due = stance.footing == Footing::ground || now() >= own.next_review;
    if (!is_due || !scene_->budget.has_more()) return true;
    own.next_review = now() + ticks(review_period);
    const Trial rest = try_flight(*own.flight, stance, model_, own.target);
    const std::optional<NodeId> end = rest.landing ? graph_.node_at(*rest.landing) : std::nullopt;
    if (end && (rest.covers_point || !own.landing || end == own.landing ||
                cost_of(own, *end) <= cost_of(own, *own.landing) + time_slack / model_.dt()))
      return true;
    if (own.link) graph_.penalise(own.link->first, own.link->second);
    return false;
  }

  /// Replaces a flight that has gone wrong when it is too late to stop. If no other maneuver is safe, the
  /// body keeps to that flight: it may succeed although the model fails.
  Way recover(Runner& own, const Stance& stance, const Flight& failing) {
    if (const Way way = improvise(own, stance); own.flight) return way;
    own.flight = failing;
    own.link.reset();
    return fly(own, stance);
  }

  void update_errand(Runner& own) {
    if (const std::optional<Errand>& old = own.errand; old && old->terrain_version == terrain_version_) {
      const float moved = length(old->target - own.target);
      if (moved < in_place_distance || (moved < chasing_range && now() - old->made < ticks(review_period)))
        return;
    }
    const std::optional<Finish> last = own.errand ? own.errand->finish : std::nullopt;
    const bool is_near_last = own.errand && length(own.errand->target - own.target) < 2 * chasing_range &&
                              own.errand->terrain_version == terrain_version_;
    Errand& errand = own.errand.emplace(Errand{own.target, terrain_version_, now()});
    errand.is_in_wall = model_.is_in_wall(own.target);
    if (!errand.is_in_wall) errand.finish = finish_under(own.target);
    // A target that leaps over a gap is followed to where it left the ground, until it lands or stops.
    if (!errand.finish && last && is_near_last) errand.finish = last;
  }

  /// The way to a target from the ground or the ladder where it is.
  std::optional<Finish> finish_under(Vec2 target) {
    const Vec2 half = model_.half();
    std::optional<Finish> by_jump;
    for (const float aside : {0.0F, -half.x, half.x}) {
      for (const float lower : {0.0F, -half.y, half.y}) {
        const Vec2 place = target + Vec2{aside, lower};
        if (!model_.fits(place)) continue;
        const std::optional<Stance> ground = model_.stand_below(place, max_target_height);
        const bool stands = ground && ground->footing == Footing::ground;
        std::optional<NodeId> node = stands ? graph_.node_at(*ground) : std::nullopt;
        if (node && model_.covers(ground->at, target)) return Finish{*node};
        if (model_.touches_ladder(place)) {
          if (const auto rung = graph_.node_at({.at = place, .footing = Footing::ladder}))
            return Finish{*rung};
        }
        for (int jumps = 0; node && !by_jump && jumps < std::min(model_.mover().jumps, 4); ++jumps) {
          const Maneuver up{.start = Maneuver::Start::jump, .aim_x = place.x, .air_jumps = jumps};
          const Stance& from = graph_.node(*node).stance;
          const Trial trial = try_flight(Flight(up, from), from, model_, target);
          if (trial.landing && trial.covers_point) by_jump = Finish{*node, up};
        }
        break;
      }
    }
    return by_jump;
  }

  float cost_of(const Runner& own, NodeId node) const {
    if (!own.errand || !own.errand->finish) return no_way;
    const auto found = goals_.find(own.errand->finish->node);
    return found != goals_.end() && node < found->second.costs.size() ? found->second.costs[node] : no_way;
  }

  void update_costs(NodeId node, bool at_once) {
    if (goals_.size() >= max_goals && !goals_.contains(node))
      goals_.erase(std::ranges::min_element(goals_, {}, [](const auto& entry) { return entry.second.used; }));
    Goal& goal = goals_[node];
    goal.used = now();
    if (!goal.costs.empty() && goal.revision == graph_.revision() && node < goal.costs.size()) return;
    if (at_once ||
        (scene_->budget.has_more() && (goal.costs.empty() || now() - goal.made >= ticks(cost_period))))
      goal = {graph_.costs_to(node), graph_.revision(), now(), now()};
  }

  /// With `moving`, the node has a cost.
  WayStatus find_way(Runner& own, NodeId node) {
    Errand& errand = *own.errand;
    if (errand.finish) update_costs(errand.finish->node, false);
    if (cost_of(own, node) != no_way) return WayStatus::moving;
    if (errand.cut_off_at != node) {
      const auto goal = errand.finish ? std::optional(errand.finish->node) : std::nullopt;
      errand.cut_off_at.reset();
      const JumpGraph::Search search = graph_.search(node, goal, errand.target, errand.take_offs);
      if (search == JumpGraph::Search::paused) return WayStatus::searching;
      if (search == JumpGraph::Search::found) {
        update_costs(*goal, true);
        return cost_of(own, node) != no_way ? WayStatus::moving : WayStatus::searching;
      }
      errand.cut_off_at = node;
      std::erase_if(errand.take_offs, [&](NodeId id) {
        return !sim::overlap(graph_.node(id).reach.value(), Rect::around(errand.target, {}));
      });
      std::ranges::stable_sort(errand.take_offs, std::greater{},
                               [&](NodeId id) { return length(graph_.node(id).stance.at - errand.target); });
    }
    return find_flight_past(errand);
  }

  WayStatus find_flight_past(Errand& errand) {
    for (; !errand.take_offs.empty(); errand.take_offs.pop_back()) {
      if (!scene_->budget.has_more()) return WayStatus::searching;
      const NodeId from = errand.take_offs.back();
      for (const auto& [maneuver, trial] : try_maneuvers(graph_.node(from).stance, model_, errand.target)) {
        if (!trial.landing || !trial.covers_point) continue;
        errand.finish = {from, maneuver};
        errand.cut_off_at.reset();
        return WayStatus::searching;
      }
    }
    return WayStatus::unreachable;
  }

  const JumpGraph::Link* best_link(const Runner& own, NodeId node) const {
    const JumpGraph::Link* best = nullptr;
    float least = no_way;
    for (const JumpGraph::Link& link : graph_.node(node).links) {
      if (const float cost = link.cost + cost_of(own, link.to); cost < least) {
        least = cost;
        best = &link;
      }
    }
    return best;
  }

  Way go_to(const Stance& stance, const Stance& place) const {
    if (stance.footing == Footing::ladder || place.footing == Footing::ladder)
      return {WayStatus::moving,
              model_.climb_toward(
                  stance, place.at - Vec2{0, place.footing == Footing::ground ? floor_clearance : 0})};
    return {WayStatus::moving, {.move = {model_.steer(stance, place.at.x), 0}}};
  }

  Way follow(Runner& own, const Stance& stance, NodeId node) {
    const Finish finish = own.errand->finish.value();
    const auto stands = [&](NodeId id) { return graph_.node(id).stance.footing == Footing::ground; };
    NodeId end = node;
    const JumpGraph::Link* link = nullptr;
    for (int walked = 0; end != finish.node && walked < max_walk_links; ++walked) {
      link = best_link(own, end);
      if (link == nullptr || link->maneuver || !stands(end) || !stands(link->to)) break;
      end = link->to;
    }
    const Stance& place = graph_.node(end).stance;
    if (end == finish.node && !finish.maneuver)
      return end == node ? approach(own, stance, place) : go_to(stance, place);
    if (end != node) return go_to(stance, place);
    if (end != finish.node && link == nullptr) return {WayStatus::searching};
    if (end != finish.node && !link->maneuver) return go_to(stance, graph_.node(link->to).stance);

    const bool is_finish = end == finish.node;
    const Vec2 off = place.at - stance.at;
    const bool is_launched = stance.footing == Footing::spring;
    if (!is_launched && length(off) > take_off_range) return go_to(stance, place);
    const Maneuver maneuver = is_finish ? *finish.maneuver : *link->maneuver;
    const NodeId to = is_finish ? node : link->to;
    const Trial trial = try_flight(Flight(maneuver, stance), stance, model_, own.target);
    const std::optional<NodeId> landing = trial.landing ? graph_.node_at(*trial.landing) : std::nullopt;
    const bool is_good = landing && (trial.covers_point ||
                                     (!is_finish && cost_of(own, *landing) < cost_of(own, node) &&
                                      cost_of(own, *landing) <= cost_of(own, to) + time_slack / model_.dt()));
    if (is_good) {
      const Way way = take_off(own, stance, maneuver, trial);
      if (!is_finish) own.link = {node, to};
      return way;
    }
    const bool is_in_place =
        length(off) < in_place_distance && std::abs(stance.velocity.x + stance.carried) < in_place_speed;
    if (!is_launched && !is_in_place) return go_to(stance, place);
    if (is_finish) own.errand.reset();
    if (is_finish) update_errand(own);
    if (!is_finish) graph_.penalise(node, to);
    return improvise(own, stance);
  }

  /// The last step, from the goal's node to the target.
  Way approach(Runner& own, const Stance& stance, const Stance& place) {
    const bool is_beside = std::abs(own.target.x - place.at.x) < model_.half().x + 2 * take_off_range;
    if (place.footing == Footing::ladder)
      return {WayStatus::moving, model_.climb_toward(stance, is_beside ? own.target : place.at)};
    if (stance.footing == Footing::ladder && length(place.at - stance.at) > in_place_distance)
      return go_to(stance, place);
    if (is_beside && std::abs(own.target.y - place.at.y) < model_.half().y + 2 * take_off_range)
      return {WayStatus::moving, {.move = {model_.steer(stance, own.target.x), 0}}};
    // The goal was where the target left the ground.
    own.errand->finish.reset();
    return {WayStatus::searching};
  }

  /// Chooses the best of all maneuvers, for a body that is off the graph or cannot follow it.
  Way improvise(Runner& own, const Stance& stance) {
    const bool was_cut_off = own.way.status == WayStatus::unreachable && own.errand->cut_off_at;
    if (was_cut_off && stance.footing == Footing::none) return {WayStatus::unreachable};
    if (!scene_->budget.has_more()) return {WayStatus::searching};
    if (own.errand->finish) update_costs(own.errand->finish->node, false);
    const bool must_jump = stance.footing == Footing::ground && (own.must_hop || !graph_.node_at(stance));
    const std::vector<Attempt> attempts = try_maneuvers(stance, model_, own.target);
    const Attempt* best = nullptr;
    float least = no_way;
    const Attempt* safest = nullptr;
    for (const Attempt& attempt : attempts) {
      const auto& [maneuver, trial] = attempt;
      const std::optional<NodeId> node = trial.landing ? graph_.node_at(*trial.landing) : std::nullopt;
      if (!node || (must_jump && maneuver.start != Maneuver::Start::jump)) continue;
      const float cost = static_cast<float>(trial.ticks) + (trial.covers_point ? 0 : cost_of(own, *node));
      if (cost < least) std::tie(best, least) = std::pair{&attempt, cost};
      if (safest == nullptr ||
          trial.area.width + trial.area.height < safest->trial.area.width + safest->trial.area.height)
        safest = &attempt;
    }
    if (best != nullptr) return take_off(own, stance, best->maneuver, best->trial);
    if (safest == nullptr) return {WayStatus::searching};
    // No landing is known to lead to the target, so it searches from the nearest.
    const WayStatus status = find_way(own, graph_.node_at(*safest->trial.landing).value());
    if (stance.footing != Footing::none) return {status == WayStatus::moving ? WayStatus::searching : status};
    return take_off(own, stance, safest->maneuver, safest->trial);
  }

  Scene* scene_;
  PlatformerModel model_;
  JumpGraph graph_;
  std::uint64_t terrain_version_ = 1;
  std::map<NodeId, Goal> goals_;
  std::unordered_map<BodyId, Runner> runners_;
};

}  // namespace

std::unique_ptr<Planner> platformer_planner(Scene& scene, const Profile& profile) {
  return std::make_unique<PlatformerPlanner>(scene, profile);
}

}  // namespace tilewire::nav
