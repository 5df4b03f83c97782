// Describes a bot's situation, for the tactics that the modes share with `tilewire-bot`.
#pragma once

#include "situation.hpp"
#include "tilewire/match.hpp"

namespace tilewire::modes {

/// Nothing while the bot has no body that may move.
inline std::optional<tactics::Situation> situation_of(Match& match, const Player& bot) {
  const std::optional<Body> own = bot.body();
  const Phase phase = match.status().phase;
  if (!own || phase == Phase::countdown || phase == Phase::result) return std::nullopt;
  tactics::Situation now{match.level(), match.tick(), own->id(), own->team(), own->bounds(), own->angle()};
  for (const Player& player : match.players()) {
    if (player.team() == now.team) {
      ++now.team_size;
      if (player.id() < bot.id()) ++now.earlier_teammates;
    } else if (const std::optional<Body> enemy = player.body()) {
      now.enemies.push_back(enemy->position());
    }
  }
  now.way_to = [&match, body = *own](Vec2 target, const WayOptions& options) {
    return match.way_to(body, target, options);
  };
  return now;
}

/// A seed for a bot's tactics, from that of the match.
inline std::uint64_t random_seed(Match& match) { return static_cast<std::uint64_t>(match.random(0, 1e9)); }

}  // namespace tilewire::modes
