// A Lua state with a budget of instructions. A derived class gives it its memory and its other limits.
//
// Lua is compiled as C++, so a Lua error is an exception that runs destructors. It is not a `std::exception`,
// and only Lua may catch it.
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace tilewire::lua {

class Interpreter {
 public:
  /// The number of instructions between two checks of the limits.
  static constexpr int hook_period = 100;

  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  virtual ~Interpreter() = default;

  static Interpreter& of(lua_State* lua) { return **static_cast<Interpreter**>(lua_getextraspace(lua)); }

  /// Calls `work(lua_State*)`, which may raise Lua errors and throw. Then this throws a `ScriptError`, and
  /// the interpreter has failed: no script can catch that, and none runs again until `renew`.
  template <class Work>
  void run(Work work) {
    run_protected([](lua_State* lua, void* closure) { (*static_cast<Work*>(closure))(lua); }, &work);
  }
  bool failed() const { return !failure_.empty(); }

  /// Counts work that is done outside Lua's own instructions. Raises an error if the budget is used up, or if
  /// another limit is exceeded.
  void charge(lua_State* lua, std::int64_t instructions);

  /// A number that is greater for a table or a Lua function that was created later.
  virtual std::int64_t creation_order(const void* object) const = 0;
  /// Why scripts do not have this name of Lua's standard library, or "". A field's name starts with a dot.
  virtual std::string_view why_left_out(std::string_view name) const = 0;
  /// The text of one of the scripts, or "".
  virtual std::string_view source_of(const std::string& file) const = 0;

 protected:
  /// `script` names the script in an error that has no line.
  explicit Interpreter(std::string script) : script_(std::move(script)) {}

  /// The allocator gets this interpreter as its user data.
  void open(lua_Alloc allocate);
  lua_State* main_thread() const { return lua_; }
  /// Starts a new budget, and forgets a failure. `span` ends the sentence "it ran over N instructions in".
  void renew(std::int64_t instructions, const char* span);
  /// Has the limits checked before the next instruction. An allocator calls it, because it cannot raise an
  /// error with a line.
  void check_soon();
  /// Describes the limit that the script has exceeded, apart from its instructions, or returns "".
  virtual std::string exceeded_limit(lua_State* lua) = 0;

 private:
  static void on_hook(lua_State* lua, lua_Debug* event);
  static int on_error(lua_State* lua);
  void run_protected(void (*work)(lua_State*, void*), void* closure);

  std::string script_;
  lua_State* lua_ = nullptr;
  std::int64_t budget_ = 0;
  std::int64_t used_ = 0;
  const char* span_ = "";
  std::string failure_;
};

/// Calls `function`, and turns a `std::exception` into a Lua error. Lua would catch it too, but lose its
/// text.
int call_guarded(lua_State* lua, lua_CFunction function);

/// Every C++ function that Lua calls is wrapped in this.
template <lua_CFunction function>
int guarded(lua_State* lua) {
  return call_guarded(lua, function);
}

/// Compiles a script, and pushes it as a function. It refuses bytecode, which Lua does not check.
void push_chunk(lua_State* lua, const std::string& name, std::string_view source);

}  // namespace tilewire::lua
