// Calls the accessors of a `MatchView` that a game would call to draw a frame.
#pragma once

#include "tilewire/art.hpp"

namespace tilewire::test::fuzz {

inline void inspect(const MatchView& view) {
  if (!view.ready()) return;
  const Art art(view);
  art.scenery();
  art.controls();
  art.hud();
  for (const BodyView& body : view.bodies()) {
    art.sprite(body);
    art.shape(body);
    art.first_values(body);
    view.level().name(body.team);
  }
  for (std::size_t layer = 0; layer < art.layers().size(); ++layer) {
    const CellRange cells = art.cells_in(layer, {0, 4, 4, 1});
    for (std::int32_t x = cells.first.x; x <= std::min(cells.last.x, cells.first.x + 4); ++x) {
      art.tile(layer, {x, cells.last.y});
      art.shape(layer, {x, cells.last.y});
    }
  }
  for (const PlayerInfo& player : view.players()) view.status().score(player.team);
  view.level().name(view.status().winning_team);
  view.contacts();
  view.time_left();
}

}  // namespace tilewire::test::fuzz
