// A call from Lua to C++: reads its arguments, and pushes its results.
#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lua/interpreter.hpp"
#include "tilewire/types.hpp"

namespace tilewire::lua {

/// The most keys of one table that a misspelt name is compared with.
inline constexpr std::size_t max_keys_compared = 1024;
inline constexpr std::size_t all_keys = SIZE_MAX;

/// The keys of the table at `index` that are strings, sorted. It stops when it has found `most`.
std::vector<std::string> text_keys(lua_State* lua, int index, std::size_t most = max_keys_compared);

/// A value on Lua's stack. Each getter throws an `Error` that names the value, if it has another type.
class Argument {
 public:
  /// `name` is what an error calls the value. Without one, it is called by its place among the arguments.
  Argument(lua_State* lua, int index, std::string_view name = {})
      : lua_(lua), index_(lua_absindex(lua, index)), name_(name) {}

  lua_State* lua() const { return lua_; }
  int index() const { return index_; }
  int type() const { return lua_type(lua_, index_); }
  bool is_nil() const { return type() <= LUA_TNIL; }

  bool flag() const;
  double number() const;
  float real() const { return static_cast<float>(number()); }
  std::int64_t integer() const;
  std::int64_t integer(std::int64_t least, std::int64_t most) const;
  /// A number counts as text, as elsewhere in Lua. The result is valid while the value is on the stack.
  std::string_view text() const;
  /// The index of this text in `words`.
  std::size_t choice(std::string_view what, std::initializer_list<std::string_view> words) const;
  /// A list of strings. A single string counts as a list of one.
  std::vector<std::string> words() const;

  /// Throws unless this is a table whose keys are all among `keys`.
  void allow_keys(std::initializer_list<std::string_view> keys) const;
  /// Pushes a field of this table. If the table lacks it, and `place` is given, pushes that item instead.
  Argument field(const char* key, int place = 0) const;

  /// Throws an `Error` that says "... must be `wanted`, not ...".
  [[noreturn]] void refuse(std::string_view wanted) const;

 private:
  void require_table() const;

  lua_State* lua_;
  int index_;
  std::string_view name_;
};

/// The overloads of `push` take this, and not a `lua_State*`, so that templates find later overloads too.
struct Call {
  lua_State* lua;

  /// The value at a place on the stack. In a method, 1 is the object and 2 is the first argument.
  Argument operator[](int index) const { return {lua, index}; }
  void charge(std::int64_t instructions) const { Interpreter::of(lua).charge(lua, instructions); }
};

/// The result of a function that has pushed its results itself.
struct Pushed {
  int count = 1;
};

template <std::same_as<bool> Bool>
void push(Call call, Bool flag) {
  lua_pushboolean(call.lua, flag ? 1 : 0);
}
inline void push(Call call, int whole) { lua_pushinteger(call.lua, whole); }
inline void push(Call call, std::int64_t whole) { lua_pushinteger(call.lua, whole); }
inline void push(Call call, double number) { lua_pushnumber(call.lua, number); }
inline void push(Call call, std::string_view text) { lua_pushlstring(call.lua, text.data(), text.size()); }
inline void push(Call call, std::nullopt_t /*nothing*/) { lua_pushnil(call.lua); }

/// A number that is pushed as an integer if it is whole, so that it prints as 3 and not as 3.0.
struct Amount {
  double number;
};
void push(Call call, Amount given);

/// Pushes the value of this name, or nil. `booleans` are the names of the values that were given as booleans.
Pushed push_value(Call call, const Values& values, const std::vector<std::string>& booleans,
                  std::string_view name);

template <class T>
void push(Call call, const std::optional<T>& maybe) {
  if (maybe) {
    push(call, *maybe);
  } else {
    lua_pushnil(call.lua);
  }
}

template <class T>
void push(Call call, const std::vector<T>& list) {
  call.charge(std::ssize(list));
  lua_createtable(call.lua, static_cast<int>(list.size()), 0);
  for (lua_Integer place = 0; const T& item : list) {
    push(call, item);
    lua_rawseti(call.lua, -2, ++place);
  }
}

/// Sets a field of the table at the top of the stack.
template <class T>
void set_field(Call call, std::string_view key, const T& value) {
  push(call, key);
  push(call, value);
  lua_rawset(call.lua, -3);
}

/// Sets a function in the table at the top of the stack.
void set_function(lua_State* lua, const char* name, lua_CFunction function);
/// Replaces a function in that table. The old one becomes the new one's first upvalue.
void wrap_function(lua_State* lua, const char* name, lua_CFunction wrapper);
/// Calls the function that is the first upvalue of the running closure, with the closure's arguments.
int call_original(lua_State* lua);

}  // namespace tilewire::lua
