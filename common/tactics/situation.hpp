// What a bot knows in any game. The server's modes and `tilewire-bot` both fill it in, so they share their
// tactics. Those use only the public headers.
#pragma once

#include <functional>
#include <vector>

#include "tilewire/level.hpp"
#include "tilewire/way.hpp"

namespace tilewire::tactics {

struct Situation {
  Level level;
  Tick tick{};
  /// The bot's body.
  BodyId body{};
  Team team{};
  Rect bounds{};
  float angle = 0;
  /// The positions of the enemy players that it can see.
  std::vector<Vec2> enemies{};
  /// The players of its team, and those of them who joined before it.
  int team_size = 0;
  int earlier_teammates = 0;
  std::function<Way(Vec2 target, const WayOptions& options)> way_to{};

  Vec2 position() const { return bounds.centre(); }
  double seconds() const { return static_cast<double>(number(tick)) / level.tick_rate(); }
};

}  // namespace tilewire::tactics
