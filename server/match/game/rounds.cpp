#include "match/game/rounds.hpp"

#include <algorithm>
#include <utility>

#include "match/players/score.hpp"

namespace tilewire::match {

Rounds::Rounds(const content::Game& game, int first_round) : game_(&game) {
  status_.round = first_round;
  status_.scores.resize(game.def().teams.size());
}

void Rounds::enter(Phase phase, Tick now) {
  const content::RoundTiming& timing = game_->round;
  if (phase == Phase::countdown && timing.countdown == 0) phase = Phase::playing;
  status_.phase = phase;
  status_.ends.reset();
  if (phase == Phase::countdown) status_.ends = now + timing.countdown;
  if (phase == Phase::result) status_.ends = now + timing.result;
  if (phase == Phase::playing && timing.duration) status_.ends = now + *timing.duration;
}

Rounds::Change Rounds::advance(Tick now, std::size_t players) {
  const bool enough = std::cmp_greater_equal(players, game_->min_players);
  const bool time_is_over = status_.ends && now >= *status_.ends;
  const bool next_round = status_.phase == Phase::result && time_is_over;
  if (next_round && game_->round.count && status_.round >= *game_->round.count) {
    finished_ = true;
    return Change::none;
  }
  if (next_round || (status_.phase == Phase::waiting && enough)) {
    const bool restart = next_round || used_;
    if (restart)
      status_ = {.round = status_.round + (next_round ? 1 : 0),
                 .scores = std::vector<std::int64_t>(status_.scores.size())};
    enter(enough ? Phase::countdown : Phase::waiting, now);
    used_ = false;
    return restart ? Change::new_round : Change::phase;
  }
  if (status_.phase == Phase::countdown && (time_is_over || !enough)) {
    enter(enough ? Phase::playing : Phase::waiting, now);
    return Change::phase;
  }
  used_ = used_ || (status_.phase == Phase::waiting && players > 0);
  return Change::none;
}

bool Rounds::end(Tick now, Team team, PlayerId player, std::string reason) {
  if (status_.phase != Phase::playing) return false;
  enter(Phase::result, now);
  status_.winning_team = team;
  status_.winning_player = player;
  status_.reason = std::move(reason);
  return true;
}

void Rounds::add_score(Team team, std::int64_t points) {
  if (team != Team::none && status_.phase != Phase::result)
    add_points(status_.scores.at(number(team) - 1U), points);
}

}  // namespace tilewire::match
