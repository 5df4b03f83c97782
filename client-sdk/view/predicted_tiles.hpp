// The tiles that a player already sees broken, although the server's event is not due yet.
#pragma once

#include <map>
#include <vector>

#include "sim/tiles/tile_map.hpp"

namespace tilewire::sdk {

/// A tile that the prediction has broken.
struct BrokenTile {
  sim::PlacedTile tile{};
  Tick tick{};
};
using BrokenTiles = std::map<sim::TilePlace, BrokenTile>;

class PredictedTiles {
 public:
  /// The changes that make `tiles` show what the prediction has broken now, and bring back what it no longer
  /// has. The caller must make them.
  std::vector<sim::TileChange> follow(const BrokenTiles& broken, const sim::TileMap& tiles);
  /// Call it when the server's event for a place has arrived. The tile then stays hidden until that is due.
  void note_answer(sim::TilePlace place);
  /// Call it when the event is due. Returns whether the place was hidden.
  bool settle(sim::TilePlace place) { return hidden_.erase(place) > 0; }
  void clear() { hidden_.clear(); }

 private:
  struct Hidden {
    sim::PlacedTile tile{};
    bool answered = false;
  };

  std::map<sim::TilePlace, Hidden> hidden_;
};

}  // namespace tilewire::sdk
