// The state of a match that is not in its world, and the messages that a game sends itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire {

/// The life of a round.
enum class Phase : std::uint8_t {
  playing,    ///< The round counts.
  waiting,    ///< For `min_players`. Those present may warm up.
  countdown,  ///< Players are frozen at their spawn points.
  result,     ///< Players are frozen until the next round.
};

/// Where a match stands.
struct Status {
  Phase phase = Phase::waiting;        ///< Of this round.
  int round = 0;                       ///< From 1.
  std::optional<Tick> ends{};          ///< When the phase runs out, if it does.
  std::vector<std::int64_t> scores{};  ///< One for each team, in the game file's order.
  Team winning_team{};                 ///< In the result phase, if a team won.
  PlayerId winning_player{};           ///< In the result phase, if one player won.
  std::string reason{};                ///< In the result phase, the mode's own word for why.

  /// A team's score, or 0 if it has none yet.
  std::int64_t score(Team team) const {
    return team == Team::none || number(team) > scores.size() ? 0 : scores[number(team) - 1U];
  }
  /// Whether all fields are equal.
  friend bool operator==(const Status&, const Status&) = default;
};

/// What everybody knows of a player.
struct PlayerInfo {
  PlayerId id{};           ///< As bodies and events name it.
  std::string name{};      ///< What others see.
  Team team{};             ///< None in a game without teams.
  std::int64_t score = 0;  ///< In this round.

  /// Whether all fields are equal.
  friend bool operator==(const PlayerInfo&, const PlayerInfo&) = default;
};

/// A message between a mode and a client. It arrives once, and in order.
struct Message {
  /// The most that the name and the data may hold together.
  static constexpr std::size_t max_bytes = 1024;

  std::string name{};  ///< UTF-8 text.
  std::string data{};  ///< Any bytes.

  /// Whether all fields are equal.
  friend bool operator==(const Message&, const Message&) = default;
};

}  // namespace tilewire
