#include "match/players/bots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/parse_integer.hpp"

namespace tilewire::match {

PlayerJoin new_bot(const Roster& roster) {
  constexpr std::string_view prefix = "bot ";
  // With one more serial than there are seats, one is free.
  std::vector<bool> taken(roster.seats().size() + 2);
  for (const auto& [id, seat] : roster.seats()) {
    const std::string_view name = seat.info.name;
    const auto serial =
        name.starts_with(prefix) ? parse_integer<std::size_t>(name.substr(prefix.size())) : std::nullopt;
    if (serial && *serial < taken.size()) taken[*serial] = true;
  }
  const auto serial = std::find(taken.begin() + 1, taken.end(), false) - taken.begin();
  return {.name = fmt::format("{}{}", prefix, serial), .bot = true};
}

PlayerId bot_to_leave(const Roster& roster, Team team) {
  std::map<Team, int> people;
  std::map<Team, int> players;
  std::vector<const PlayerInfo*> bots;
  for (const auto& [id, seat] : roster.seats()) {
    ++players[seat.info.team];
    if (!seat.info.bot) ++people[seat.info.team];
    if (seat.info.bot) bots.push_back(&seat.info);
  }
  return std::ranges::max(bots, {},
                          [&](const PlayerInfo* bot) {
                            return std::tuple{bot->team == team, players[bot->team], -people[bot->team],
                                              bot->id};
                          })
      ->id;
}

Input wander(Input last, const sim::WorldDef& def, sim::Random& random) {
  const auto changes = [&] { return random.between(0, 1) < 2 * double{def.dt()}; };
  if (last.move == Vec2{} || changes()) last.move = direction(static_cast<float>(random.between(0, 360)));
  for (std::size_t i = 0; i < def.buttons.size(); ++i) {
    if (changes()) last.buttons ^= Buttons{1} << i;
  }
  return last;
}

}  // namespace tilewire::match
