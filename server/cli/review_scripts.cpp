#include "cli/review_scripts.hpp"

#include <algorithm>

#include "cli/review/review_members.hpp"
#include "cli/review/review_names.hpp"
#include "cli/scripted_inputs.hpp"
#include "match/game/match_state.hpp"
#include "script/script_mode.hpp"

namespace tilewire::cli {
namespace {

constexpr double trial_seconds = 5;
constexpr std::int32_t max_trial_ticks = 1200;
constexpr int max_trial_players = 16;
/// Each player of the trial changes its input after this many ticks.
constexpr std::int32_t ticks_per_input = 20;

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

ScriptReview review_scripts(const LoadedGame& loaded) {
  const content::Game& game = *loaded.game;
  if (!game.has_lua_rules() && game.def().scripts.empty()) return {};
  match::MatchState state({loaded.game, loaded.mode}, {});
  std::vector<sim::Script> scripts = game.def().scripts;
  for (const std::string& name :
       state.script() != nullptr ? state.script()->loaded_files() : std::vector<std::string>())
    scripts.push_back({name, game.lua_files.at(name).source});
  ScriptReview found;
  review_names(game, scripts, found.warnings);
  review_members(game, scripts, found.warnings);
  try {
    play_trial(state);
  } catch (const Error& failure) {
    const std::string_view error = failure.what();
    found.error = error.substr(0, error.find('\n'));
    std::erase(found.warnings, found.error);
    found.warnings.push_back(found.error + " (this has ended a trial match)");
  }
  return found;
}

}  // namespace tilewire::cli
