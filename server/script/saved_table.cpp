#include "script/saved_table.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/parse_integer.hpp"
#include "net/codec/utf8.hpp"
#include "tilewire/match.hpp"

namespace tilewire::lua {
namespace {

/// The room on Lua's stack that one level of tables needs.
constexpr int slots_per_table = 4;

void push_saved_key(Call call, std::string_view key) {
  const auto whole = key.starts_with('[') && key.ends_with(']')
                         ? parse_integer<std::int64_t>(key.substr(1, key.size() - 2))
                         : std::nullopt;
  if (whole) {
    push(call, *whole);
  } else {
    push(call, key.substr(key.starts_with("[[") ? 1 : 0));
  }
}

void push_saved_value(Call call, const nlohmann::json& value) {
  luaL_checkstack(call.lua, slots_per_table, nullptr);
  if (value.is_null()) push(call, std::nullopt);
  if (value.is_boolean()) push(call, value.get<bool>());
  if (value.is_number_integer()) push(call, value.get<std::int64_t>());
  if (value.is_number_float()) push(call, value.get<double>());
  if (value.is_string()) push(call, std::string_view(value.get_ref<const std::string&>()));
  if (!value.is_structured()) return;
  lua_newtable(call.lua);
  std::int64_t place = 0;
  for (auto item = value.begin(); item != value.end(); ++item) {
    value.is_array() ? push(call, ++place) : push_saved_key(call, item.key());
    push_saved_value(call, *item);
    lua_rawset(call.lua, -3);
  }
}

class SavedTableReader {
 public:
  explicit SavedTableReader(lua_State* lua) : lua_(lua) {}

  nlohmann::json read_table(int index, int depth) {
    if (depth == Player::max_saved_depth || lua_checkstack(lua_, slots_per_table) == 0)
      refuse(fmt::format("is in over {} tables, or in itself", Player::max_saved_depth - 1));
    nlohmann::json fields = nlohmann::json::object();
    const std::size_t path_size = path_.size();
    for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
      const std::string key = read_key(-2);
      path_ += key.starts_with('[') ? key : "." + key;
      fields[key] = read_value(lua_gettop(lua_), depth);
      path_.resize(path_size);
    }
    if (depth == 0 || fields.empty()) return fields;
    for (std::size_t place = 1; place <= fields.size(); ++place) {
      if (!fields.contains(integer_key(place))) return fields;
    }
    nlohmann::json list = nlohmann::json::array();
    for (std::size_t place = 1; place <= fields.size(); ++place)
      list.push_back(std::move(fields[integer_key(place)]));
    return list;
  }

  /// The reader counts less than the JSON will have, which is enough to stop early in a huge table.
  static void check_size(std::size_t bytes) {
    if (bytes > Player::max_saved_bytes)
      throw Error(fmt::format("player.saved has over {} bytes as JSON", Player::max_saved_bytes));
  }

 private:
  template <class Integer>
  static std::string integer_key(Integer key) {
    return fmt::format("[{}]", key);
  }

  std::string read_text(int index) {
    std::size_t size = 0;
    const char* bytes = lua_tolstring(lua_, index, &size);
    check_size(bytes_ += size);
    if (!net::is_utf8({bytes, size})) refuse("has text that is not UTF-8");
    return {bytes, size};
  }

  std::string read_key(int index) {
    if (lua_isinteger(lua_, index) != 0) return integer_key(lua_tointeger(lua_, index));
    if (lua_type(lua_, index) != LUA_TSTRING) refuse("has a key that is neither text nor a whole number");
    const std::string key = read_text(index);
    return key.starts_with('[') ? "[" + key : key;
  }

  nlohmann::json read_value(int index, int depth) {
    check_size(bytes_ += 2);
    const int type = lua_type(lua_, index);
    if (type == LUA_TBOOLEAN) return lua_toboolean(lua_, index) != 0;
    if (type == LUA_TSTRING) return read_text(index);
    if (type == LUA_TTABLE) return read_table(index, depth + 1);
    if (type != LUA_TNUMBER) refuse("cannot be saved. It must be a number, text, a boolean or a plain table");
    if (lua_isinteger(lua_, index) != 0) return static_cast<std::int64_t>(lua_tointeger(lua_, index));
    if (!std::isfinite(lua_tonumber(lua_, index))) refuse("is not a finite number");
    return lua_tonumber(lua_, index);
  }

  [[noreturn]] void refuse(std::string_view why) const { throw Error(fmt::format("{} {}", path_, why)); }

  lua_State* lua_;
  std::string path_ = "player.saved";
  std::size_t bytes_ = 0;
};

}  // namespace

void push_saved_table(Call call, std::string_view json) {
  call.charge(std::ssize(json));
  push_saved_value(call, nlohmann::json::parse(json));
}

std::string saved_table_json(lua_State* lua, int index) {
  std::string json = SavedTableReader(lua).read_table(lua_absindex(lua, index), 0).dump();
  SavedTableReader::check_size(json.size());
  return json;
}

}  // namespace tilewire::lua
