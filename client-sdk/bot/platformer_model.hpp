// A simplified model of platformer movement for path finding: where a body fits, where it can stand, and how
// it runs and jumps.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "tilewire/level.hpp"

namespace tilewire::bot {

/// A body's size and movement abilities. Speeds are in tiles a second.
struct MoveStats {
  Vec2 size{};
  float max_speed = 0;
  float acceleration = 0;
  float jump_speed = 0;
  int jumps = 0;
  float spring_speed = 0;
};

/// Positions are those of the feet: the middle of the body's lower edge.
struct Pose {
  Vec2 feet{};
  Vec2 velocity{};
};

/// One run or jump to a target position. The model and the bot steer by the same rule, so small errors
/// correct themselves.
struct Maneuver {
  Vec2 to{};
  /// The number of jumps. The first is made at once, and each later one at the apex of the previous one.
  int jumps = 0;
  bool rise_first = false;  ///< Go straight up until above `to`, to get around an overhang.

  /// The horizontal input for a body whose feet are at this position.
  float steer(Vec2 feet) const;
  /// Whether a body that stands here has arrived.
  bool reached(Vec2 feet) const;
};

/// The level as it affects one kind of body. Tiles of the class "ledge" are assumed to be one-way, and tiles
/// of the class "spring" to launch the body upward.
class PlatformerModel {
 public:
  PlatformerModel(const Level& level, std::string_view kind, const MoveStats& stats);

  const MoveStats& stats() const { return stats_; }
  /// A place to stand in each column of each floor.
  const std::vector<Vec2>& places() const { return places_; }
  /// Whether there is a floor just under these feet.
  bool stands(Vec2 feet) const;
  /// Whether there is a spring just under these feet.
  bool springs(Vec2 feet) const;
  /// Simulates a maneuver, and returns the seconds that it takes, or nothing if it misses its target.
  std::optional<float> simulate(Pose pose, const Maneuver& maneuver) const;

 private:
  /// `floor` and `spring` are free positions with a floor or a spring directly below.
  enum class Spot : std::uint8_t { solid, air, floor, spring };

  Spot classify(const Level& level, std::string_view kind, Vec2 feet) const;
  Spot at(Vec2 feet) const;
  bool supported(Vec2 feet) const { return at(feet) >= Spot::floor; }
  void run(Pose& pose, bool grounded) const;
  bool fall(Pose& pose) const;

  MoveStats stats_;
  float gravity_;
  Rect bounds_;
  std::size_t columns_;
  std::vector<Spot> spots_;
  std::vector<Vec2> places_;
};

}  // namespace tilewire::bot
