#include "platformer_model.hpp"

#include <algorithm>

namespace tilewire::bot {
namespace {

/// The level is sampled this many times a tile, along each axis.
constexpr int samples = 4;
constexpr float sample_size = 1.0F / samples;
/// The body is modelled this much narrower, so that touching a wall does not count as being inside it.
constexpr float width_margin = 0.05F;
constexpr float model_step = 1.0F / 30;
constexpr int max_model_steps = 75;
/// The model jumps slightly lower than the real body, so that the real body can make every modelled jump.
constexpr float jump_safety_factor = 0.98F;
/// How far a slope may rise or fall under one step, in samples.
constexpr int max_stair = 2;
/// The input is reduced within this distance of the target, so that the body stops on it.
constexpr float braking_distance = 0.9F;
constexpr Vec2 arrival{0.35F, 0.6F};

bool has_class(const Level& level, Vec2 point, std::string_view name) {
  return std::ranges::count(level.classes(level.cell_at(point)), name) > 0;
}

Vec2 below(Vec2 point, int steps) { return {point.x, point.y + static_cast<float>(steps) * sample_size}; }

}  // namespace

float Maneuver::steer(Vec2 feet) const {
  if (rise_first && feet.y > to.y + sample_size) return 0;
  return std::clamp((to.x - feet.x) / braking_distance, -1.0F, 1.0F);
}

bool Maneuver::reached(Vec2 feet) const {
  return std::abs(to.x - feet.x) < arrival.x && std::abs(to.y - feet.y) < arrival.y;
}

PlatformerModel::PlatformerModel(const Level& level, std::string_view kind, const MoveStats& stats)
    : stats_(stats),
      gravity_(level.gravity().y),
      bounds_(level.bounds()),
      columns_(static_cast<std::size_t>(bounds_.width * samples)) {
  const auto rows = static_cast<std::size_t>(bounds_.height * samples);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns_; ++column) {
      const Vec2 feet{bounds_.x + (static_cast<float>(column) + 0.5F) * sample_size,
                      bounds_.y + (static_cast<float>(row) + 0.5F) * sample_size};
      spots_.push_back(classify(level, kind, feet));
      if (column % samples == samples / 2 && spots_.back() >= Spot::floor)
        places_.push_back({feet.x - sample_size / 2, feet.y});
    }
  }
}

PlatformerModel::Spot PlatformerModel::classify(const Level& level, std::string_view kind, Vec2 feet) const {
  const float half = (stats_.size.x - width_margin) / 2;
  const auto blocked = [&](Vec2 point) {
    return level.blocked({point.x - half, point.y - stats_.size.y, 2 * half, stats_.size.y}, kind);
  };
  if (blocked(feet)) return Spot::solid;
  const Vec2 under = below(feet, 1);
  const auto on = [&](std::string_view name) {
    return level.cell_at(under) != level.cell_at(feet) &&
           (has_class(level, under - Vec2{half, 0}, name) || has_class(level, under + Vec2{half, 0}, name));
  };
  if (on("spring")) return Spot::spring;
  return on("ledge") || blocked(under) ? Spot::floor : Spot::air;
}

PlatformerModel::Spot PlatformerModel::at(Vec2 feet) const {
  const Vec2 sample = (feet - Vec2{bounds_.x, bounds_.y}) * samples;
  if (sample.x < 0 || sample.y < 0 || sample.x >= static_cast<float>(columns_)) return Spot::solid;
  const std::size_t index =
      static_cast<std::size_t>(sample.y) * columns_ + static_cast<std::size_t>(sample.x);
  return index < spots_.size() ? spots_[index] : Spot::solid;
}

// On a slope the real floor may lie a sample above or below the sampled one.
bool PlatformerModel::stands(Vec2 feet) const {
  if (at(feet) == Spot::solid) return supported(below(feet, -1));
  return supported(feet) ||
         (supported(below(feet, 1)) && (at(below(feet, 1) + Vec2{sample_size, 0}) == Spot::solid ||
                                        at(below(feet, 1) - Vec2{sample_size, 0}) == Spot::solid));
}

bool PlatformerModel::springs(Vec2 feet) const { return at(feet) == Spot::spring; }

void PlatformerModel::run(Pose& pose, bool grounded) const {
  const Vec2 ahead{pose.feet.x + pose.velocity.x * model_step, pose.feet.y};
  for (int stair = -max_stair; grounded && stair <= max_stair; ++stair) {
    if (!supported(below(ahead, stair))) continue;
    pose.feet = below(ahead, stair);
    return;
  }
  if (at(ahead) == Spot::solid) {
    pose.velocity.x = 0;
  } else {
    pose.feet = ahead;
  }
}

/// Advances the vertical motion by one step. Returns whether the body is on the ground afterwards.
bool PlatformerModel::fall(Pose& pose) const {
  float way = (pose.velocity.y + gravity_ * model_step / 2) * model_step;
  pose.velocity.y += gravity_ * model_step;
  while (way != 0) {
    const float part = std::clamp(way, -sample_size, sample_size);
    const bool landed = part > 0 && supported(pose.feet);
    if (landed || at(pose.feet + Vec2{0, part}) == Spot::solid) {
      pose.velocity.y = 0;
      return landed;
    }
    pose.feet.y += part;
    way -= part;
  }
  return false;
}

std::optional<float> PlatformerModel::simulate(Pose pose, const Maneuver& maneuver) const {
  if (at(pose.feet) == Spot::solid) pose.feet = below(pose.feet, -1);
  int jumps = maneuver.jumps;
  bool grounded = jumps == 0 && pose.velocity.y == 0 && supported(pose.feet);
  for (int step = 1; step <= max_model_steps; ++step) {
    if (jumps > 0 && (step == 1 || pose.velocity.y >= 0)) {
      pose.velocity.y = -stats_.jump_speed * jump_safety_factor;
      --jumps;
    }
    const float most = stats_.acceleration * model_step;
    pose.velocity.x +=
        std::clamp(maneuver.steer(pose.feet) * stats_.max_speed - pose.velocity.x, -most, most);
    run(pose, grounded);
    const bool was_grounded = grounded;
    grounded = fall(pose);
    if (!grounded) continue;

    const float time = static_cast<float>(step) * model_step;
    if (springs(pose.feet)) {
      const bool meant = springs(maneuver.to) && length(maneuver.to - pose.feet) < 1;
      return meant ? std::optional(time) : std::nullopt;
    }
    if (maneuver.reached(pose.feet)) return time;
    if (!was_grounded || pose.velocity.x == 0) break;
  }
  return std::nullopt;
}

}  // namespace tilewire::bot
