#include "sim/bodies/command.hpp"

#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

constexpr std::int32_t full_move = 4096;
constexpr std::int32_t full_turn = 65536;

std::int32_t axis(float value) { return std::isnan(value) ? 0 : to_steps(std::clamp(value, -1.0F, 1.0F)); }

}  // namespace

Command Command::from(const Input& input) {
  const bool aims = finite(input.aim) && input.aim != Vec2{};
  return {.move_x = axis(input.move.x),
          .move_y = axis(input.move.y),
          .aim = aims ? 1 + (to_turn_steps(angle_of(input.aim)) + full_turn) % full_turn : 0,
          .held = input.buttons};
}

Input Command::input() const {
  return {.move = {from_steps(move_x), from_steps(move_y)},
          .aim = aim == 0 ? Vec2{} : direction(from_turn_steps(aim - 1)),
          .buttons = held};
}

Command Command::sanitized(std::size_t button_count) const {
  const auto known = static_cast<Buttons>((std::uint64_t{1} << button_count) - 1);
  return {.move_x = std::clamp(move_x, -full_move, full_move),
          .move_y = std::clamp(move_y, -full_move, full_move),
          .aim = std::clamp(aim, 0, full_turn),
          .held = held & known,
          .pressed = pressed & held & known};
}

}  // namespace tilewire::sim
