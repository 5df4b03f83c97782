#include "nav/scene/mover.hpp"

#include <algorithm>

#include "sim/movement/grip.hpp"
#include "sim/movement/platformer.hpp"

namespace tilewire::nav {
namespace {

constexpr std::size_t platformer_slots = 7;

/// A custom controller may use a key for something else, so a value of another type is no error.
template <class Type>
Type setting(const sim::Move& move, std::string_view key, Type otherwise) {
  const auto found = std::ranges::find(move.settings, key, &Settings::Entry::key);
  const Type* value = found != move.settings.end() ? std::get_if<Type>(&found->value) : nullptr;
  return value != nullptr ? *value : otherwise;
}

/// A controller in C++ does not say what it builds on. One that wraps the platformer has its slots.
bool builds_on_platformer(const sim::Kind& kind, const sim::WorldDef& def) {
  return kind.stands && !kind.move->type.empty() && def.gravity.y * kind.gravity_scale > 0 &&
         kind.controller.slot_names.size() >= platformer_slots && std::ranges::count(def.buttons, "jump") > 0;
}

}  // namespace

Mover Mover::of(const sim::Kind& kind, const sim::WorldDef& def) {
  const sim::Move& move = kind.move.value();
  const auto number = [&](std::string_view key, double otherwise) {
    return static_cast<float>(std::clamp(setting(move, key, otherwise), 0.0, double{sim::instant}));
  };
  const auto count = [&](std::string_view key, double otherwise) {
    return static_cast<int>(std::min(number(key, otherwise), 1000.0F));
  };
  if (!builds_on_platformer(kind, def)) {
    const int directions = count("directions", 0);
    return {.hull = Hull::of(kind),
            .speed = number("speed", 6),
            .acceleration = number("acceleration", sim::instant),
            .drag = number("drag", sim::instant),
            .directions = directions == 4 || directions == 8 ? directions : 0};
  }
  const float speed = number("max_speed", 15.625);
  return {.hull = Hull::of(kind),
          .is_platformer = true,
          .speed = speed,
          .acceleration = number("acceleration", 46.875),
          .drag = number("drag", 18.75),
          .gravity = def.gravity.y * kind.gravity_scale,
          .mass = kind.mass,
          .damping = kind.damping,
          .jump = def.button_named("jump"),
          .jump_speed = number("jump_speed", sim::default_jump_speed),
          .jump_cut = number("jump_cut", 1),
          .jumps = count("jumps", sim::default_jumps),
          .coyote_ticks = def.ticks(std::min(number("coyote_time", 0), 1000.0F)),
          .climb_speed = number("climb_speed", speed / 2),
          .drops_through = setting(move, "drop_through", false)};
}

}  // namespace tilewire::nav
