// The script of the `sim` command: JSON Lines with joins, inputs, messages and changes.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "cli/scripted_inputs.hpp"
#include "content/config/config_node.hpp"
#include "match/game/match_state.hpp"

namespace tilewire::cli {

class Script {
 public:
  /// Checks every line before any is run. Throws an `Error` with the file and the line.
  Script(std::string_view text, const std::string& file, const content::Game& game);

  /// Runs the lines of the tick that is about to be stepped.
  void run(match::MatchState& state);
  /// Returns the number that the script uses for this player.
  std::int64_t number_of(PlayerId player) const;

 private:
  using Action = std::function<void(match::MatchState&)>;

  Action read_line(const content::ConfigNode& line);
  Action read_join(const content::ConfigNode& line);
  Action read_input(const content::ConfigNode& line);
  Action read_message(const content::ConfigNode& line);
  Action read_change(const content::ConfigNode& line);
  PlayerId player_of(const content::ConfigNode& reference) const;
  std::vector<Body> bodies_of(const content::ConfigNode& line, match::MatchState& state) const;

  const content::Game* game_;
  std::multimap<Tick, Action> actions_;
  std::map<std::int64_t, PlayerId> players_;
  std::map<PlayerId, std::int64_t> numbers_;
  ScriptedInputs inputs_;
};

}  // namespace tilewire::cli
