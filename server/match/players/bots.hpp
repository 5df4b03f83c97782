// The players that the server plays itself, to fill empty seats.
#pragma once

#include "match/players/roster.hpp"
#include "sim/math/random.hpp"

namespace tilewire::match {

/// A bot with a name that nobody in the match has.
PlayerJoin new_bot(const Roster& roster);
/// The bot that gives up its seat: one of this team if there is any, or else one of the largest team. Among
/// teams of one size, it is from the one with the fewest people. The roster must have a bot.
PlayerId bot_to_leave(const Roster& roster, Team team = Team::none);
/// The next input of a bot whose mode has none for it. It changes its heading and each button now and then.
Input wander(Input last, const sim::WorldDef& def, sim::Random& random);

}  // namespace tilewire::match
