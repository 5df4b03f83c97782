// The platformer's defaults that `check` needs too, to say how high a jump goes.
#pragma once

namespace tilewire::sim {

inline constexpr double default_jump_speed = 6.25;
inline constexpr int default_jumps = 2;

}  // namespace tilewire::sim
