#include "match/game/navigation.hpp"

namespace tilewire::match {

Way Navigation::way_to(BodyId body, Vec2 target, const WayOptions& options) {
  return pathfinder_.way_to(*store_->find(body), target, options);
}

void Navigation::on_tile_changed(const sim::TileChange& change) { pathfinder_.on_tile_changed(change.place); }

}  // namespace tilewire::match
