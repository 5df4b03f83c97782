// The interpreter of one controller or veto on one thread. A client runs these from any server that it joins,
// so this is a security boundary.
//
// The whole Lua state is in one block of memory, which is handed out from front to back and never collected.
// After the script's top level has run, an image of that memory is taken. It is copied back before each call,
// so nothing lasts from one call to the next, and a rollback has nothing to restore.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "lua/classes.hpp"
#include "sim/def/script.hpp"

namespace tilewire::lua {

class Sandbox final : public Interpreter {
 public:
  static constexpr std::int64_t instructions_per_call = 10'000;
  static constexpr std::int64_t instructions_to_load = 100'000;
  /// The limit for the image, and again for what one call adds to it.
  static constexpr std::size_t max_memory_bytes = std::size_t{256} << 10;
  /// One instruction can compare or copy a whole string, so strings must be short.
  static constexpr std::size_t max_string_bytes = 1024;

  /// Runs the script's top level. The metatables of `classes` are made in advance, so that no call has to.
  /// `script` must outlive the sandbox.
  Sandbox(const sim::Script& script, const std::vector<const Class*>& classes);

  /// Resets the state to its image, and runs `work(lua_State*)` with the script's result on the stack.
  template <class Work>
  void call(Work work) {
    restore();
    run([&](lua_State* lua) {
      lua_rawgetp(lua, LUA_REGISTRYINDEX, this);
      work(lua);
    });
  }

  std::int64_t creation_order(const void* object) const override;
  std::string_view why_left_out(std::string_view name) const override;
  std::string_view source_of(const std::string& /*file*/) const override { return source_; }

 private:
  static void* allocate(void* interpreter, void* block, std::size_t old_size, std::size_t size);
  void* resize(std::byte* block, std::size_t old_size, std::size_t size);
  void restore();
  std::string exceeded_limit(lua_State* lua) override;

  std::string_view source_;
  std::unique_ptr<std::byte[]> memory_;
  std::size_t used_bytes_ = 0;
  std::vector<std::byte> image_;
  bool out_of_memory_ = false;
  bool has_long_string_ = false;
};

}  // namespace tilewire::lua
