// A game in Lua that uses all of storage, and plays one very short round after another.
#pragma once

#include "support/lua_game.hpp"

namespace tilewire::test {

inline const std::string key_of_ada = "the-key-of-ada-0123456789";
inline const std::string key_of_grace = "the-key-of-grace-0123456789";

/// A match's value `NAME` is that player's number of visits. The message "time" submits its data as a score.
inline Files scoring_game(const std::string& keys = "") {
  return with_rules(
      R"(
    function game.on_join(match, player)
      player.saved.visits = (player.saved.visits or 0) + 1
      match:set(player.name:sub(1, 30), player.saved.visits)
      match:set("leaves", player.saved.leaves or 0)
      if player.bot then match:submit_score("times", player, 0) end
    end
    function game.on_leave(_, player) player.saved.leaves = (player.saved.leaves or 0) + 1 end
    function game.on_message(match, player, message)
      player.saved.last = message.data
      match:submit_score("times", player, tonumber(message.data))
      match:top("times", 1, function(top) match:set("best", top[1] and top[1].score or -1) end)
    end)",
      hero_game + "leaderboards.times = { best = 'lowest', title = 'Best times', time = true }\n" + keys);
}

inline const std::string short_rounds = "round = { countdown = 0, duration = 0.05, result = 0.05 }\n";

}  // namespace tilewire::test
