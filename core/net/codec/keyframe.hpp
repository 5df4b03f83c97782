// The coarse tier of state.
//
// A body has one keyframe for all clients: where it was at a tick, and how far it goes in each. The server
// renews it only when extrapolating from it goes wrong, so a body that keeps its course costs almost nothing.
#pragma once

#include <cstdint>

#include "sim/bodies/body.hpp"

namespace tilewire::net {

struct Keyframe {
  Tick tick{};
  std::int32_t x = 0;  ///< In 1/256 tile from the map's middle.
  std::int32_t y = 0;
  std::int32_t step_x = 0;  ///< In 1/4096 tile a tick, which is the grid that bodies really move on.
  std::int32_t step_y = 0;
  std::int32_t angle = 0;  ///< In 1/256 of a turn.
  std::int32_t turn = 0;   ///< In 1/65536 of a turn a tick.
  BodyId riding{};

  bool moving() const { return step_x != 0 || step_y != 0 || turn != 0; }
  bool operator==(const Keyframe&) const = default;
};

/// Makes and reads the keyframes of one game.
class KeyframeScale {
 public:
  explicit KeyframeScale(const sim::WorldDef& def);

  Keyframe keyframe(const sim::Motion& motion, BodyId riding, Tick tick) const;
  /// Extrapolates, but not for longer than a keyframe can stay in force.
  sim::Motion motion(const Keyframe& keyframe, double tick) const;
  /// Whether clients that have `old` still show `present` well enough.
  bool is_accurate(const Keyframe& old, const Keyframe& present) const;

 private:
  Vec2 middle_;
  float tick_rate_;
};

}  // namespace tilewire::net
