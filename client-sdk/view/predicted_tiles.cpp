#include "view/predicted_tiles.hpp"

namespace tilewire::sdk {

std::vector<sim::TileChange> PredictedTiles::follow(const BrokenTiles& broken, const sim::TileMap& tiles) {
  std::vector<sim::TileChange> changes;
  std::erase_if(hidden_, [&](const auto& entry) {
    const bool was_wrong = !entry.second.answered && !broken.contains(entry.first);
    if (was_wrong) changes.push_back({entry.first, entry.second.tile});
    return was_wrong;
  });
  for (const auto& entry : broken) {
    const sim::PlacedTile shown = tiles.at(entry.first);
    if (shown == sim::PlacedTile{}) continue;
    hidden_[entry.first] = {shown};
    changes.push_back({entry.first, {}});
  }
  return changes;
}

void PredictedTiles::note_answer(sim::TilePlace place) {
  if (const auto found = hidden_.find(place); found != hidden_.end()) found->second.answered = true;
}

}  // namespace tilewire::sdk
