// The Lua state of one match. Its rules are trusted, but a mistake in them must not hang a worker, so it has
// limits on instructions, time and memory.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "content/game.hpp"
#include "lua/call.hpp"
#include "script/cpu_meter.hpp"
#include "tilewire/match.hpp"

namespace tilewire::lua {

/// The values that a runtime keeps in Lua's registry.
enum class Kept : std::uint8_t {
  /// The table that the script has returned.
  handlers,
  match,
  rules,
  state,
  /// What `require` has loaded, by file.
  modules,
  /// The objects for handles, by id. There is one object for each body and player, so they can be keys.
  bodies,
  players,
  /// The tables of `player.saved`, by the numbers that the match gives them.
  saved,
  count,
};

class Runtime final : public Interpreter, public std::enable_shared_from_this<Runtime> {
 public:
  struct Budget {
    std::int64_t instructions;
    /// One instruction can take long if it calls the engine, so the time is limited too.
    std::chrono::milliseconds time;
    /// What the budget is for, as an error says it.
    const char* span;
  };
  static constexpr Budget tick_budget{4'000'000, std::chrono::milliseconds(50), "one tick"};
  /// For compiling the game's files, and for building a level.
  static constexpr Budget setup_budget{80'000'000, std::chrono::milliseconds(1000), "loading or in on_start"};
  static constexpr std::size_t max_memory_bytes = std::size_t{32} << 20;
  static constexpr std::size_t max_timers = 65536;
  static constexpr int max_lines_per_second = 1000;

  using Print = std::function<void(const std::string& line)>;

  /// Create it with `std::make_shared`.
  Runtime(std::shared_ptr<const content::Game> game, Match& match, Print print);
  ~Runtime() override;

  static Runtime& of(Call call) { return static_cast<Runtime&>(Interpreter::of(call.lua)); }

  /// Runs `work(Call)` within the limits. Throws a `ScriptError` if it fails.
  template <class Work>
  void enter(Work work) {
    const DepthChange inside(*this, depth_ + 1);
    run([&](lua_State* lua) { work(Call{lua}); });
  }
  /// Gives the `setup_budget` to the scripts that `work()` runs. No script may be running.
  template <class Work>
  void set_up(Work work) {
    if (!failed()) start_budget(setup_budget);
    work();
    start_budget(tick_budget);
  }
  /// Lets a test step the match. The handlers that this leads to have limits of their own.
  template <class Work>
  void step_outside(Work work) {
    const DepthChange outside(*this, 0);
    work();
  }

  /// From now on scripts come from this game. It forgets the loaded modules, and an earlier failure.
  void use_game(std::shared_ptr<const content::Game> game);

  const content::Game& game() const { return *game_; }
  Match& match() const { return *match_; }
  /// Drops the lines over `max_lines_per_second` of the match's time, and says so once.
  void print(const std::string& line);

  Pushed push_kept(Call call, Kept what) const;
  /// Pops the value at the top of the stack, and keeps it.
  void keep(Call call, Kept what);
  /// Starts a timer for the function, or the name of a handler's function, at `action`.
  TimerId start_timer(Call call, Seconds time, bool repeats, const Argument& action);

  /// Calls a function of the script with the arguments that its own argument pushes.
  using Function = std::function<void(const std::function<void(Call)>& push_arguments)>;
  /// Keeps a function for later. It counts as a timer, and does nothing once the runtime is gone.
  Function keep_function(const Argument& function);

  /// These two work even after the script has failed. The first returns nothing if there is no such table,
  /// and throws an `Error` if the table cannot be saved.
  std::optional<std::string> saved_json(std::int64_t table);
  void forget_saved(std::int64_t table);

  std::int64_t creation_order(const void* object) const override;
  std::string_view why_left_out(std::string_view name) const override;
  std::string_view source_of(const std::string& file) const override;

 private:
  class Reference;

  /// Changes how deeply calls into Lua are nested, until it is destroyed.
  class DepthChange {
   public:
    DepthChange(Runtime& runtime, int depth) : runtime_(&runtime), before_(runtime.depth_) {
      runtime.set_depth(depth);
    }
    ~DepthChange() { runtime_->set_depth(before_); }
    DepthChange(const DepthChange&) = delete;
    DepthChange& operator=(const DepthChange&) = delete;

   private:
    Runtime* runtime_;
    int before_;
  };

  static void* allocate(void* interpreter, void* block, std::size_t old_size, std::size_t size);
  void set_depth(int depth);
  /// It forgets a failure.
  void start_budget(const Budget& budget);
  std::string exceeded_limit(lua_State* lua) override;

  std::shared_ptr<const content::Game> game_;
  Match* match_;
  Print print_;
  /// Only the addresses of these matter: they are the keys in the registry.
  std::array<char, static_cast<std::size_t>(Kept::count)> keys_{};

  std::size_t used_bytes_ = 0;
  std::int64_t allocations_ = 0;
  std::size_t timers_ = 0;
  int depth_ = 0;
  Budget budget_ = tick_budget;
  /// The tick that the budget is for.
  Tick budget_tick_{};
  /// The lines that have been printed in the second that ends at this tick.
  std::int64_t printed_lines_ = 0;
  Tick end_of_second_{};
  CpuMeter meter_;
};

}  // namespace tilewire::lua
