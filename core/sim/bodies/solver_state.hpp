// What Box2D remembers of a body from one tick to the next. A client needs it to repeat exactly how a crate
// slides, a stack stands or a joint holds.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace tilewire::sim {

/// An impulse of a contact or a joint, with which the solver starts its next step (warm starting).
struct CachedImpulse {
  /// A hash of what it belongs to, which is the same on the server and on clients.
  std::uint32_t key = 0;
  float value = 0;

  bool operator==(const CachedImpulse&) const = default;
};

/// The default is the state of a new body. A body with a controller has no other, unless it has joints.
struct SolverState {
  /// The rest are left out, which costs only a small correction.
  static constexpr std::size_t max_impulses = 32;

  enum class Rest : std::uint8_t { awake, asleep, dormant };

  Rest rest = Rest::awake;
  /// How long it has been slow enough to sleep, in seconds.
  float sleep_time = 0;
  /// Set if rounding would change its motion: x, y, angle, and then their velocities. Angles are in radians.
  std::optional<std::array<float, 6>> unrounded{};
  /// Sorted by key. None is 0.
  std::vector<CachedImpulse> impulses{};

  bool operator==(const SolverState&) const = default;
};

}  // namespace tilewire::sim
