// The state of a match apart from its bodies and tiles, and the messages between a mode and its clients.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire {

/// The phases of a round.
enum class Phase : std::uint8_t {
  playing,    ///< The round is being played.
  waiting,    ///< The match is waiting for `min_players`. Those present may warm up.
  countdown,  ///< Players are frozen at their spawn points.
  result,     ///< Players are frozen until the next round.
};

/// A match's phase, round, scores and winner.
struct Status {
  Phase phase = Phase::waiting;        ///< The phase of the current round.
  int round = 0;                       ///< The round's number, from 1.
  std::optional<Tick> ends{};          ///< The tick at which the phase ends, if it has a time limit.
  std::vector<std::int64_t> scores{};  ///< One for each team, in the game file's order.
  Team winning_team{};                 ///< In the result phase, if a team won.
  PlayerId winning_player{};           ///< In the result phase, if one player won.
  std::string reason{};                ///< In the result phase, the reason given to `end_round`, or "time".

  /// A team's score, or 0 if it has none yet.
  std::int64_t score(Team team) const {
    return team == Team::none || number(team) > scores.size() ? 0 : scores[number(team) - 1U];
  }
  /// Whether all fields are equal.
  friend bool operator==(const Status&, const Status&) = default;
};

/// The information about a player that every client receives.
struct PlayerInfo {
  PlayerId id{};           ///< The id that bodies and events use for the player.
  std::string name{};      ///< The name that other players see.
  Team team{};             ///< `Team::none` in a game without teams.
  std::int64_t score = 0;  ///< The player's score in this round.
  bool bot = false;        ///< True if the server plays it, to fill a seat.

  /// Whether all fields are equal.
  friend bool operator==(const PlayerInfo&, const PlayerInfo&) = default;
};

/// A message between a mode and a client. It arrives once, and in order.
struct Message {
  /// The maximum size of the name and the data together.
  static constexpr std::size_t max_bytes = 1024;

  std::string name{};  ///< UTF-8 text.
  std::string data{};  ///< Any bytes.

  /// Whether all fields are equal.
  friend bool operator==(const Message&, const Message&) = default;
};

/// What a player has said in the chat.
struct ChatLine {
  /// The maximum size of the text.
  static constexpr std::size_t max_bytes = 256;

  PlayerId player{};     ///< Who has said it.
  std::string name{};    ///< That player's name.
  std::string text{};    ///< One line of UTF-8. Show it as plain text.
  bool to_team = false;  ///< True if only the player's team gets it.

  /// Whether all fields are equal.
  friend bool operator==(const ChatLine&, const ChatLine&) = default;
};

/// A player's best score on a leaderboard.
struct LeaderboardEntry {
  std::string name{};  ///< The player's name when the score was made.
  double score = 0;    ///< What the mode has submitted.

  /// Whether all fields are equal.
  friend bool operator==(const LeaderboardEntry&, const LeaderboardEntry&) = default;
};

/// The top of a leaderboard.
struct Leaderboard {
  std::string name{};                       ///< Its name in the game file.
  std::string title{};                      ///< What players should see in place of the name, or "".
  bool time = false;                        ///< True if the scores are seconds.
  std::vector<LeaderboardEntry> entries{};  ///< The best comes first.

  /// Whether all fields are equal.
  friend bool operator==(const Leaderboard&, const Leaderboard&) = default;
};

}  // namespace tilewire
