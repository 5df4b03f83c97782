#include "match/players/bots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

namespace tilewire::match {

PlayerJoin new_bot(const Roster& roster) {
  std::set<std::string_view> taken;
  for (const auto& [id, seat] : roster.seats()) taken.insert(seat.info.name);
  for (int serial = 1;; ++serial) {
    std::string name = fmt::format("bot {}", serial);
    if (!taken.contains(name)) return {.name = std::move(name), .bot = true};
  }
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
