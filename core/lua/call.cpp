#include "lua/call.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lua/classes.hpp"
#include "sim/def/names.hpp"

namespace tilewire::lua {
namespace {

constexpr std::size_t max_words = 1024;
/// Up to here, a double holds every whole number.
constexpr double max_exact_integer = 0x1p53;

std::string describe(const Argument& value) {
  if (const Class* type = class_of(value)) return fmt::format("a {}", type->name);
  if (value.type() == LUA_TNUMBER) return fmt::format("{}", value.number());
  return value.is_nil() ? "nil" : fmt::format("a {}", lua_typename(value.lua(), value.type()));
}

}  // namespace

std::vector<std::string> text_keys(lua_State* lua, int index, std::size_t most) {
  index = lua_absindex(lua, index);
  std::vector<std::string> keys;
  lua_pushnil(lua);
  while (lua_next(lua, index) != 0) {
    if (lua_type(lua, -2) == LUA_TSTRING) keys.emplace_back(Argument(lua, -2).text());
    lua_pop(lua, 1);
    if (keys.size() < most) continue;
    lua_pop(lua, 1);
    break;
  }
  std::ranges::sort(keys);
  return keys;
}

void Argument::refuse(std::string_view wanted) const {
  lua_Debug call{};
  const bool is_named = lua_getstack(lua_, 0, &call) != 0 && lua_getinfo(lua_, "n", &call) != 0 &&
                        call.name != nullptr && std::string_view(call.namewhat) != "metamethod";
  // A name with spaces is a description, and not a key.
  std::string subject =
      name_.find(' ') != std::string_view::npos ? std::string(name_) : fmt::format("\"{}\"", name_);
  if (name_.empty()) {
    const int place = index_ - (is_named && std::string_view(call.namewhat) == "method" ? 1 : 0);
    subject = is_named ? fmt::format("argument {}", place) : "the value";
  }
  throw Error(fmt::format("{}{}{} must be {}, not {}", is_named ? call.name : "", is_named ? ": " : "",
                          subject, wanted, describe(*this)));
}

bool Argument::flag() const {
  if (type() != LUA_TBOOLEAN) refuse("true or false");
  return lua_toboolean(lua_, index_) != 0;
}

double Argument::number() const {
  if (type() != LUA_TNUMBER) refuse("a number");
  return lua_tonumber(lua_, index_);
}

std::int64_t Argument::integer() const {
  int is_whole = 0;
  const lua_Integer whole = type() == LUA_TNUMBER ? lua_tointegerx(lua_, index_, &is_whole) : 0;
  if (is_whole == 0) refuse("a whole number");
  return whole;
}

std::int64_t Argument::integer(std::int64_t least, std::int64_t most) const {
  const std::int64_t whole = integer();
  if (whole < least || whole > most) refuse(fmt::format("from {} to {}", least, most));
  return whole;
}

std::string_view Argument::text() const {
  std::size_t size = 0;
  const char* bytes = lua_tolstring(lua_, index_, &size);
  if (bytes == nullptr) refuse("a string");
  return {bytes, size};
}

std::size_t Argument::choice(std::string_view what, std::initializer_list<std::string_view> words) const {
  return sim::require_name(what, text(), std::vector<std::string>(words.begin(), words.end()));
}

std::vector<std::string> Argument::words() const {
  if (type() == LUA_TSTRING) return {std::string(text())};
  if (type() != LUA_TTABLE || !text_keys(lua_, index_).empty()) refuse("a name or a list of names");
  std::vector<std::string> all;
  for (lua_Integer place = 1; lua_rawgeti(lua_, index_, place) != LUA_TNIL; ++place) {
    if (all.size() == max_words) refuse(fmt::format("a list of up to {} names", max_words));
    all.emplace_back(Argument(lua_, -1, name_.empty() ? "each name" : name_).text());
    lua_pop(lua_, 1);
  }
  lua_pop(lua_, 1);
  return all;
}

void Argument::require_table() const {
  if (type() != LUA_TTABLE) refuse("a table");
}

void Argument::allow_keys(std::initializer_list<std::string_view> keys) const {
  require_table();
  const std::vector<std::string> valid(keys.begin(), keys.end());
  for (const std::string& key : text_keys(lua_, index_)) sim::require_name("key", key, valid);
  if (lua_rawlen(lua_, index_) > 0)
    throw Error(fmt::format("the table needs named fields, as in {{ {} = ... }}", valid.front()));
}

Argument Argument::field(const char* key, int place) const {
  require_table();
  luaL_checkstack(lua_, 4, nullptr);
  lua_pushstring(lua_, key);
  if (lua_rawget(lua_, index_) == LUA_TNIL && place > 0) {
    lua_pop(lua_, 1);
    lua_rawgeti(lua_, index_, place);
  }
  return {lua_, -1, key};
}

void push(Call call, Amount given) {
  const double amount = given.number;
  if (amount == std::floor(amount) && std::abs(amount) <= max_exact_integer) {
    push(call, static_cast<std::int64_t>(amount));
  } else {
    push(call, amount);
  }
}

Pushed push_value(Call call, const Values& values, const std::vector<std::string>& booleans,
                  std::string_view name) {
  const auto found = values.find(name);
  if (found == values.end()) {
    push(call, std::nullopt);
  } else if (const auto* text = std::get_if<std::string>(&found->second)) {
    push(call, *text);
  } else if (sim::index_of(booleans, name)) {
    push(call, std::get<double>(found->second) != 0);
  } else {
    push(call, Amount{std::get<double>(found->second)});
  }
  return {};
}

void set_function(lua_State* lua, const char* name, lua_CFunction function) {
  lua_pushcfunction(lua, function);
  lua_setfield(lua, -2, name);
}

// It is called directly, so that its errors name the function as the script does.
int call_original(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

void wrap_function(lua_State* lua, const char* name, lua_CFunction wrapper) {
  lua_getfield(lua, -1, name);
  lua_pushcclosure(lua, wrapper, 1);
  lua_setfield(lua, -2, name);
}

}  // namespace tilewire::lua
