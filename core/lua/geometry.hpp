// `Vec2`, `Rect` and `Input` in Lua. A `Vec2` holds floats and computes as the C++ one does, so that the same
// rules give the same result in both languages.
#pragma once

#include "lua/classes.hpp"

namespace tilewire::lua {

template <>
const Class& class_for<Vec2>();
const Class& rect_class();
const Class& input_class();
const Class& buttons_class();

void push(Call call, Vec2 vector);
void push(Call call, const Rect& rect);
/// `buttons` are the names of the game's buttons.
Pushed push_input(Call call, const Input& input, const std::vector<std::string>& buttons);

/// Takes a `Vec2`, `{3, 0}` or `{x = 3, y = 0}`.
Vec2 to_vec2(const Argument& value);
/// Takes `{1, 2, 3, 4}`, or a table with `x`, `y`, `width` and `height`.
Rect to_rect(const Argument& value);
/// Its `buttons` are a list of names, or a table of names and booleans as `push_input` makes it.
Input to_input(const Argument& value, const std::vector<std::string>& buttons);

/// Adds the global functions `vec2` and `direction`.
void open_geometry(Call call);

}  // namespace tilewire::lua
