// The inputs of the players that `sim` and `test` have seated, in place of their clients.
#pragma once

#include <map>

#include "match/players/roster.hpp"

namespace tilewire::cli {

class ScriptedInputs {
 public:
  /// The input stays in effect until the next call. A button that was up in the last tick counts as pressed.
  void set(PlayerId player, const Input& input) {
    sim::Command& command = commands_[player];
    const Buttons held_last_tick = command.held & ~command.pressed;
    command = sim::Command::from(input);
    command.pressed = command.held & ~held_last_tick;
  }
  void forget(PlayerId player) { commands_.erase(player); }

  /// Call it before each tick.
  void give_to(match::Roster& roster) {
    for (auto& [player, command] : commands_) {
      roster.set_input(player, command);
      command = command.repeated();
    }
  }

 private:
  std::map<PlayerId, sim::Command> commands_;
};

}  // namespace tilewire::cli
