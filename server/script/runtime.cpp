#include "script/runtime.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "lua/classes.hpp"
#include "lua/error_text.hpp"
#include "script/handles.hpp"
#include "script/libraries.hpp"
#include "script/saved_table.hpp"

namespace tilewire::lua {
namespace {

/// An instruction may go this far over the limit on memory, so that its error can have a line.
constexpr std::size_t hard_memory_limit = 3 * Runtime::max_memory_bytes;
/// An instruction that needs this much memory is probably slow, so the time is checked after it.
constexpr std::size_t large_block_bytes = std::size_t{64} << 10;
/// Lua's own limit on nested calls starts afresh in a coroutine that is closed, and in a handler that a
/// coroutine has caused. A thread has only 2 MB if the system sets no limit on stacks.
constexpr std::uintptr_t max_stack_bytes = std::uintptr_t{1536} << 10;

/// It is in front of each block of Lua's.
struct alignas(std::max_align_t) BlockHeader {
  std::int64_t creation_order;
};

/// How far the thread's stack has grown since the outermost call of this.
std::uintptr_t stack_bytes_used() {
  thread_local std::uintptr_t top = 0;
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  top = std::max(top, here);
  return top - here;
}

void push_weak_table(lua_State* lua) {
  lua_newtable(lua);
  lua_newtable(lua);
  set_field(Call{lua}, "__mode", "v");
  lua_setmetatable(lua, -2);
}

/// Makes room on a stack, and later removes all that has been pushed since.
class StackScope {
 public:
  explicit StackScope(lua_State* lua) : lua_(lua), top_(lua_gettop(lua)) {
    if (lua_checkstack(lua, LUA_MINSTACK) == 0) throw Error("the script's stack is full");
  }
  ~StackScope() { lua_settop(lua_, top_); }
  StackScope(const StackScope&) = delete;
  StackScope& operator=(const StackScope&) = delete;

 private:
  lua_State* lua_;
  int top_;
};

/// Pushes the function of this name in the script's table, or returns false and pushes something else.
bool push_named_function(Call call, std::string_view name) {
  Runtime::of(call).push_kept(call, Kept::handlers);
  if (!lua_istable(call.lua, -1)) return false;
  push(call, name);
  return lua_gettable(call.lua, -2) == LUA_TFUNCTION;
}

}  // namespace

/// What a timer calls. The match owns it, and may keep it longer than the runtime exists.
class Runtime::Reference {
 public:
  Reference(Runtime& runtime, const Argument& value) : runtime_(runtime.weak_from_this()) {
    if (runtime.timers_ == max_timers)
      throw Error(fmt::format("a match may have {} timers at once", max_timers));
    lua_pushvalue(value.lua(), value.index());
    value_ = luaL_ref(value.lua(), LUA_REGISTRYINDEX);
    ++runtime.timers_;
  }
  ~Reference() {
    const std::shared_ptr<Runtime> runtime = runtime_.lock();
    if (!runtime) return;
    --runtime->timers_;
    if (lua_checkstack(runtime->main_thread(), 2) != 0)
      luaL_unref(runtime->main_thread(), LUA_REGISTRYINDEX, value_);
  }
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;

  /// Runs `work(Call)` with the value at the top of the stack, unless the runtime is gone.
  template <class Work>
  void use(Work work) const {
    const std::shared_ptr<Runtime> runtime = runtime_.lock();
    if (!runtime) return;
    runtime->enter([&](Call call) {
      lua_rawgeti(call.lua, LUA_REGISTRYINDEX, value_);
      work(call);
    });
  }

 private:
  std::weak_ptr<Runtime> runtime_;
  int value_ = LUA_NOREF;
};

Runtime::Runtime(std::shared_ptr<const content::Game> game, Match& match, Print print)
    : Interpreter(game->mode), game_(std::move(game)), match_(&match), print_(std::move(print)) {
  open(allocate);
  start_budget(setup_budget);
  meter_.start();
  run([&](lua_State* lua) {
    const Call call{lua};
    open_libraries(call);
    for (const Kept table : {Kept::state, Kept::rules, Kept::modules, Kept::saved}) {
      lua_newtable(lua);
      keep(call, table);
    }
    for (const Kept cache : {Kept::bodies, Kept::players}) {
      push_weak_table(lua);
      keep(call, cache);
    }
    push_object(call, match);
    keep(call, Kept::match);
  });
}

Runtime::~Runtime() { lua_close(main_thread()); }

void Runtime::use_game(std::shared_ptr<const content::Game> game) {
  game_ = std::move(game);
  start_budget(tick_budget);
  enter([&](Call call) {
    lua_newtable(call.lua);
    keep(call, Kept::modules);
  });
}

Pushed Runtime::push_kept(Call call, Kept what) const {
  lua_rawgetp(call.lua, LUA_REGISTRYINDEX, &keys_.at(number(what)));
  return {};
}

void Runtime::keep(Call call, Kept what) {
  lua_rawsetp(call.lua, LUA_REGISTRYINDEX, &keys_.at(number(what)));
}

TimerId Runtime::start_timer(Call call, Seconds time, bool repeats, const Argument& action) {
  if (action.type() != LUA_TFUNCTION && action.type() != LUA_TSTRING)
    action.refuse("a function, or the name of one in the script's table");
  if (action.type() == LUA_TSTRING && !push_named_function(call, action.text())) {
    push_kept(call, Kept::handlers);
    std::vector<std::string> names =
        lua_istable(call.lua, -1) ? text_keys(call.lua, -1) : std::vector<std::string>();
    std::erase(names, action.text());
    throw Error(sim::unknown_name("function", action.text(), names));
  }
  const auto id = std::make_shared<TimerId>();
  const auto fire = [this, id, kept = std::make_shared<Reference>(*this, action)] {
    kept->use([&](Call later) {
      const Argument function = later[-1];
      if (function.type() == LUA_TSTRING && !push_named_function(later, function.text())) {
        print(fmt::format("the timer for \"{}\" is stopped, because that function is gone", function.text()));
        match_->cancel(*id);
        return;
      }
      push_kept(later, Kept::match);
      lua_call(later.lua, 1, 0);
    });
  };
  return *id = repeats ? match_->every(time, fire) : match_->after(time, fire);
}

Runtime::Function Runtime::keep_function(const Argument& function) {
  if (function.type() != LUA_TFUNCTION) function.refuse("a function");
  return
      [kept = std::make_shared<Reference>(*this, function)](const std::function<void(Call)>& push_arguments) {
        kept->use([&](Call call) {
          const int top = lua_gettop(call.lua);
          push_arguments(call);
          lua_call(call.lua, lua_gettop(call.lua) - top, 0);
        });
      };
}

std::optional<std::string> Runtime::saved_json(std::int64_t table) {
  const StackScope scope(main_thread());
  push_kept(Call{main_thread()}, Kept::saved);
  if (lua_rawgeti(main_thread(), -1, table) == LUA_TNIL) return std::nullopt;
  return saved_table_json(main_thread(), -1);
}

void Runtime::forget_saved(std::int64_t table) {
  const StackScope scope(main_thread());
  push_kept(Call{main_thread()}, Kept::saved);
  if (lua_rawgeti(main_thread(), -1, table) == LUA_TNIL) return;
  lua_pushnil(main_thread());
  lua_rawseti(main_thread(), -3, table);
}

void Runtime::print(const std::string& line) {
  if (match_->tick() >= end_of_second_) {
    end_of_second_ = match_->tick() + game_->def().tick_rate;
    printed_lines_ = 0;
  }
  if (printed_lines_ < max_lines_per_second) print_(line);
  if (printed_lines_++ == max_lines_per_second)
    print_(
        fmt::format("a match may print {} lines in a second, so the rest are dropped", max_lines_per_second));
}

void Runtime::start_budget(const Budget& budget) {
  budget_ = budget;
  budget_tick_ = match_->tick();
  renew(budget.instructions, budget.span);
  meter_ = {};
}

void Runtime::set_depth(int depth) {
  const int before = std::exchange(depth_, depth);
  if (before != 0 && depth == 0) meter_.lap();
  if (before != 0 || failed()) return;
  if (match_->tick() != budget_tick_) start_budget(tick_budget);
  meter_.start();
}

void* Runtime::allocate(void* interpreter, void* block, std::size_t old_size, std::size_t size) {
  auto& self = static_cast<Runtime&>(*static_cast<Interpreter*>(interpreter));
  BlockHeader* old_header = block != nullptr ? static_cast<BlockHeader*>(block) - 1 : nullptr;
  // For a new block, Lua passes the type of the object in place of the old size.
  const std::size_t others = self.used_bytes_ - (block != nullptr ? old_size : 0);
  if (size == 0) {
    std::free(old_header);
    self.used_bytes_ = others;
    return nullptr;
  }
  if (size > hard_memory_limit - others) return nullptr;
  auto* header = static_cast<BlockHeader*>(std::realloc(old_header, sizeof(BlockHeader) + size));
  if (header == nullptr) return nullptr;
  if (block == nullptr) header->creation_order = ++self.allocations_;
  self.used_bytes_ = others + size;
  if (size >= large_block_bytes || self.used_bytes_ > max_memory_bytes) self.check_soon();
  return header + 1;
}

// The address of a table or a Lua function is that of its block.
std::int64_t Runtime::creation_order(const void* object) const {
  return (static_cast<const BlockHeader*>(object) - 1)->creation_order;
}

std::string Runtime::exceeded_limit(lua_State* lua) {
  if (used_bytes_ > max_memory_bytes) lua_gc(lua, LUA_GCCOLLECT);
  if (used_bytes_ > max_memory_bytes)
    return fmt::format("the script has used over {} MB of memory", max_memory_bytes >> 20);
  if (meter_.lap() > budget_.time)
    return fmt::format("the script ran for over {} ms in {}. Does a loop never end?", budget_.time.count(),
                       budget_.span);
  if (stack_bytes_used() > max_stack_bytes) return "coroutines and handlers are nested too deeply";
  return "";
}

std::string_view Runtime::source_of(const std::string& file) const {
  const auto found = game_->lua_files.find(file);
  return found != game_->lua_files.end() ? std::string_view(found->second.source) : "";
}

std::string_view Runtime::why_left_out(std::string_view name) const {
  if (name == ".randomseed") return "math.random follows the match's seed, which --seed sets";
  if (name == "os") return "scripts have no clock and no files, so use match.tick or a timer";
  constexpr std::array<std::string_view, 8> left_out{"io",     "debug",    "package",        "load",
                                                     "dofile", "loadfile", "collectgarbage", ".dump"};
  return std::ranges::find(left_out, name) != left_out.end() ? "scripts do not have this part of Lua" : "";
}

}  // namespace tilewire::lua
