// The phases of a match: waiting, countdown, playing, result, and then the next round.
#pragma once

#include <string>
#include <vector>

#include "content/game.hpp"
#include "tilewire/status.hpp"

namespace tilewire::match {

struct RoundResult {
  struct Entry {
    PlayerInfo player{};
    std::string account{};
  };

  /// The game that was played, which has the names of the teams.
  std::shared_ptr<const content::Game> game{};
  std::string match{};
  Status status{};
  Tick tick{};
  std::vector<Entry> players{};
};

class Rounds {
 public:
  /// What the match must do because the phase has changed.
  enum class Change : std::uint8_t { none, phase, new_round };

  explicit Rounds(const content::Game& game, int first_round = 1);

  /// Call it before each step.
  Change advance(Tick now, std::size_t players);
  bool time_is_up(Tick now) const {
    return status_.phase == Phase::playing && status_.ends && now >= *status_.ends;
  }
  /// Ends the round. Returns false if no round is being played.
  bool end(Tick now, Team team, PlayerId player, std::string reason);
  void add_score(Team team, std::int64_t points);

  const Status& status() const { return status_; }
  /// Players cannot move during a countdown or while a result is shown.
  bool freezes_players() const { return status_.phase == Phase::countdown || status_.phase == Phase::result; }
  /// The last tick of that freeze, if players will move again after it.
  std::optional<Tick> freeze_ends() const {
    return status_.phase == Phase::countdown ? status_.ends : std::nullopt;
  }
  /// Whether the last round is over, and its result has been shown.
  bool finished() const { return finished_; }

 private:
  void enter(Phase phase, Tick now);

  const content::Game* game_;
  Status status_;
  /// Whether players have moved in this world while waiting. If so, it is set up again before the round.
  bool used_ = false;
  bool finished_ = false;
};

}  // namespace tilewire::match
