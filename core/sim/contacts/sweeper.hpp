// Finds what a fast body passes through between two ticks, for the pairs that Box2D does not follow.
//
// Box2D's continuous collision needs a dynamic body, and for two dynamic bodies it needs a bullet. This class
// covers the other pairs. It only finds the moments at which they touch, and stops nothing.
#pragma once

#include <span>
#include <vector>

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

/// The moment in a tick at which a body first overlaps another body, or a tile.
struct SweepHit {
  /// From 0 at the start of the tick to 1 at its end.
  float time = 0;
  Body* body = nullptr;
  Obstacle other{};
  /// Where the two are at that moment.
  Motion motion{};
  Motion other_motion{};
  PartIndex part = 0;
};

/// The lists that it returns are sorted by time, and are valid until the next call.
class Sweeper {
 public:
  explicit Sweeper(const BodyStore& store) : store_(&store) {}

  /// Call it after the step, with all the watched bodies that have moved.
  const std::vector<SweepHit>& sweep(std::span<Body* const> moved);
  /// Sweeps one body in the middle of the step, as far as it has come. It finds only tiles and resting
  /// bodies, because the places of the others at that moment are not known.
  const std::vector<SweepHit>& sweep_so_far(Body& body);

 private:
  /// How a body has moved in this tick.
  struct Travel {
    const Body* body = nullptr;
    Vec2 shift{};
    /// How far turning has moved any point of its outline, at most.
    float arc = 0;

    float distance() const { return length(shift) + arc; }
    Motion motion_at(float time) const;
    Convex piece_at(PartIndex part, const Convex& local, float time) const;
    /// Contains the body during the whole tick.
    Rect bounds() const;
  };

  Travel travel_of(const Body& body) const;
  bool needs_sweep(const Travel& travel) const;
  /// `margin` is how far the other bodies may have moved.
  void find_bodies(Body& body, const Travel& travel, float margin, bool only_resting);
  void find_tiles(Body& body, PartIndex part, const Travel& travel);
  const std::vector<SweepHit>& sorted_hits();

  const BodyStore* store_;
  std::vector<SweepHit> hits_;
  std::vector<Body*> near_;
};

}  // namespace tilewire::sim
