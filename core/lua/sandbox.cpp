#include "lua/sandbox.hpp"

#include <fmt/core.h>
#include <lualib.h>

#include <algorithm>
#include <cstring>

#include "lua/geometry.hpp"
#include "lua/tables.hpp"

namespace tilewire::lua {
namespace {

/// The block is larger than the limits. An instruction that exceeds them can then usually finish, and the
/// error has its line.
constexpr std::size_t block_bytes = 3 * Sandbox::max_memory_bytes;
/// At most this much of a string's memory is not its text.
constexpr std::size_t string_header_bytes = 32;

std::size_t aligned(std::size_t size) {
  constexpr std::size_t unit = alignof(std::max_align_t);
  return (size + unit - 1) / unit * unit;
}

/// Removes all but these fields from the table at the top of the stack.
void keep_only(lua_State* lua, std::initializer_list<std::string_view> kept) {
  for (const std::string& name : text_keys(lua, -1)) {
    if (std::ranges::find(kept, name) == kept.end()) set_field(Call{lua}, name, std::nullopt);
  }
}

/// The last bits of these results differ between C libraries. Rounded to a float, they are the same.
int round_result_to_float(lua_State* lua) {
  call_original(lua);
  lua_pushnumber(lua, static_cast<float>(lua_tonumber(lua, -1)));
  return 1;
}

/// An error is a C++ exception, which takes as long as many instructions.
int charged_pcall(lua_State* lua) {
  constexpr int cost = 40;
  Call{lua}.charge(cost);
  return call_original(lua);
}

/// For `math.min` and `math.max`. Lua's own also compare strings, thousands of them in one instruction.
int on_numbers_only(lua_State* lua) {
  const Call call{lua};
  call.charge(lua_gettop(lua));
  for (int index = 1; index <= lua_gettop(lua); ++index) call[index].number();
  return call_original(lua);
}

void open_sandbox_libraries(Call call) {
  lua_State* lua = call.lua;
  luaopen_base(lua);
  keep_only(lua, {"assert", "error", "ipairs", "pcall", "select", "type"});
  wrap_function(lua, "pcall", guarded<charged_pcall>);
  open_geometry(call);
  open_tables(call);
  lua_getglobal(lua, LUA_TABLIBNAME);
  set_field(call, "concat", std::nullopt);

  luaopen_math(lua);
  for (const char* name : {"random", "randomseed"}) set_field(call, name, std::nullopt);
  // Lua has these only if it was built to be compatible with older versions.
  for (const char* name : {"cosh", "sinh", "tanh", "pow", "frexp", "ldexp", "log10"})
    set_field(call, name, std::nullopt);
  for (const char* name : {"sin", "cos", "tan", "asin", "acos", "atan", "exp", "log"})
    wrap_function(lua, name, round_result_to_float);
  for (const char* name : {"min", "max"}) wrap_function(lua, name, guarded<on_numbers_only>);
  lua_setglobal(lua, LUA_MATHLIBNAME);
  lua_settop(lua, 0);
}

}  // namespace

// The state needs no `lua_close`, because it owns nothing outside the block.
Sandbox::Sandbox(const sim::Script& script, const std::vector<const Class*>& classes)
    : Interpreter(script.name),
      source_(script.source),
      memory_(std::make_unique_for_overwrite<std::byte[]>(block_bytes)) {
  open(allocate);
  lua_gc(main_thread(), LUA_GCSTOP);
  renew(instructions_to_load, "its top level");
  run([&](lua_State* lua) {
    const Call call{lua};
    open_sandbox_libraries(call);
    for (const Class* type : classes) {
      push_metatable(call, *type);
      lua_pop(lua, 1);
    }
    push_chunk(lua, script.name, script.source);
    lua_call(lua, 0, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, this);
    call.charge(0);
  });
  image_.assign(memory_.get(), memory_.get() + used_bytes_);
}

void Sandbox::restore() {
  std::memcpy(memory_.get(), image_.data(), image_.size());
  used_bytes_ = image_.size();
  out_of_memory_ = has_long_string_ = false;
  renew(instructions_per_call, "one call");
}

void* Sandbox::allocate(void* interpreter, void* block, std::size_t old_size, std::size_t size) {
  auto& self = static_cast<Sandbox&>(*static_cast<Interpreter*>(interpreter));
  // For a new block, Lua passes the type of the object in place of the old size.
  if (block == nullptr && old_size == LUA_TSTRING && size > max_string_bytes + string_header_bytes) {
    self.has_long_string_ = true;
    self.check_soon();
  }
  return self.resize(static_cast<std::byte*>(block), block != nullptr ? old_size : 0, size);
}

void* Sandbox::resize(std::byte* block, std::size_t old_size, std::size_t size) {
  const bool is_last = block != nullptr && block + aligned(old_size) == memory_.get() + used_bytes_;
  if (size <= old_size && !is_last) return size == 0 ? nullptr : block;

  const std::size_t start = used_bytes_ - (is_last ? aligned(old_size) : 0);
  const bool fits = size <= block_bytes - start;
  if (!fits || start + size > image_.size() + max_memory_bytes) {
    out_of_memory_ = true;
    check_soon();
  }
  if (!fits) return nullptr;
  used_bytes_ = start + aligned(size);
  if (block != nullptr && !is_last) std::memcpy(memory_.get() + start, block, old_size);
  return size == 0 ? nullptr : memory_.get() + start;
}

std::string Sandbox::exceeded_limit(lua_State* /*lua*/) {
  if (has_long_string_)
    return fmt::format("a string in a controller or a veto may have {} bytes", max_string_bytes);
  if (out_of_memory_) return fmt::format("the script has used over {} kB of memory", max_memory_bytes >> 10);
  return "";
}

std::int64_t Sandbox::creation_order(const void* object) const {
  return static_cast<const std::byte*>(object) - memory_.get();
}

std::string_view Sandbox::why_left_out(std::string_view name) const {
  const auto is_among = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
  };
  if (is_among({".random", ".randomseed"}))
    return "clients could not predict a random number, so draw it in the rules, and set it as a value";
  if (name == "next") return "use pairs, which has a fixed order";
  if (name == "require") return "a controller or a veto is one file";
  if (is_among({"string", "utf8", "io", "os", "debug", "coroutine", "load", "loadfile", "dofile", "xpcall",
                "print", "tostring", "tonumber", ".concat", "setmetatable", "getmetatable",
                "collectgarbage"}))
    return "controllers and vetoes do not have it, because every client runs them";
  return "";
}

}  // namespace tilewire::lua
