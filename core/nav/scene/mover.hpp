// What navigation knows of how a kind moves: its size, and the settings of its controller.
#pragma once

#include "nav/scene/hull.hpp"

namespace tilewire::nav {

struct Mover {
  /// A custom controller counts as the one that it builds on, or else as top-down.
  static Mover of(const sim::Kind& kind, const sim::WorldDef& def);

  Hull hull{};
  bool is_platformer = false;
  float speed = 0;
  float acceleration = 0;
  float drag = 0;
  /// For top-down: 4, 8, or 0 for any.
  int directions = 0;

  // The rest is for a platformer.

  float gravity = 0;
  float mass = 1;
  float damping = 0;
  Buttons jump = 0;
  float jump_speed = 0;
  float jump_cut = 1;
  int jumps = 0;
  int coyote_ticks = 0;
  float climb_speed = 0;
  bool drops_through = false;

  bool operator==(const Mover&) const = default;
};

}  // namespace tilewire::nav
