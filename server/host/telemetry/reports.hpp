// Matches, players and results as JSON. Users' programs depend on the names of these keys.
#pragma once

#include "host/telemetry/json.hpp"
#include "lobby/directory.hpp"
#include "match/game/rounds.hpp"

namespace tilewire::host {

/// Returns the team's name, or null for no team.
Json team_json(Team team, const sim::WorldDef& def);
Json player_json(const PlayerInfo& player, const std::string& account, const sim::WorldDef& def);
std::string_view name_of(Phase phase);
Json result_json(const match::RoundResult& result);
Json match_json(const lobby::Directory& directory, match::MatchId match);

// Anybody may read these two.
/// What a page needs to know before it joins.
Json public_game_json(const content::Game& game, bool needs_token);
/// The matches that were started for players who named none. A server that needs tokens lists none.
Json public_matches_json(const lobby::Directory& directory, bool needs_token);

}  // namespace tilewire::host
