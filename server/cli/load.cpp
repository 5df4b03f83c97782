#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "match/game/match_state.hpp"

namespace tilewire::cli {
namespace {

namespace fs = std::filesystem;

/// Finds the folder of the shipped games from the path of the program, which is installed or in a checkout.
fs::path shipped_games() {
  std::error_code ignored;
  const fs::path prefix = fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  const fs::path installed = prefix / "share/tilewire/games";
  return fs::is_directory(installed, ignored) ? installed : prefix.parent_path() / "maps";
}

fs::path find_game(const std::string& name) {
  std::error_code ignored;
  if (fs::exists(fs::path(name) / "game.toml", ignored)) return fs::path(name) / "game.toml";
  if (fs::is_regular_file(name, ignored) || name.find_first_of("/.") != std::string::npos) return name;
  std::vector<std::string> shipped;
  for (const auto& entry : fs::directory_iterator(shipped_games(), ignored)) {
    if (fs::exists(entry.path() / "game.toml", ignored)) shipped.push_back(entry.path().filename().string());
  }
  std::ranges::sort(shipped);
  if (sim::index_of(shipped, name)) return shipped_games() / name / "game.toml";
  throw Error(fmt::format("{}: there is no such file, and the shipped games are: {}", name,
                          fmt::join(shipped, ", ")));
}

}  // namespace

LoadedGame load(const std::string& name, const Registry& registry) {
  LoadedGame loaded{content::load_game(find_game(name), registry.extensions)};
  std::vector<std::string> names(registry.modes.size());
  std::ranges::transform(registry.modes, names.begin(), &ModeDef::name);
  const std::optional<std::size_t> mode = sim::index_of(names, loaded.game->mode);
  if (!mode)
    throw Error(
        fmt::format("{}: {}", loaded.game->mode_place, sim::unknown_name("mode", loaded.game->mode, names)));
  loaded.mode = registry.modes[*mode];
  // A trial match reports anything that the mode needs and the game lacks, before any player joins.
  const match::MatchState trial({loaded.game, loaded.mode}, {});
  return loaded;
}

}  // namespace tilewire::cli
