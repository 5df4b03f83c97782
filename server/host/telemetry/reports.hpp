// The JSON that the server prints of a match. Programs depend on these names.
#pragma once

#include "host/telemetry/json_text.hpp"
#include "lobby/directory.hpp"
#include "match/game/rounds.hpp"

namespace tilewire::host {

/// A team's name, or null.
Json team_json(Team team, const sim::WorldDef& def);
Json player_json(const PlayerInfo& player, const std::string& account, const sim::WorldDef& def);
std::string_view name_of(Phase phase);
Json::Members result_members(const match::RoundResult& result, const sim::WorldDef& def);
Json match_json(const lobby::Directory& directory, match::MatchId match, const content::Game& game);

}  // namespace tilewire::host
