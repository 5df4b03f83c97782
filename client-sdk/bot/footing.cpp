#include "footing.hpp"

#include <algorithm>

namespace tilewire::bot {
namespace {

/// The level is sampled this many times a tile, each way.
constexpr int samples = 4;
constexpr float grain = 1.0F / samples;
/// A body that leans on a wall must not count as inside it.
constexpr float slimming = 0.05F;
constexpr float model_step = 1.0F / 30;
constexpr int max_model_steps = 75;
/// The model jumps a little weakly, so that what it manages the real body does too.
constexpr float caution = 0.98F;
/// How far a slope may rise or fall under one step, in samples.
constexpr int max_stair = 2;
/// The stick is eased off within this distance, so that the body stops on the spot.
constexpr float braking_distance = 0.9F;
constexpr Vec2 arrival{0.35F, 0.6F};

bool has_class(const Level& level, Vec2 point, std::string_view name) {
  return std::ranges::count(level.classes(level.cell_at(point)), name) > 0;
}

Vec2 below(Vec2 point, int steps) { return {point.x, point.y + static_cast<float>(steps) * grain}; }

}  // namespace

float Leap::steer(Vec2 feet) const {
  if (rise_first && feet.y > to.y + grain) return 0;
  return std::clamp((to.x - feet.x) / braking_distance, -1.0F, 1.0F);
}

bool Leap::reached(Vec2 feet) const {
  return std::abs(to.x - feet.x) < arrival.x && std::abs(to.y - feet.y) < arrival.y;
}

Footing::Footing(const Level& level, std::string_view kind, const Legs& legs)
    : legs_(legs),
      gravity_(level.gravity().y),
      bounds_(level.bounds()),
      columns_(static_cast<std::size_t>(bounds_.width * samples)) {
  const auto rows = static_cast<std::size_t>(bounds_.height * samples);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns_; ++column) {
      const Vec2 feet{bounds_.x + (static_cast<float>(column) + 0.5F) * grain,
                      bounds_.y + (static_cast<float>(row) + 0.5F) * grain};
      spots_.push_back(survey(level, kind, feet));
      if (column % samples == samples / 2 && spots_.back() >= Spot::floor)
        places_.push_back({feet.x - grain / 2, feet.y});
    }
  }
}

Footing::Spot Footing::survey(const Level& level, std::string_view kind, Vec2 feet) const {
  const float half = (legs_.size.x - slimming) / 2;
  const auto blocked = [&](Vec2 point) {
    return level.blocked({point.x - half, point.y - legs_.size.y, 2 * half, legs_.size.y}, kind);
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

Footing::Spot Footing::at(Vec2 feet) const {
  const Vec2 sample = (feet - Vec2{bounds_.x, bounds_.y}) * samples;
  if (sample.x < 0 || sample.y < 0 || sample.x >= static_cast<float>(columns_)) return Spot::solid;
  const std::size_t index =
      static_cast<std::size_t>(sample.y) * columns_ + static_cast<std::size_t>(sample.x);
  return index < spots_.size() ? spots_[index] : Spot::solid;
}

// On a slope the real floor may lie a sample above or below the sampled one.
bool Footing::stands(Vec2 feet) const {
  if (at(feet) == Spot::solid) return supported(below(feet, -1));
  return supported(feet) ||
         (supported(below(feet, 1)) && (at(below(feet, 1) + Vec2{grain, 0}) == Spot::solid ||
                                        at(below(feet, 1) - Vec2{grain, 0}) == Spot::solid));
}

bool Footing::springs(Vec2 feet) const { return at(feet) == Spot::spring; }

void Footing::run(Pose& pose, bool grounded) const {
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

/// Returns whether it stands afterwards.
bool Footing::fall(Pose& pose) const {
  float way = (pose.velocity.y + gravity_ * model_step / 2) * model_step;
  pose.velocity.y += gravity_ * model_step;
  while (way != 0) {
    const float part = std::clamp(way, -grain, grain);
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

std::optional<float> Footing::rehearse(Pose pose, const Leap& leap) const {
  if (at(pose.feet) == Spot::solid) pose.feet = below(pose.feet, -1);
  int jumps = leap.jumps;
  bool grounded = jumps == 0 && pose.velocity.y == 0 && supported(pose.feet);
  for (int step = 1; step <= max_model_steps; ++step) {
    if (jumps > 0 && (step == 1 || pose.velocity.y >= 0)) {
      pose.velocity.y = -legs_.jump_speed * caution;
      --jumps;
    }
    const float most = legs_.acceleration * model_step;
    pose.velocity.x += std::clamp(leap.steer(pose.feet) * legs_.max_speed - pose.velocity.x, -most, most);
    run(pose, grounded);
    const bool was_grounded = grounded;
    grounded = fall(pose);
    if (!grounded) continue;

    const float time = static_cast<float>(step) * model_step;
    if (springs(pose.feet)) {
      const bool meant = springs(leap.to) && length(leap.to - pose.feet) < 1;
      return meant ? std::optional(time) : std::nullopt;
    }
    if (leap.reached(pose.feet)) return time;
    if (!was_grounded || pose.velocity.x == 0) break;
  }
  return std::nullopt;
}

}  // namespace tilewire::bot
