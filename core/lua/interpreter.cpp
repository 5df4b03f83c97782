#include "lua/interpreter.hpp"

#include <fmt/core.h>

#include <new>

#include "lua/error_text.hpp"
#include "sim/def/script.hpp"

namespace tilewire::lua {
namespace {

/// What the error of a C++ function costs of the budget, in instructions. It may have looked for a near name.
constexpr int error_cost = 500;

struct ProtectedWork {
  void (*function)(lua_State*, void*);
  void* closure;
};

int do_protected_work(lua_State* lua) {
  const ProtectedWork work = *static_cast<const ProtectedWork*>(lua_touserdata(lua, 1));
  lua_pop(lua, 1);
  work.function(lua, work.closure);
  return 0;
}

int raise_error(lua_State* lua, std::string_view message) {
  lua_pushlstring(lua, message.data(), message.size());
  return lua_error(lua);
}

}  // namespace

int call_guarded(lua_State* lua, lua_CFunction function) {
  std::string message;
  try {
    return function(lua);
  } catch (const std::exception& failure) {
    message = failure.what();
  }
  lua_settop(lua, 0);
  Interpreter::of(lua).charge(lua, error_cost);
  return raise_error(lua, position(lua) + message);
}

void push_chunk(lua_State* lua, const std::string& name, std::string_view source) {
  if (source.starts_with(LUA_SIGNATURE))
    throw Error(name + ":1: this is compiled Lua, and a script must be text");
  if (luaL_loadbufferx(lua, source.data(), source.size(), ("@" + name).c_str(), "t") == LUA_OK) return;
  raise_error(lua, explain_syntax_error(lua_tostring(lua, -1), source));
}

void Interpreter::open(lua_Alloc allocate) {
  lua_ = lua_newstate(allocate, this);
  if (lua_ == nullptr) throw std::bad_alloc();
  *static_cast<Interpreter**>(lua_getextraspace(lua_)) = this;
}

void Interpreter::renew(std::int64_t instructions, const char* span) {
  budget_ = instructions;
  used_ = 0;
  span_ = span;
  failure_.clear();
  lua_sethook(lua_, on_hook, LUA_MASKCOUNT, hook_period);
}

void Interpreter::check_soon() {
  if (lua_ != nullptr) lua_sethook(lua_, on_hook, LUA_MASKCOUNT, 1);
}

void Interpreter::charge(lua_State* lua, std::int64_t instructions) {
  if (!failed()) {
    const bool affordable = instructions <= budget_ - used_;
    const std::string limit =
        affordable ? exceeded_limit(lua)
                   : fmt::format("the script ran over {} instructions in {}. Does a loop never end?", budget_,
                                 span_);
    if (limit.empty()) {
      used_ += instructions;
      return;
    }
    failure_ = position(lua, script_) + limit + traceback(lua);
  }
  // `pcall` can catch this error. So from now on every instruction raises it again.
  lua_sethook(lua, on_hook, LUA_MASKCOUNT, 1);
  raise_error(lua, "the script has been stopped");
}

void Interpreter::on_hook(lua_State* lua, lua_Debug* /*event*/) {
  const int instructions = lua_gethookcount(lua);
  of(lua).charge(lua, instructions);
  if (instructions != hook_period) lua_sethook(lua, on_hook, LUA_MASKCOUNT, hook_period);
}

int Interpreter::on_error(lua_State* lua) {
  Interpreter& self = of(lua);
  if (!self.failed()) self.failure_ = explain_error(lua, self.script_) + traceback(lua);
  return 1;
}

void Interpreter::run_protected(void (*work)(lua_State*, void*), void* closure) {
  ProtectedWork protected_work{work, closure};
  const int top = lua_gettop(lua_);
  if (!failed() && lua_checkstack(lua_, 3) != 0) {
    lua_pushcfunction(lua_, on_error);
    lua_pushcfunction(lua_, guarded<do_protected_work>);
    lua_pushlightuserdata(lua_, &protected_work);
    const int status = lua_pcall(lua_, 1, 0, top + 1);
    lua_settop(lua_, top);
    if (status == LUA_OK && !failed()) return;
  }
  // Lua calls no message handler when it has no memory or stack left.
  if (!failed()) failure_ = script_ + ": the script needs more memory than it may have";
  // If a script's call has led here, that script stops too.
  check_soon();
  throw sim::ScriptError(failure_);
}

}  // namespace tilewire::lua
