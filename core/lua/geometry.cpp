#include "lua/geometry.hpp"

#include <fmt/core.h>

#include "sim/def/names.hpp"

namespace tilewire::lua {
namespace {

template <Vec2 (*compute)(Call)>
int vector_result(lua_State* lua) {
  push(Call{lua}, compute(Call{lua}));
  return 1;
}

/// Either operand of an operator may be the `Vec2`, so these are not members of one.
template <Vec2 (*compute)(Call)>
Member vector_operator(const char* name) {
  return {name, Member::Sort::metamethod, guarded<vector_result<compute>>};
}

Vec2 operand(Call call, int index) { return to_vec2({call.lua, index, "each side of + and -"}); }
float factor(Call call, int index) { return Argument(call.lua, index, "a factor of a Vec2").real(); }

Vec2 vector_sum(Call call) { return operand(call, 1) + operand(call, 2); }
Vec2 vector_difference(Call call) { return operand(call, 1) - operand(call, 2); }
Vec2 vector_opposite(Call call) { return -operand(call, 1); }
Vec2 vector_quotient(Call call) {
  const float divisor = factor(call, 2);
  return operand(call, 1) / divisor;
}
Vec2 vector_product(Call call) {
  return call[1].type() == LUA_TNUMBER ? operand(call, 2) * factor(call, 1)
                                       : operand(call, 1) * factor(call, 2);
}
Vec2 make_vector(Call call) {
  return lua_gettop(call.lua) == 1 ? to_vec2(call[1]) : Vec2{call[1].real(), call[2].real()};
}
Vec2 make_direction(Call call) {
  if (!std::isfinite(call[1].real())) call[1].refuse("a finite angle");
  return direction(call[1].real());
}

int vectors_are_equal(lua_State* lua) {
  const Vec2* a = object_in<Vec2>({lua, 1});
  const Vec2* b = object_in<Vec2>({lua, 2});
  push(Call{lua}, a != nullptr && b != nullptr && *a == *b);
  return 1;
}

}  // namespace

template <>
const Class& class_for<Vec2>() {
  using M = Members<Vec2>;
  static const Class type{
      "Vec2",
      {M::writable_field(
           "x", [](Vec2& v) { return v.x; }, [](Vec2& v, Call call) { v.x = call[3].real(); }),
       M::writable_field(
           "y", [](Vec2& v) { return v.y; }, [](Vec2& v, Call call) { v.y = call[3].real(); }),
       M::method("length", [](Vec2& v) { return length(v); }),
       M::method("unit", [](Vec2& v) { return unit(v); }),
       M::method("angle", [](Vec2& v) { return angle_of(v); }),
       M::method("dot", [](Vec2& v, Call call) { return dot(v, to_vec2(call[2])); }),
       M::metamethod("__tostring", [](Vec2& v) { return fmt::format("({}, {})", v.x, v.y); }),
       {"__eq", Member::Sort::metamethod, guarded<vectors_are_equal>},
       vector_operator<vector_sum>("__add"),
       vector_operator<vector_difference>("__sub"),
       vector_operator<vector_opposite>("__unm"),
       vector_operator<vector_product>("__mul"),
       vector_operator<vector_quotient>("__div")}};
  return type;
}

const Class& rect_class() {
  using M = Members<Argument>;
  static const Class type{
      "Rect",
      {equality_of_fields(), M::field("right", [](Argument& rect) { return to_rect(rect).right(); }),
       M::field("bottom", [](Argument& rect) { return to_rect(rect).bottom(); }),
       M::field("centre", [](Argument& rect) { return to_rect(rect).centre(); }),
       M::method("overlaps",
                 [](Argument& rect, Call call) { return to_rect(rect).overlaps(to_rect(call[2])); })}};
  return type;
}

const Class& input_class() {
  static const Class type{"Input"};
  return type;
}

const Class& buttons_class() {
  static const Class type{.name = "Buttons", .noun = "button"};
  return type;
}

void push(Call call, Vec2 vector) { push_object(call, vector); }

void push(Call call, const Rect& rect) {
  push_record(call, rect_class(), 4);
  set_field(call, "x", rect.x);
  set_field(call, "y", rect.y);
  set_field(call, "width", rect.width);
  set_field(call, "height", rect.height);
}

Pushed push_input(Call call, const Input& input, const std::vector<std::string>& buttons) {
  push_record(call, input_class(), 3);
  set_field(call, "move", input.move);
  set_field(call, "aim", input.aim);
  push(call, "buttons");
  push_record(call, buttons_class(), static_cast<int>(buttons.size()));
  for (std::size_t i = 0; i < buttons.size(); ++i) set_field(call, buttons[i], (input.buttons >> i & 1) != 0);
  lua_rawset(call.lua, -3);
  return {};
}

Vec2 to_vec2(const Argument& value) {
  if (const Vec2* vector = object_in<Vec2>(value)) return *vector;
  if (value.type() != LUA_TTABLE) value.refuse("a Vec2, such as {3, 0}");
  const Vec2 vector{value.field("x", 1).real(), value.field("y", 2).real()};
  lua_pop(value.lua(), 2);
  return vector;
}

Rect to_rect(const Argument& value) {
  if (value.type() != LUA_TTABLE) value.refuse("a Rect, such as {x = 0, y = 0, width = 4, height = 2}");
  const Rect rect{value.field("x", 1).real(), value.field("y", 2).real(), value.field("width", 3).real(),
                  value.field("height", 4).real()};
  lua_pop(value.lua(), 4);
  return rect;
}

Input to_input(const Argument& value, const std::vector<std::string>& buttons) {
  value.allow_keys({"move", "aim", "buttons"});
  Input input;
  if (const Argument move = value.field("move"); !move.is_nil()) input.move = to_vec2(move);
  if (const Argument aim = value.field("aim"); !aim.is_nil()) input.aim = to_vec2(aim);
  const Argument held = value.field("buttons");
  if (held.is_nil()) return input;
  const auto bit = [&](const std::string& name) {
    return Buttons{1} << sim::require_name("button", name, buttons);
  };
  const auto keys =
      held.type() == LUA_TTABLE ? text_keys(held.lua(), held.index()) : std::vector<std::string>();
  for (const std::string& name : keys.empty() ? held.words() : keys) {
    const Buttons button = bit(name);
    if (keys.empty() || held.field(name.c_str()).flag()) input.buttons |= button;
  }
  return input;
}

void open_geometry(Call call) {
  lua_register(call.lua, "vec2", guarded<vector_result<make_vector>>);
  lua_register(call.lua, "direction", guarded<vector_result<make_direction>>);
}

}  // namespace tilewire::lua
