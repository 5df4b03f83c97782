#include "net/snapshot/keyframe.hpp"

#include "sim/math/units.hpp"

namespace tilewire::net {
namespace {

constexpr float coarse_steps = 256;
constexpr float degrees_per_coarse_step = 360.0F / 256;
/// Together with the rounding of a keyframe, this keeps a client within 1/32 tile of the true position.
constexpr float tolerance = 1.0F / 32 - 1 / coarse_steps;
constexpr std::int32_t step_tolerance = 4;
constexpr float turning_tolerance = 1.5F * degrees_per_coarse_step;
constexpr float basic_renewal_seconds = 1;
/// This only keeps the ages of keyframes small.
constexpr float dense_renewal_seconds = 60;
/// A client stops extrapolating a body whose updates no longer arrive, after this many renewal periods.
constexpr float longest_extrapolation = 1.5F;

}  // namespace

float distance_at(Tick tick, const Keyframe& a, const Keyframe& b) {
  const auto travel = [tick](const Keyframe& from) {
    return Vec2{sim::from_steps(from.step_x), sim::from_steps(from.step_y)} *
           static_cast<float>(tick - from.tick);
  };
  return length(Vec2{static_cast<float>(a.x - b.x), static_cast<float>(a.y - b.y)} / coarse_steps +
                travel(a) - travel(b));
}

KeyframeScale::KeyframeScale(const sim::WorldDef& def, SnapshotFormat format)
    : middle_{std::floor(def.map.bounds().centre().x), std::floor(def.map.bounds().centre().y)},
      tick_rate_(static_cast<float>(def.tick_rate)),
      renewal_ticks_(tick_rate_ *
                     (format == SnapshotFormat::dense ? dense_renewal_seconds : basic_renewal_seconds)) {}

Keyframe KeyframeScale::keyframe(const sim::Motion& motion, BodyId riding, Tick tick) const {
  return {.tick = tick,
          .x = sim::nearest((motion.position.x - middle_.x) * coarse_steps),
          .y = sim::nearest((motion.position.y - middle_.y) * coarse_steps),
          .step_x = sim::to_steps(motion.velocity.x / tick_rate_),
          .step_y = sim::to_steps(motion.velocity.y / tick_rate_),
          .angle = static_cast<std::int8_t>(sim::nearest(motion.angle / degrees_per_coarse_step)),
          .turn = sim::to_turn_steps(motion.spin / tick_rate_),
          .riding = riding};
}

sim::Motion KeyframeScale::motion(const Keyframe& keyframe, double tick) const {
  const float longest = longest_extrapolation * renewal_ticks_;
  const float age =
      std::clamp(static_cast<float>(tick - static_cast<double>(number(keyframe.tick))), -longest, longest);
  const Vec2 step{sim::from_steps(keyframe.step_x), sim::from_steps(keyframe.step_y)};
  const float turn = sim::from_turn_steps(keyframe.turn);
  return {.position = middle_ +
                      Vec2{static_cast<float>(keyframe.x), static_cast<float>(keyframe.y)} / coarse_steps +
                      step * age,
          .velocity = step * tick_rate_,
          .angle = static_cast<float>(keyframe.angle) * degrees_per_coarse_step + turn * age,
          .spin = turn * tick_rate_};
}

bool KeyframeScale::is_accurate(const Keyframe& old, const Keyframe& present) const {
  if (old.riding != present.riding || old.moving() != present.moving()) return false;
  if (!old.moving()) return old.x == present.x && old.y == present.y && old.angle == present.angle;
  if (static_cast<float>(present.tick - old.tick) >= renewal_ticks_) return false;
  if (std::abs(old.step_x - present.step_x) + std::abs(old.step_y - present.step_y) > step_tolerance)
    return false;
  if (distance_at(present.tick, old, present) > tolerance) return false;
  if (old.turn == 0) return old.angle == present.angle;
  const float turned = sim::from_turn_steps(old.turn) * static_cast<float>(present.tick - old.tick);
  const float angle_error = static_cast<float>(old.angle - present.angle) * degrees_per_coarse_step + turned;
  return std::abs(std::remainder(angle_error, 360.0F)) <= turning_tolerance;
}

}  // namespace tilewire::net
