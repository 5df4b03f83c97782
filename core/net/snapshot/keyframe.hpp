// Dead reckoning for the bodies that a client draws but does not predict.
//
// A keyframe is a body's quantised position and velocity at one tick, and is the same for all clients. The
// server makes a new one only when extrapolation from the old one becomes inaccurate, so a body that moves in
// a straight line costs almost no bandwidth.
#pragma once

#include <cstdint>

#include "net/protocol.hpp"
#include "sim/bodies/body.hpp"

namespace tilewire::net {

struct Keyframe {
  Tick tick{};
  std::int32_t x = 0;  ///< In 1/256 tile, from the centre of the map.
  std::int32_t y = 0;
  std::int32_t step_x = 0;  ///< In 1/4096 tile per tick, the precision of the simulation itself.
  std::int32_t step_y = 0;
  std::int32_t angle = 0;  ///< In 1/256 of a turn.
  std::int32_t turn = 0;   ///< In 1/65536 of a turn per tick.
  BodyId riding{};         ///< The platform that the body stands on, if any.

  bool moving() const { return step_x != 0 || step_y != 0 || turn != 0; }
  bool operator==(const Keyframe&) const = default;
};

/// How far apart, in tiles, two keyframes put a body at a tick.
float distance_at(Tick tick, const Keyframe& a, const Keyframe& b);

/// Converts between motion and keyframes, for one game's map and tick rate, and one format of snapshots.
class KeyframeScale {
 public:
  KeyframeScale(const sim::WorldDef& def, SnapshotFormat format);

  Keyframe keyframe(const sim::Motion& motion, BodyId riding, Tick tick) const;
  /// Extrapolates a keyframe to `tick`, but not much beyond the time at which it would have been renewed.
  sim::Motion motion(const Keyframe& keyframe, double tick) const;
  /// Whether extrapolation from `old` is still close enough to `present`, so that no new keyframe is needed.
  bool is_accurate(const Keyframe& old, const Keyframe& present) const;

 private:
  Vec2 middle_;
  float tick_rate_;
  /// A moving body gets a new keyframe at least this often.
  float renewal_ticks_;
};

}  // namespace tilewire::net
