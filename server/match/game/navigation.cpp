#include "match/game/navigation.hpp"

namespace tilewire::match {

Way Navigation::way_to(BodyId body, Vec2 target, const WayOptions& /*options*/) {
  return {WayStatus::moving, {.move = unit(target - world_->store().find(body)->motion.position)}};
}

void Navigation::on_tile_changed(const sim::TileChange& /*change*/) {}

}  // namespace tilewire::match
