// The platformer's climbing on ladders, vines and nets.
#pragma once

#include "tilewire/controller.hpp"

namespace tilewire::sim {

/// A direction counts as pressed when the stick is further over than this.
inline constexpr float pressed_axis = 0.5F;

/// Takes hold of a ladder, moves along it, or lets go. Returns whether the body holds on, and has then set
/// its velocity.
bool climb(DrivenBody& body, float speed);

}  // namespace tilewire::sim
