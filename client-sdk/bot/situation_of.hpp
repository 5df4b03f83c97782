// Describes what a client sees, for the tactics that the bots share with the server's modes.
#pragma once

#include "situation.hpp"
#include "tilewire/navigator.hpp"

namespace tilewire::bot {

/// Nothing while the client has no body that may move.
inline std::optional<tactics::Situation> situation_of(const Client& client, Navigator& navigator) {
  const BodyView* own = client.own_body();
  const Phase phase = client.status().phase;
  if (own == nullptr || phase == Phase::countdown || phase == Phase::result) return std::nullopt;
  tactics::Situation now{client.level(), client.tick(), own->id, own->team, own->bounds, own->angle};
  for (const BodyView& body : client.bodies()) {
    if (body.player != PlayerId::none && body.team != own->team) now.enemies.push_back(body.position);
  }
  for (const PlayerInfo& player : client.players()) {
    if (player.team != own->team) continue;
    ++now.team_size;
    if (player.id < client.own_player_id()) ++now.earlier_teammates;
  }
  now.way_to = [&navigator](Vec2 target, const WayOptions& options) {
    return navigator.way_to(target, options);
  };
  return now;
}

}  // namespace tilewire::bot
