// Steers top-down bodies. Each takes a stretch of its route from a shared flow field, and heads for the
// furthest point of it that it can see.
#include <algorithm>
#include <unordered_map>

#include "nav/scene/planner.hpp"
#include "nav/top_down/field_cache.hpp"
#include "sim/math/units.hpp"
#include "sim/movement/grip.hpp"

namespace tilewire::nav {
namespace {

// Lengths, in tiles.
constexpr float arrival_distance = 0.15F;
/// A body has reached a point of its route when it is this near.
constexpr float waypoint_distance = 0.012F;
constexpr float touch_tolerance = 0.0005F;
constexpr float sight_range = 6;
/// A body looks again at once if its target jumps by this much.
constexpr float target_jump = 0.5F;
/// A body that is held up this near to its target has probably met what it is chasing.
constexpr float contact_range = 1.5F;

// Times, in seconds.
constexpr double look_period = 0.2;
/// A route to a target that has moved is used for at most this long.
constexpr double route_lifetime = 1;
/// Crates and cleared tiles change only what a way costs, so they start new searches at most this often.
constexpr double cost_update_period = 0.5;
constexpr double settling_time = 1;
constexpr float seconds_until_stuck = 0.3F;
/// A body is stuck too if, in the first time, it gets no further than it could in the second.
constexpr float seconds_of_dithering = 2;
constexpr float seconds_of_progress = 0.1F;

constexpr std::size_t max_route_nodes = 40;
/// How many nodes beyond its present one a body tries to see.
constexpr std::array<std::size_t, 4> look_aheads{8, 3, 1, 0};
/// A body plans to use this share of its brakes.
constexpr float braking_share = 0.7F;
constexpr float stuck_speed_share = 0.1F;
constexpr int max_sidestep_widths = 4;

class TopDownPlanner : public Planner {
 public:
  TopDownPlanner(Scene& scene, const Profile& profile)
      : scene_(&scene),
        mover_(*profile.mover),
        dt_(scene.store->def().dt()),
        look_ticks_(std::max(1, scene.store->def().ticks(look_period))),
        clears_tiles_(profile.clearable != 0),
        lattice_(scene, profile) {}

  Way way_to(const sim::Body& body, Vec2 target) override {
    const Tick now = scene_->store->tick();
    if (costs_changed_ && now >= next_cost_update_) outdate_fields();
    Traveller& own = travellers_[body.id()];
    const Vec2 at = body.motion.position + mover_.hull.offset;
    const Surface surface = lattice_.surface_at(at);
    const bool is_new_tick = std::exchange(own.used, now) != now;
    const bool has_new_target = length(target - std::exchange(own.target, target)) > target_jump;
    if (has_new_target) own.sidestep_ends = {};

    if (has_arrived(own, at)) return {WayStatus::arrived};
    if (is_new_tick && own.status == WayStatus::moving) watch_progress(own, body, at, surface);
    const float stride = mover_.speed * surface.speed * dt_;
    if (now < own.sidestep_ends && length(own.aim - at) > stride)
      return {WayStatus::moving, {.move = steer(body, at, own.aim, surface)}};

    const bool is_at_aim = own.status == WayStatus::moving && length(own.aim - at) <= stride;
    if (now >= own.next_look || has_new_target || is_at_aim || own.version != fields_.version()) {
      own.status = look(own, at);
      own.version = fields_.version();
      // The bodies of a horde look in different ticks.
      own.next_look = now + (own.status == WayStatus::searching
                                 ? 1
                                 : look_ticks_ - (number(now) + number(body.id())) % look_ticks_);
    } else if (own.sees_target) {
      own.aim = target;
    }
    if (own.status != WayStatus::moving) return {own.status};
    return {WayStatus::moving, {.move = steer(body, at, own.aim, surface)}};
  }

  void on_changed(const Rect& area) override {
    const Terrain::Change change = lattice_.refresh(area);
    if (change == Terrain::Change::walls) outdate_fields();
    if (change == Terrain::Change::costs) costs_changed_ = true;
  }

  void forget_before(Tick tick) override {
    std::erase_if(travellers_, [&](const auto& entry) { return entry.second.used < tick; });
    fields_.forget_before(tick);
  }

 private:
  using Avoid = Lattice::Avoid;

  struct Route {
    std::vector<Vec2> points{};
    /// The one that the body heads for.
    std::size_t next = 0;
    Vec2 goal{};
    /// Whether the last point is the goal.
    bool is_whole = false;
    /// Set if it comes from a field that was up to date.
    std::optional<std::uint64_t> version{};
    Tick made{};
  };

  struct Traveller {
    WayStatus status = WayStatus::searching;
    Vec2 target{};
    /// The point that it goes straight toward.
    Vec2 aim{};
    bool sees_target = false;
    Tick used{};
    Tick next_look{};
    std::uint64_t version = 0;
    std::optional<Tick> covers_since{};

    float seconds_held_up = 0;
    /// It has stayed near this place for so long.
    Vec2 anchor{};
    float seconds_anchored = 0;
    Tick sidestep_ends{};
    Vec2 stuck_at{};
    int sidesteps = 0;
    bool steps_left = false;

    Route route{};
  };

  void outdate_fields() {
    fields_.mark_outdated();
    costs_changed_ = false;
    next_cost_update_ = scene_->store->tick() + scene_->store->def().ticks(cost_update_period);
  }

  /// Corner correction can keep a body with four directions from the very point. To cover it must then do.
  bool has_arrived(Traveller& own, Vec2 at) const {
    const float distance = length(own.target - at);
    if (mover_.directions != 4 || distance > std::min(mover_.hull.extent().x, mover_.hull.extent().y)) {
      own.covers_since.reset();
    } else if (!own.covers_since) {
      own.covers_since = own.used;
    }
    return distance <= arrival_distance ||
           (own.covers_since && own.used - *own.covers_since > scene_->store->def().ticks(settling_time));
  }

  /// Chooses the body's aim.
  WayStatus look(Traveller& own, Vec2 at) {
    own.sees_target = false;
    own.sidestep_ends = {};
    const Piece* solid = lattice_.solid_body_at(own.target);
    const std::optional<Vec2> goal =
        solid != nullptr ? solid->bounds.centre() : lattice_.place_at(own.target);
    if (!goal) return WayStatus::unreachable;
    if (solid != nullptr) {
      if (const std::optional<Clearance> way = lattice_.way_to_touch(at, *solid)) {
        own.aim = at - way->away * (way->distance + sim::skin);
        // Box2D reports a contact when the skins meet.
        const float skins =
            (mover_.hull.radius > 0 ? 0 : sim::skin) + (solid->shape.count > 1 ? sim::skin : 0);
        return way->distance <= skins + touch_tolerance ? WayStatus::arrived : WayStatus::moving;
      }
    } else if (length(*goal - at) <= arrival_distance) {
      return WayStatus::arrived;
    } else if (length(*goal - at) <= sight_range && aim_at(own, at, *goal, Avoid::all_that_costs)) {
      own.sees_target = own.aim == own.target;
      own.route.points.clear();
      return WayStatus::moving;
    }
    if (is_usable(own.route, at, *goal) && follow_route(own, at)) return WayStatus::moving;
    if (const WayStatus status = plan(own.route, at, *goal, solid); status != WayStatus::moving)
      return status;
    // The body may be pressed a little into a wall, from where it sees nothing.
    if (!follow_route(own, at)) own.aim = own.route.points[own.route.next];
    return WayStatus::moving;
  }

  bool is_usable(const Route& route, Vec2 at, Vec2 goal) const {
    if (route.points.empty() || route.version != fields_.version()) return false;
    if (!route.is_whole && route.next + look_aheads.front() >= route.points.size()) return false;
    if (goal == route.goal) return true;
    return length(goal - route.goal) <= target_slack * length(goal - at) &&
           route.next + 1 < route.points.size() &&
           scene_->store->tick() - route.made < scene_->store->def().ticks(route_lifetime);
  }

  WayStatus plan(Route& route, Vec2 at, Vec2 goal, const Piece* solid) {
    route.points.clear();
    const std::optional<Cell> start = lattice_.node_near(at);
    const std::optional<Cell> end = solid != nullptr ? lattice_.cell_at(goal) : lattice_.node_near(goal);
    if (!start || !end) return WayStatus::unreachable;
    const FieldCache::Answer found = fields_.find(*start, *end, solid, lattice_, *scene_);
    if (found.status != WayStatus::moving) return found.status;

    Cell cell = *start;
    route.points.push_back(lattice_.node(cell).place);
    const auto is_end = [&] { return solid != nullptr ? found.field->cost_from(cell) == 0 : cell == *end; };
    while (!is_end() && found.field->cost_from(cell) != 0 && route.points.size() < max_route_nodes) {
      const Cell next = found.field->next_from(cell);
      // An outdated field may lead into a new wall.
      if (lattice_.node(next).weight == 0) break;
      if (const std::optional<Vec2> bend = lattice_.bend_between(cell, next)) route.points.push_back(*bend);
      route.points.push_back(lattice_.node(cell = next).place);
    }
    route.is_whole = is_end();
    if (route.is_whole && solid == nullptr) route.points.push_back(goal);
    route.next = 0;
    route.goal = goal;
    route.version = found.is_current ? std::optional(fields_.version()) : std::nullopt;
    route.made = scene_->store->tick();
    return WayStatus::moving;
  }

  /// Returns false if the body has lost sight of its route.
  bool follow_route(Traveller& own, Vec2 at) {
    Route& route = own.route;
    const std::size_t last = route.points.size() - 1;
    while (route.next < last && length(route.points[route.next] - at) <= waypoint_distance) ++route.next;
    const auto head_for = [&](std::size_t ahead, Avoid avoid) {
      const std::size_t index = std::min(last, route.next + ahead);
      if (ahead > 0 && length(route.points[index] - at) > sight_range) return false;
      if (!aim_at(own, at, route.points[index], avoid)) return false;
      route.next = index;
      return true;
    };
    for (const std::size_t ahead : look_aheads) {
      if ((ahead > 0 || !is_near_step(route, at)) && head_for(ahead, Avoid::all_that_costs)) return true;
    }
    // The route leads through something that costs, so the body keeps to it from node to node.
    return (is_near_step(route, at) && head_for(1, Avoid::walls)) || head_for(0, Avoid::walls);
  }

  /// Whether the body is beside the route's next step, or nearly so, and need not go to its start first.
  bool is_near_step(const Route& route, Vec2 at) const {
    if (route.next + 1 >= route.points.size()) return false;
    const Vec2 from = route.points[route.next];
    const Vec2 step = route.points[route.next + 1] - from;
    const float stride = mover_.speed * dt_;
    return length(from - at) <= stride ||
           (dot(at - from, step) >= 0 && std::abs(sim::cross(unit(step), at - from)) <= stride);
  }

  /// Sets the aim if the body can go to a point, in one line or, with fixed directions, in two.
  bool aim_at(Traveller& own, Vec2 at, Vec2 point, Avoid avoid) {
    const Vec2 way = point - at;
    if (mover_.directions == 0) {
      if (!lattice_.is_clear(at, point, avoid)) return false;
      own.aim = point;
      return true;
    }
    const float across = mover_.directions == 8 ? std::min(std::abs(way.x), std::abs(way.y)) : 0;
    const Vec2 first = mover_.directions == 8
                           ? Vec2{std::copysign(across, way.x), std::copysign(across, way.y)}
                           : Vec2{way.x, 0};
    std::array legs{first, way - first};
    // The longer leg comes first. But a body lines up before it pushes or clears something.
    if ((length(legs[0]) < length(legs[1])) != (avoid == Avoid::walls)) std::swap(legs[0], legs[1]);
    for (const Vec2 leg : legs) {
      if (!lattice_.is_clear(at, at + leg, avoid) || !lattice_.is_clear(at + leg, point, avoid)) continue;
      own.aim = length(leg) > waypoint_distance ? at + leg : point;
      return true;
    }
    // Along a slanted wall, it zigzags.
    if (avoid != Avoid::walls || !lattice_.is_clear(at, point, avoid)) return false;
    own.aim = point;
    for (const float share : {0.5F, 0.25F, 0.125F}) {
      for (const Vec2 leg : {legs[1] * share, legs[0] * share}) {
        if (length(leg) <= waypoint_distance || !lattice_.is_clear(at, at + leg, avoid) ||
            !lattice_.is_clear(at + leg, point, avoid))
          continue;
        own.aim = at + leg;
        return true;
      }
    }
    return true;
  }

  float rate_on(const Surface& surface) const {
    return sim::with_grip(mover_.acceleration, mover_.speed, surface);
  }

  /// The input that leads to a point, and is slow enough to stop there.
  Vec2 steer(const sim::Body& body, Vec2 at, Vec2 aim, const Surface& surface) {
    const Vec2 way = aim - at;
    const float top_speed = mover_.speed * surface.speed;
    const float distance = length(way);
    if (top_speed <= 0 || distance == 0) return unit(way);
    float speed = std::min(top_speed, distance / dt_);
    Vec2 drift;
    if (const float rate = std::min(rate_on(surface), rate_on(lattice_.surface_at(aim)));
        rate != sim::instant)
      speed = std::min(speed, std::sqrt(2 * braking_share * rate * distance));
    if (rate_on(surface) != sim::instant)
      drift = body.motion.velocity - way * (dot(body.motion.velocity, way) / (distance * distance));
    const Vec2 move = (way * (speed / distance) - drift - surface.push) / top_speed;
    const Vec2 limited = length(move) > 1 ? unit(move) : move;
    if (mover_.directions != 4) return limited;
    return std::abs(limited.x) > std::abs(limited.y) ? Vec2{limited.x, 0} : Vec2{0, limited.y};
  }

  /// Bodies that move are not in the lattice. One that is held up by them steps aside, further each time.
  void watch_progress(Traveller& own, const sim::Body& body, Vec2 at, const Surface& surface) {
    const sim::Command& command = body.rollback.command;
    const float effort = length({sim::from_steps(command.move_x), sim::from_steps(command.move_y)});
    const float wanted = mover_.speed * surface.speed * effort;
    const bool is_slow = length(body.motion.velocity) <= stuck_speed_share * wanted;
    own.seconds_held_up = effort >= stuck_speed_share && is_slow ? own.seconds_held_up + dt_ : 0;
    own.seconds_anchored += dt_;
    if (effort == 0 || length(at - own.anchor) > seconds_of_progress * mover_.speed * surface.speed) {
      own.anchor = at;
      own.seconds_anchored = 0;
    }
    if (own.seconds_held_up == 0 && own.seconds_anchored < seconds_of_dithering) return;
    const float rate = std::max(rate_on(surface), 0.01F);
    const float seconds_to_start = 2 * stuck_speed_share * wanted / rate;
    if (own.seconds_held_up < seconds_until_stuck + seconds_to_start &&
        own.seconds_anchored < seconds_of_dithering + seconds_to_start)
      return;
    own.seconds_held_up = own.seconds_anchored = 0;
    const float width = 2 * std::max(mover_.hull.extent().x, mover_.hull.extent().y);
    if (length(own.target - at) < width / 2 + contact_range) return;
    if (clears_tiles_ &&
        !lattice_.is_clear(at, at + unit(own.aim - at) * arrival_distance, Avoid::walls_and_clearable_tiles))
      return;

    const bool is_same_place = length(at - std::exchange(own.stuck_at, at)) < 2 * width;
    own.sidesteps = is_same_place ? own.sidesteps % max_sidestep_widths + 1 : 1;
    const Vec2 ahead = unit(command.input().move);
    if (ahead == Vec2{} || wanted == 0) return;
    const Vec2 side = sim::turned(ahead) * (own.steps_left ? -1.0F : 1.0F);
    for (const Vec2 heading : {side, -side, -ahead}) {
      for (int widths = own.sidesteps; widths > 0; --widths) {
        const float distance = 1.1F * width * static_cast<float>(widths);
        if (!lattice_.is_clear(at, at + heading * distance, Avoid::walls_and_clearable_tiles)) continue;
        own.aim = at + heading * distance;
        own.sees_target = false;
        own.steps_left = own.steps_left != (heading != side || own.sidesteps == max_sidestep_widths);
        const float seconds = distance / (mover_.speed * surface.speed) + mover_.speed / rate;
        own.sidestep_ends = own.used + 1 + scene_->store->def().ticks(std::min(seconds, 3.0F));
        own.next_look = own.used;
        return;
      }
    }
  }

  Scene* scene_;
  Mover mover_;
  float dt_;
  std::int64_t look_ticks_;
  bool clears_tiles_;
  Lattice lattice_;
  FieldCache fields_;
  bool costs_changed_ = false;
  Tick next_cost_update_{};
  std::unordered_map<BodyId, Traveller> travellers_;
};

}  // namespace

std::unique_ptr<Planner> top_down_planner(Scene& scene, const Profile& profile) {
  return std::make_unique<TopDownPlanner>(scene, profile);
}

}  // namespace tilewire::nav
