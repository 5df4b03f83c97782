// The commands of the server program. Each throws an `Error` for a bad flag or file.
#pragma once

#include <string>
#include <vector>

#include "content/game.hpp"
#include "tilewire/mode.hpp"

namespace tilewire::cli {

/// The modes and extensions that are compiled into the program.
struct Registry {
  std::vector<ModeDef> modes{};
  Extensions extensions{};
};

struct LoadedGame {
  std::shared_ptr<const content::Game> game{};
  /// It is empty for rules in Lua.
  ModeDef mode{};
};

/// Takes a game file, a folder with a game.toml, or the name of a shipped game. Returns the game file.
std::filesystem::path find_game(const std::string& name);
/// Takes what `find_game` does. Checks the mode's rules too.
LoadedGame load(const std::string& name, const Registry& registry);

/// A folder that is installed with the program, or else the one of the checkout that it was built in.
std::filesystem::path shipped_folder(const std::string& installed, const std::string& in_checkout);

/// Copies a template into a new folder. `program` is the name of this program, for the next steps.
void new_game(const std::filesystem::path& folder, const std::string& template_name,
              const std::string& program);

struct TestOptions {
  std::string game = ".";
  std::string filter{};
  std::uint64_t seed = 0;
};
/// Returns whether all the tests have passed.
bool run_tests(const TestOptions& options, const Registry& registry);

struct CheckOptions {
  std::string target{};
  bool json = false;
  std::string svg{};
  /// Also prints the pairs that pass through each other with no effect.
  bool all_pairs = false;
};
void check(const CheckOptions& options, const Registry& registry);

void init(const std::string& map_file);

/// Requests /healthz from the admin port of a server on this machine. If the server is not healthy, it throws
/// a `std::runtime_error` that says why.
void health(const std::string& address);

struct SimOptions {
  std::string game{};
  std::int64_t ticks = 0;
  std::string script{};
  bool trace = false;
  bool all_events = false;
  std::uint64_t seed = 0;
};
void simulate(const SimOptions& options, const Registry& registry);

}  // namespace tilewire::cli
