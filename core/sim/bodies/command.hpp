// One tick's input, quantised as it is on the wire. The client predicts with the same values that the server
// gets.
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
  /// A copy with every field clamped to its range, so that a modified client gains no advantage.
  Command sanitized(std::size_t button_count) const;
  /// The input to use if the next one is missing. It has the same buttons held, and none newly pressed.
  Command repeated() const { return {move_x, move_y, aim, held, 0}; }

  bool operator==(const Command&) const = default;
};

/// A change of input that the server has received ahead of its tick. Other players' clients get it, and so
/// foresee the change.
struct NextCommand {
  /// It is used in the step after so many ticks, counting that one. 0 means that there is none.
  std::int32_t ticks = 0;
  Command command{};

  bool operator==(const NextCommand&) const = default;
};

/// While inputs are missing, the last one is repeated for this long. After that the input is neutral.
inline constexpr double input_patience_seconds = 0.25;

}  // namespace tilewire::sim
