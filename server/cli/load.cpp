#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "cli/commands.hpp"
#include "content/game_file/top_level_keys.hpp"
#include "match/game/match_state.hpp"

namespace tilewire::cli {
namespace {

namespace fs = std::filesystem;

fs::path shipped_games() { return shipped_folder("games", "maps"); }

const ModeDef& find_mode(const content::Game& game, const Registry& registry) {
  std::vector<std::string> names(registry.modes.size());
  std::ranges::transform(registry.modes, names.begin(), &ModeDef::name);
  if (const std::optional<std::size_t> mode = sim::index_of(names, game.mode)) return registry.modes[*mode];
  if (std::error_code ignored; fs::exists(game.file.parent_path() / (game.mode + ".lua"), ignored))
    names = {game.mode + ".lua"};
  throw Error(fmt::format("{}: {}", game.mode_place, sim::unknown_name("mode", game.mode, names)));
}

/// Adds what the game file shows about an error of the mode's.
std::string explained(const std::string& error, const content::Game& game) {
  constexpr std::string_view no_keys = "there are none";
  if (game.mode == "sandbox" && !game.rules.empty() && error.ends_with(no_keys))
    return error.substr(0, error.size() - no_keys.size()) +
           R"([rules] needs a `mode`, such as mode = "rules.lua" above the first table)";
  const content::ConfigNode rules{.items = game.rules};
  return content::with_top_level_hint(error, {&rules, 1});
}

}  // namespace

fs::path shipped_folder(const std::string& installed, const std::string& in_checkout) {
  std::error_code ignored;
  const fs::path prefix = fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  const fs::path shared = prefix / "share/tilewire" / installed;
  return fs::is_directory(shared, ignored) ? shared : prefix.parent_path() / in_checkout;
}

fs::path find_game(const std::string& name) {
  std::error_code ignored;
  const fs::path in_folder = name == "." ? "game.toml" : fs::path(name) / "game.toml";
  const bool is_path = name.find_first_of("/.") != std::string::npos;
  if (fs::exists(in_folder, ignored) || (is_path && fs::is_directory(name, ignored))) return in_folder;
  if (fs::is_regular_file(name, ignored) || is_path) return name;
  std::vector<std::string> shipped;
  for (const auto& entry : fs::directory_iterator(shipped_games(), ignored)) {
    if (fs::exists(entry.path() / "game.toml", ignored)) shipped.push_back(entry.path().filename().string());
  }
  std::ranges::sort(shipped);
  if (sim::index_of(shipped, name)) return shipped_games() / name / "game.toml";
  throw Error(fmt::format("{}: there is no such file, and the shipped games are: {}", name,
                          fmt::join(shipped, ", ")));
}

LoadedGame load(const std::string& name, const Registry& registry) {
  LoadedGame loaded{content::load_game(find_game(name), registry.extensions)};
  if (!loaded.game->has_lua_rules()) loaded.mode = find_mode(*loaded.game, registry);
  // A trial match reports anything that the mode needs and the game lacks, before any player joins.
  try {
    match::MatchState trial({loaded.game, loaded.mode}, {});
    for (const content::Game* map : std::span(loaded.game->maps).subspan(1))
      trial.move_to_map({loaded.game, map});
  } catch (const Error& failure) {
    throw Error(explained(failure.what(), *loaded.game));
  }
  return loaded;
}

}  // namespace tilewire::cli
