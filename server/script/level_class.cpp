// `Level` in Lua.
#include "script/handles.hpp"
#include "sim/math/units.hpp"

namespace tilewire::lua {
namespace {

/// A match can move to another world, so an object that a script has kept asks for the level each time.
Level current_level(Call call) { return Runtime::of(call).match().level(); }

bool is_area_blocked(Call call) {
  const Rect area = to_rect(call[2]);
  if (!sim::in_world(area)) call[2].refuse("a Rect of finite numbers, with no negative size");
  return current_level(call).blocked(area, call[3].text(), to_team(call[4]));
}

}  // namespace

template <>
const Class& class_for<CurrentLevel>() {
  using Self = CurrentLevel;
  using M = Members<Self>;
  static const Class type{
      "Level",
      {M::field("bounds", [](Self&, Call call) { return current_level(call).bounds(); }),
       M::field("tick_rate", [](Self&, Call call) { return current_level(call).tick_rate(); }),
       M::field("gravity", [](Self&, Call call) { return current_level(call).gravity(); }),
       M::field("teams", [](Self&, Call call) { return current_level(call).teams(); }),
       M::field("player_teams", [](Self&, Call call) { return current_level(call).player_teams(); }),
       M::field("buttons", [](Self&, Call call) { return current_level(call).buttons(); }),
       M::method("opponent", [](Self&, Call call) { return current_level(call).opponent(to_team(call[2])); }),
       M::method("cell_at", [](Self&, Call call) { return current_level(call).cell_at(to_vec2(call[2])); }),
       M::method("area_of", [](Self&, Call call) { return current_level(call).area_of(to_cell(call[2])); }),
       M::method("classes", [](Self&, Call call) { return current_level(call).classes(to_cell(call[2])); }),
       M::method("has",
                 [](Self&, Call call) { return current_level(call).has(to_cell(call[2]), call[3].text()); }),
       M::method("blocked", [](Self&, Call call) { return is_area_blocked(call); })}};
  return type;
}

}  // namespace tilewire::lua
