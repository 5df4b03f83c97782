#include <nlohmann/json.hpp>

#include "host/telemetry/reports.hpp"

namespace tilewire::host {
namespace {

constexpr std::size_t max_listed_matches = 1024;

Json scores_json(const Status& status, const sim::WorldDef& def) {
  Json scores = Json::object();
  for (const Team team : def.player_teams()) scores[def.teams[number(team) - 1U]] = status.score(team);
  return scores;
}

Json map_name_json(const content::Game& game) { return game.map_name.empty() ? Json() : Json(game.map_name); }

Json config_json(const content::ConfigNode& node) {
  if (node.is<bool>()) return node.flag();
  if (node.is<std::string>()) return node.text();
  if (node.is<std::int64_t>()) return static_cast<double>(node.integer());
  if (node.is<double>()) return std::get<double>(node.value);
  Json items = node.is<content::ConfigNode::List>() ? Json::array() : Json::object();
  for (const content::ConfigNode& item : node.items)
    (items.is_array() ? items.emplace_back() : items[item.key]) = config_json(item);
  return items;
}

}  // namespace

std::string_view name_of(Phase phase) {
  constexpr std::array names{"playing", "waiting", "countdown", "result"};
  return names.at(number(phase));
}

Json team_json(Team team, const sim::WorldDef& def) {
  // Just after a change of game, the lobby may still have a player in a team that is gone.
  return team == Team::none || number(team) > def.teams.size() ? Json() : Json(def.teams[number(team) - 1U]);
}

Json player_json(const PlayerInfo& player, const std::string& account, const sim::WorldDef& def) {
  return {{"id", number(player.id)},
          {"name", player.name},
          {"account", account.empty() ? Json() : Json(account)},
          {"team", team_json(player.team, def)},
          {"score", player.score},
          {"bot", player.bot}};
}

Json result_json(const match::RoundResult& result) {
  const sim::WorldDef& def = result.game->def();
  const Status& status = result.status;
  Json players = Json::array();
  for (const match::RoundResult::Entry& entry : result.players)
    players.push_back(player_json(entry.player, entry.account, def));
  return {{"event", "result"},
          {"match", result.match},
          {"round", status.round},
          {"tick", number(result.tick)},
          {"winning_team", team_json(status.winning_team, def)},
          {"winning_player",
           status.winning_player == PlayerId::none ? Json() : Json(number(status.winning_player))},
          {"reason", status.reason},
          {"scores", scores_json(status, def)},
          {"players", std::move(players)},
          {"map", map_name_json(*result.game)}};
}

Json match_json(const lobby::Directory& directory, match::MatchId match) {
  const lobby::Directory::Listing& listing = directory.matches().at(match);
  const content::Game& game = listing.game->game();
  std::map<PlayerId, Json> seated;
  for (const net::ConnectionId connection : listing.sessions) {
    const lobby::Directory::Session& session = directory.sessions().at(connection);
    if (session.player.id != PlayerId::none)
      seated[session.player.id] = player_json(session.player, session.account, game.def());
  }
  for (const auto& [id, bot] : listing.bots) seated[id] = player_json(bot, "", game.def());
  Json players = Json::array();
  for (const auto& [id, player] : seated) players.push_back(player);
  return {{"name", listing.name},
          {"rules", config_json({.items = listing.rules})},
          {"phase", name_of(listing.status.phase)},
          {"round", listing.status.round},
          {"scores", scores_json(listing.status, game.def())},
          {"players", std::move(players)},
          {"max_players", game.max_players},
          {"spectators", directory.count(listing, true)},
          {"map", map_name_json(*listing.game->with_map(listing.map))}};
}

Json public_game_json(const content::Game& game, bool needs_token) {
  Json kinds = Json::array();
  for (const sim::KindIndex kind : game.player_kinds) kinds.push_back(game.def().kinds[kind].name);
  Json teams = Json::array();
  Json team_numbers = Json::array();
  for (const Team team : game.def().player_teams()) {
    teams.push_back(team_json(team, game.def()));
    team_numbers.push_back(number(team));
  }
  return {{"title", game.def().title.empty() ? game.name : game.def().title},
          {"teams", std::move(teams)},
          {"team_numbers", std::move(team_numbers)},
          {"kinds", std::move(kinds)},
          {"max_players", game.max_players},
          {"needs_token", needs_token}};
}

Json public_matches_json(const lobby::Directory& directory, bool needs_token) {
  Json matches = Json::array();
  for (const auto& [id, listing] : directory.matches()) {
    if (needs_token || matches.size() == max_listed_matches) break;
    if (!listing.open_to_all || listing.closing) continue;
    matches.push_back({{"name", listing.name},
                       {"players", directory.count(listing, false)},
                       {"max_players", listing.game->game().max_players},
                       {"spectators", directory.count(listing, true)},
                       {"phase", name_of(listing.status.phase)}});
  }
  return {{"matches", std::move(matches)}};
}

}  // namespace tilewire::host
