#include "host/reports.hpp"

namespace tilewire::host {

Json team_json(Team team, const sim::WorldDef& def) {
  return team == Team::none ? Json() : Json(def.teams.at(number(team) - 1U));
}

Json player_json(const PlayerInfo& player, const std::string& account, const sim::WorldDef& def) {
  return Json::object({{"id", number(player.id)},
                       {"name", player.name},
                       {"account", account.empty() ? Json() : Json(account)},
                       {"team", team_json(player.team, def)},
                       {"score", player.score}});
}

Json result_json(const match::RoundResult& result, const sim::WorldDef& def) {
  const Status& status = result.status;
  Json::Members scores;
  for (std::size_t i = 0; i < def.teams.size(); ++i) scores.emplace_back(def.teams[i], status.scores[i]);
  std::vector<Json> players;
  players.reserve(result.players.size());
  for (const match::RoundResult::Entry& entry : result.players)
    players.push_back(player_json(entry.player, entry.account, def));
  return Json::object(
      {{"event", "result"},
       {"match", result.match},
       {"round", status.round},
       {"tick", number(result.tick)},
       {"winning_team", team_json(status.winning_team, def)},
       {"winning_player",
        status.winning_player == PlayerId::none ? Json() : Json(number(status.winning_player))},
       {"reason", status.reason},
       {"scores", Json::object(scores)},
       {"players", Json::list(players)}});
}

}  // namespace tilewire::host
