#include "nav/platformer/maneuver.hpp"

#include <algorithm>
#include <array>

#include "sim/math/random.hpp"

namespace tilewire::nav {
namespace {

using Start = Maneuver::Start;
using Turn = Maneuver::Turn;

constexpr float max_flight_seconds = 6;
constexpr int max_ticks_at_rest = 4;
constexpr float speed_at_rest = 0.02F;
/// A body is near the top of its flight when it rises at less than this share of its jump speed.
constexpr float near_top_share = 0.5F;
/// How far a body that has not jumped falls before a late jump.
constexpr float late_jump_depth = 1;
constexpr int max_air_jumps = 4;
/// The distances that maneuvers aim at, in tiles. The last is as far as the body gets.
constexpr std::array<float, 16> aim_distances{0.5F, 1, 1.5F, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 200};
/// A maneuver that turns late is for what is near, such as a ledge overhead.
constexpr float max_turning_distance = 3;
constexpr float hop_wall_distance = 0.5F;
constexpr float max_hop_ticks = 30;
constexpr float ledge_probe = 0.1F;
/// How far beyond its last firm footing a box is clear of a ledge.
constexpr float ledge_clearance = 0.25F;
constexpr float max_run_up = 8;
constexpr int random_maneuvers = 200;
/// A random maneuver jumps, lets go of the button and turns within these times, in seconds.
constexpr double latest_jump = 0.4;
constexpr double longest_hold = 0.4;
constexpr double latest_turn = 0.8;

/// Collects the attempts from one stance.
class Explorer {
 public:
  Explorer(const Stance& stance, PlatformerModel& model, std::optional<Vec2> point)
      : stance_(stance), model_(&model), point_(point) {}

  std::vector<Attempt> explore() {
    const Mover& mover = model_->mover();
    const bool is_held = stance_.footing == Footing::ground || stance_.footing == Footing::ladder;
    const int jumps = std::min(is_held ? mover.jumps : stance_.jumps_left, max_air_jumps);
    if (jumps > 0 && mover.jump_speed > 0) add_arcs(Start::jump, jumps - 1);
    if (!is_held) add_arcs(Start::go, jumps);
    if (stance_.footing == Footing::ladder ||
        (stance_.footing == Footing::ground && stance_.on_one_way && mover.drops_through)) {
      add({.start = Start::drop, .aim_x = stance_.at.x});
      for (const float side : {-1.0F, 1.0F}) add_fan({.start = Start::drop}, side, 0);
    }
    for (const float side : {-1.0F, 1.0F}) {
      if (stance_.footing == Footing::ladder) add_fan({.start = Start::go}, side, 0);
      for (int late = 1; stance_.footing == Footing::ladder && late <= jumps; ++late)
        add_fan({.start = Start::go, .air_jumps = jumps, .late_jumps = late}, side, max_turning_distance);
      if (stance_.footing == Footing::ground) add_ledge(side, jumps);
      if (stance_.footing == Footing::ground && jumps > 0 && mover.jump_cut < 1) add_hops(side);
    }
    return std::move(attempts_);
  }

 private:
  Trial add(Maneuver maneuver) {
    const Trial trial = try_flight(Flight(maneuver, stance_), stance_, *model_, point_);
    attempts_.push_back({maneuver, trial});
    if (trial.passes_ladder) {
      maneuver.grabs_ladder = true;
      attempts_.push_back({maneuver, try_flight(Flight(maneuver, stance_), stance_, *model_, point_)});
    }
    return trial;
  }

  /// Aims ever further to one side, until that changes nothing.
  void add_fan(Maneuver maneuver, float side, float least, float most = aim_distances.back()) {
    // The aims are on the half-tile grid, where the gaps between tiles have their middles.
    const float origin = std::round(stance_.at.x * 2) / 2;
    const Mover& mover = model_->mover();
    const float braking_distance =
        mover.speed * mover.speed / (2 * std::max({mover.acceleration, mover.drag, 1.0F}));
    for (const float distance : aim_distances) {
      if (distance < least) continue;
      if (distance > most) break;
      maneuver.aim_x = origin + side * distance;
      const Trial trial = add(maneuver);
      const float reached = side > 0 ? trial.area.right() - origin : origin - trial.area.x;
      if (distance > reached + braking_distance + 0.5F) break;
    }
    if (point_ && (point_->x - stance_.at.x) * side > 0) {
      maneuver.aim_x = point_->x;
      add(maneuver);
    }
  }

  void add_arcs(Start start, int most_air_jumps) {
    const float x = stance_.at.x;
    for (int air_jumps = 0; air_jumps <= most_air_jumps; ++air_jumps) {
      add({.start = start, .aim_x = x, .air_jumps = air_jumps});
      for (const float side : {-1.0F, 1.0F}) {
        add_fan({.start = start, .air_jumps = air_jumps}, side, 0);
        add_fan({.start = start, .turn = Turn::near_top, .first_x = x, .air_jumps = air_jumps}, side, 1,
                max_turning_distance);
        if (air_jumps > 0 && air_jumps == most_air_jumps)
          add_fan({.start = start, .air_jumps = air_jumps, .late_jumps = air_jumps}, side,
                  max_turning_distance);
      }
    }
  }

  /// A body gets into a low opening in a wall only near the top of a jump, so this tries every height.
  void add_hops(float side) {
    if (model_->fits(stance_.at + Vec2{side * hop_wall_distance, 0})) return;
    const Mover& mover = model_->mover();
    const float rising_ticks = std::min(max_hop_ticks, mover.jump_speed / mover.gravity / model_->dt());
    for (int ticks = 1; static_cast<float>(ticks) < rising_ticks; ++ticks)
      add({.start = Start::jump, .aim_x = stance_.at.x + side * 1.5F, .held_ticks = ticks});
  }

  /// The last x at which the body stands, if the ground ends within a run-up.
  std::optional<float> find_ledge(float side, float range) {
    Stance walker = stance_;
    while (std::abs(walker.at.x - stance_.at.x) <= range) {
      const std::optional<Stance> next = model_->walk(walker, walker.at.x + side * ledge_probe);
      if (!next || next->footing != Footing::ground || !model_->stands_firmly(*next)) return walker.at.x;
      if (next->at.x == walker.at.x) break;
      walker = *next;
    }
    return std::nullopt;
  }

  void add_ledge(float side, int jumps) {
    const Mover& mover = model_->mover();
    const float run_up =
        mover.speed * mover.speed / (2 * std::max(0.01F, mover.acceleration * stance_.surface.grip));
    const std::optional<float> ledge = find_ledge(side, std::min(run_up, max_run_up) + 1);
    if (!ledge) return;
    const float distance = std::abs(*ledge - stance_.at.x);
    add_fan({.start = Start::go}, side, distance);
    if (jumps > 0) {
      const Maneuver leap{.start = Start::run_up, .first_x = *ledge};
      add_fan(leap, side, distance + 2);
      for (const int late : {0, jumps - 1}) {
        if (jumps == 1) break;
        add_fan({.start = leap.start, .first_x = *ledge, .air_jumps = jumps - 1, .late_jumps = late}, side,
                distance + max_turning_distance);
      }
    }
    // Coyote time lets it jump just after it has run off, which goes a little further than from the edge.
    const bool has_coyote_jump = jumps > 0 && mover.coyote_ticks > 0 && model_->is_exact_at_edges();
    if (has_coyote_jump) add_fan({.start = Start::go, .air_jumps = jumps}, side, distance + 2);
    if (distance > 0.5F) return;

    // Out over the edge and back: under the ledge, or onto one that is right above it.
    const float outside = *ledge + side * (mover.hull.radius + ledge_clearance);
    for (const float beyond : {-1.0F, -2.5F, 1.0F, 2.5F}) {
      const float aim = outside + side * beyond;
      add({.start = Start::go, .turn = Turn::below_floor, .first_x = outside, .aim_x = aim});
      if (jumps == 0) continue;
      add({.start = Start::go, .aim_x = aim + side * 4, .air_jumps = jumps, .late_jumps = jumps});
      if (beyond > 0) continue;
      add({.start = Start::jump,
           .turn = Turn::near_top,
           .first_x = outside,
           .aim_x = aim,
           .air_jumps = jumps - 1});
      if (has_coyote_jump)
        add({.start = Start::go,
             .turn = Turn::near_top,
             .first_x = outside,
             .aim_x = aim,
             .air_jumps = jumps});
    }
  }

  Stance stance_;
  PlatformerModel* model_;
  std::optional<Vec2> point_;
  std::vector<Attempt> attempts_;
};

}  // namespace

bool Flight::starts_jump(const Stance& stance, const PlatformerModel& model) {
  if (has_started_) {
    const bool is_due = has_left_ && stance.footing == Footing::none && stance.velocity.y >= 0 &&
                        (maneuver_.late_jumps <= 0 || stance.at.y >= jump_y_);
    if (!is_due || maneuver_.air_jumps == 0 || stance.jumps_left == 0 || stance.holds_jump) return false;
    --maneuver_.air_jumps;
    --maneuver_.late_jumps;
    return true;
  }
  if (maneuver_.start == Start::go) {
    has_started_ = true;
    jump_y_ = stance.at.y + late_jump_depth;
    return false;
  }
  const float next_x = stance.at.x + (stance.velocity.x + stance.carried) * model.dt();
  const bool waits = maneuver_.start == Start::run_up &&
                     (next_x - maneuver_.first_x) * (maneuver_.aim_x - maneuver_.first_x) < 0;
  return has_started_ = !waits && ticks_ >= maneuver_.jump_tick && !stance.holds_jump;
}

Input Flight::next_input(const Stance& stance, PlatformerModel& model) {
  const Mover& mover = model.mover();
  const bool is_first_press = !has_started_;
  const bool presses = starts_jump(stance, model);
  const bool drops = presses && is_first_press && maneuver_.start == Start::drop;
  if (presses) jump_y_ = stance.at.y;
  // It holds the button while it rises, for the full height.
  is_rising_ = presses || (is_rising_ && stance.velocity.y < 0 && --maneuver_.held_ticks != 0);

  switch (maneuver_.turn) {
    case Turn::at_once: has_turned_ = true; break;
    case Turn::near_top:
      has_turned_ |= has_left_ && !presses && (maneuver_.air_jumps == 0 || stance.jumps_left == 0) &&
                     stance.velocity.y > -near_top_share * mover.jump_speed;
      break;
    case Turn::below_floor: has_turned_ |= stance.at.y > start_y_ + 2 * model.half().y; break;
    case Turn::at_tick: has_turned_ = ticks_ >= maneuver_.turn_tick; break;
  }
  const float across = model.steer(stance, has_turned_ ? maneuver_.aim_x : maneuver_.first_x);
  const bool grabs = maneuver_.grabs_ladder && has_left_ladder_;
  return {.move = {across, drops ? 1.0F : (grabs ? -1.0F : 0.0F)}, .buttons = is_rising_ ? mover.jump : 0};
}

Flight::State Flight::check(const Stance& stance, PlatformerModel& model) {
  if (static_cast<float>(++ticks_) * model.dt() > max_flight_seconds) return State::failed;
  if (stance.footing == Footing::spring) return State::landed;
  if (stance.footing == Footing::none) {
    has_left_ = true;
    const bool is_at_ladder = model.touches_ladder(stance.at);
    has_passed_ladder_ |= has_left_ladder_ && is_at_ladder;
    has_left_ladder_ |= !is_at_ladder;
    return State::flying;
  }
  if (has_left_ && (stance.footing == Footing::ladder || model.can_stop(stance))) return State::landed;
  ticks_at_rest_ = std::abs(stance.velocity.x + stance.carried) < speed_at_rest ? ticks_at_rest_ + 1 : 0;
  return ticks_at_rest_ > max_ticks_at_rest ? State::failed : State::flying;
}

Trial try_flight(Flight flight, Stance stance, PlatformerModel& model, std::optional<Vec2> point) {
  Trial trial;
  Vec2 least = stance.at;
  Vec2 most = stance.at;
  Flight::State state = Flight::State::flying;
  while (state == Flight::State::flying) {
    ++trial.ticks;
    const bool is_safe = model.step(stance, flight.next_input(stance, model));
    state = is_safe ? flight.check(stance, model) : Flight::State::failed;
    least = {std::min(least.x, stance.at.x), std::min(least.y, stance.at.y)};
    most = {std::max(most.x, stance.at.x), std::max(most.y, stance.at.y)};
    trial.covers_point = trial.covers_point || (point && model.covers(stance.at, *point));
  }
  if (state == Flight::State::landed) trial.landing = stance;
  trial.area = {least.x, least.y, most.x - least.x, most.y - least.y};
  trial.passes_ladder = flight.has_passed_ladder();
  return trial;
}

std::vector<Attempt> try_maneuvers(const Stance& stance, PlatformerModel& model, std::optional<Vec2> point) {
  return Explorer(stance, model, point).explore();
}

std::vector<Attempt> try_random_maneuvers(const Stance& stance, PlatformerModel& model, std::uint64_t seed) {
  sim::Random random(seed);
  const auto ticks_within = [&](double seconds) {
    return static_cast<int>(random.between(0, seconds) / model.dt());
  };
  const auto aim = [&] {
    const float distance =
        random.chance(0.4) ? aim_distances.back() : aim_distances[random.index(aim_distances.size() / 2)];
    return stance.at.x + (random.chance(0.5) ? distance : -distance);
  };
  const auto jumps = static_cast<std::size_t>(std::min(model.mover().jumps, max_air_jumps));
  std::vector<Attempt> attempts;
  for (int count = 0; count < random_maneuvers; ++count) {
    Maneuver maneuver{.start = jumps > 0 && random.chance(0.8) ? Start::jump : Start::go,
                      .turn = Turn::at_tick,
                      .first_x = aim(),
                      .aim_x = aim()};
    maneuver.air_jumps = static_cast<int>(random.index(jumps + 1));
    maneuver.late_jumps = random.chance(0.3) ? maneuver.air_jumps : 0;
    maneuver.held_ticks = random.chance(0.3) ? ticks_within(longest_hold) : 0;
    maneuver.grabs_ladder = random.chance(0.3);
    maneuver.jump_tick = ticks_within(latest_jump);
    maneuver.turn_tick = ticks_within(latest_turn);
    attempts.push_back({maneuver, try_flight(Flight(maneuver, stance), stance, model)});
  }
  return attempts;
}

}  // namespace tilewire::nav
