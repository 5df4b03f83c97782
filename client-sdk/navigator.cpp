#include "tilewire/navigator.hpp"

#include <map>
#include <optional>

#include "base/internal_key.hpp"
#include "nav/pathfinder.hpp"
#include "session/predictor.hpp"
#include "session/session.hpp"
#include "sim/math/units.hpp"

namespace tilewire {

struct Navigator::State {
  /// Tells the pathfinder of the tiles that differ from those of the last call.
  void follow_tiles() {
    const std::map<sim::TilePlace, sim::PlacedTile>& now = store->tiles().changes();
    if (now == tiles) return;
    for (const auto& [place, tile] : tiles) {
      if (!now.contains(place)) pathfinder->on_tile_changed(place);
    }
    for (const auto& [place, tile] : now) {
      if (const auto old = tiles.find(place); old == tiles.end() || old->second != tile)
        pathfinder->on_tile_changed(place);
    }
    tiles = now;
  }

  const sdk::Session* session = nullptr;
  /// The predicted world that the rest belongs to.
  const sim::BodyStore* store = nullptr;
  std::uint64_t world_number = 0;
  std::optional<nav::Pathfinder> pathfinder{};
  std::map<sim::TilePlace, sim::PlacedTile> tiles{};
};

Navigator::Navigator(const Client& client) : state_(std::make_unique<State>()) {
  state_->session = &client.session(InternalKey{});
}
Navigator::Navigator(Navigator&&) noexcept = default;
Navigator& Navigator::operator=(Navigator&&) noexcept = default;
Navigator::~Navigator() = default;

Way Navigator::way_to(Vec2 target, const WayOptions& options) {
  if (!sim::in_world(target)) throw Error("way_to: the point is not a number, or is too far from the map");
  State& state = *state_;
  const sdk::Predictor* predictor = state.session->predictor();
  const sim::Body* own = predictor != nullptr ? predictor->own() : nullptr;
  if (own == nullptr || !own->kind->move) return {WayStatus::unreachable};
  if (state.store != &predictor->store() || state.world_number != state.session->view().world_number) {
    state.store = &predictor->store();
    state.world_number = state.session->view().world_number;
    state.pathfinder.emplace(*state.store);
    state.tiles = state.store->tiles().changes();
  }
  state.follow_tiles();
  return state.pathfinder->way_to(*own, target, options);
}

}  // namespace tilewire
