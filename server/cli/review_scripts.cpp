#include "cli/review_scripts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "cli/scripted_inputs.hpp"
#include "match/game/match_state.hpp"
#include "script/records.hpp"
#include "script/script_mode.hpp"

namespace tilewire::cli {
namespace {

constexpr double trial_seconds = 5;
constexpr std::int32_t max_trial_ticks = 1200;
constexpr int max_trial_players = 16;
/// Each player of the trial changes its input after this many ticks.
constexpr std::int32_t ticks_per_input = 20;

/// Code that is followed by the name of something in the game, and the function that looks that name up.
struct NameUse {
  std::string_view code;
  void (*require)(const sim::WorldDef& def, std::string_view name);
  int names = 1;

  /// A script's own tables may have such fields too, with any names in them.
  bool is_certain() const { return !code.starts_with('.'); }
};

void require_kind(const sim::WorldDef& def, std::string_view name) { def.kind_named(name); }
void require_button(const sim::WorldDef& def, std::string_view name) { def.button_named(name); }
void require_team(const sim::WorldDef& def, std::string_view name) { def.team_named(name); }
void require_sound(const sim::WorldDef& def, std::string_view name) {
  std::vector<std::string> names(def.sounds.size());
  std::ranges::transform(def.sounds, names.begin(), &sim::Sound::name);
  sim::require_name("sound", name, names);
}

constexpr std::array name_uses{NameUse{":between(", lua::require_party_name, 2},
                               NameUse{".kind ==", lua::require_party_name},
                               NameUse{".kind ~=", lua::require_party_name},
                               NameUse{":bodies(", require_kind},
                               NameUse{":free_place(", require_kind},
                               NameUse{":spawn{ kind =", require_kind},
                               NameUse{":pressed(", require_button},
                               NameUse{":held(", require_button},
                               NameUse{".team ==", require_team},
                               NameUse{".team ~=", require_team},
                               NameUse{":add_score(", require_team},
                               NameUse{":set_team(", require_team},
                               NameUse{":play_sound(", require_sound}};

/// Takes a string in quotes from the start of `code`, unless it is only a part of an expression.
std::optional<std::string_view> take_literal(std::string_view& code) {
  const std::size_t start = code.find_first_not_of(" ,");
  if (start == std::string_view::npos || (code[start] != '"' && code[start] != '\'')) return std::nullopt;
  const std::size_t end = code.find(code[start], start + 1);
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view literal = code.substr(start + 1, end - start - 1);
  code.remove_prefix(std::min(code.size(), code.find_first_not_of(' ', end + 1)));
  return code.starts_with("..") ? std::nullopt : std::optional(literal);
}

void review_name(const NameUse& use, std::string_view name, const sim::WorldDef& def) {
  try {
    use.require(def, name);
  } catch (const Error& failure) {
    const bool is_near_miss = std::string_view(failure.what()).ends_with('?');
    if (use.is_certain() || is_near_miss) throw;
  }
}

/// Blanks the comments that span lines, and keeps their line breaks.
std::string without_long_comments(std::string source) {
  for (std::size_t at = source.find("--[["); at != std::string::npos; at = source.find("--[[", at)) {
    for (const std::size_t end = std::min(source.size(), source.find("]]", at)); at < end; ++at)
      source[at] = source[at] == '\n' ? '\n' : ' ';
  }
  return source;
}

void review_line(std::string_view line, const sim::WorldDef& def) {
  for (const NameUse& use : name_uses) {
    for (std::string_view rest = line; rest.find(use.code) != std::string_view::npos;) {
      rest.remove_prefix(rest.find(use.code) + use.code.size());
      for (int i = 0; i < use.names; ++i) {
        if (const std::optional<std::string_view> name = take_literal(rest)) review_name(use, *name, def);
      }
    }
  }
}

void review_names(const sim::Script& script, const sim::WorldDef& def, std::vector<std::string>& warnings) {
  std::istringstream lines(without_long_comments(script.source));
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    try {
      review_line(std::string_view(line).substr(0, line.find("--")), def);
    } catch (const Error& failure) {
      warnings.push_back(fmt::format("{}:{}: {}", script.name, number, failure.what()));
    }
  }
}

/// Seats a few players, who move about and press all the buttons.
void play_trial(match::MatchState& state) {
  const content::Game& game = state.game();
  std::vector<PlayerId> players;
  const int count = std::min({std::max(game.min_players, 2), game.max_players, max_trial_players});
  while (std::ssize(players) < count) players.push_back(state.join({}));
  ScriptedInputs inputs;
  sim::Random random(0);
  const std::int32_t ticks =
      std::min(game.round.countdown + game.def().ticks(trial_seconds), max_trial_ticks);
  for (std::int32_t tick = 0; tick < ticks && !state.rounds().finished(); ++tick) {
    for (std::size_t i = 0; i < players.size() && tick % ticks_per_input == 0; ++i) {
      const Vec2 heading = direction(static_cast<float>(random.between(0, 360)));
      inputs.set(players[i],
                 {heading, heading,
                  static_cast<Buttons>(random.index(std::size_t{1} << game.def().buttons.size()))});
    }
    inputs.give_to(state.roster());
    state.tick();
  }
  for (const PlayerId player : players) state.leave(player);
}

}  // namespace

std::vector<std::string> review_scripts(const LoadedGame& loaded) {
  const content::Game& game = *loaded.game;
  std::vector<std::string> warnings;
  if (!game.has_lua_rules() && game.def().scripts.empty()) return warnings;
  match::MatchState state({loaded.game, loaded.mode}, {});
  std::vector<sim::Script> scripts = game.def().scripts;
  for (const std::string& name :
       state.script() != nullptr ? state.script()->loaded_files() : std::vector<std::string>())
    scripts.push_back({name, game.lua_files.at(name).source});
  for (const sim::Script& script : scripts) review_names(script, game.def(), warnings);
  try {
    play_trial(state);
  } catch (const Error& failure) {
    const std::string_view error = failure.what();
    const std::string first_line(error.substr(0, error.find('\n')));
    if (!sim::index_of(warnings, first_line))
      warnings.push_back(first_line + " (this has ended a trial match)");
  }
  return warnings;
}

}  // namespace tilewire::cli
