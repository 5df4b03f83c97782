// The platformer's defaults that `check` also needs, to calculate the height of a jump.
#pragma once

namespace tilewire::sim {

inline constexpr double default_jump_speed = 6.25;
inline constexpr int default_jumps = 2;

}  // namespace tilewire::sim
