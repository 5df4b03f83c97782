// One tick's input, in the integers that travel. The client predicts with these, so both ends agree.
#pragma once

#include <cstdint>

#include "tilewire/types.hpp"

namespace tilewire::sim {

struct Command {
  std::int32_t move_x = 0;  ///< In steps of 1/4096.
  std::int32_t move_y = 0;
  std::int32_t aim = 0;  ///< 0 for none, or else 1 more than the angle in 1/65536 of a turn.
  Buttons held = 0;
  /// Those of `held` that went down in this tick.
  Buttons pressed = 0;

  static Command from(const Input& input);
  Input input() const;
  /// With every field brought into range, so that a changed client gains nothing.
  Command sanitized(std::size_t button_count) const;
  /// What stands in for the next input if that is missing. It makes no press.
  Command repeated() const { return {move_x, move_y, aim, held, 0}; }

  bool operator==(const Command&) const = default;
};

/// A missing input is repeated for this long, and then goes neutral.
inline constexpr double input_patience_seconds = 0.25;

}  // namespace tilewire::sim
