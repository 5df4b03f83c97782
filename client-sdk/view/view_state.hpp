// All that a game sees of a match, as of the last event that it was handed.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "net/codec/game_event.hpp"
#include "sim/tiles/tile_map.hpp"
#include "tilewire/match_view.hpp"

namespace tilewire::sdk {

class ViewState {
 public:
  void begin(std::shared_ptr<const sim::CompiledWorld> compiled) { tiles.emplace(std::move(compiled)); }
  /// Takes news in, and adds its event.
  void apply(const net::GameEvent& game_event);
  /// Takes the whole state that is not bodies, and adds the events that lead there from the present one.
  void adopt(const std::vector<net::GameEvent>& state, Tick tick);
  /// Ends every contact that is still open.
  void end_contacts(Tick tick);
  /// It has been told of more than any match has.
  bool overgrown() const;

  std::optional<sim::TileMap> tiles;
  std::vector<BodyView> bodies;
  std::vector<Event> events;
  /// Each with the tick at which it was last reported.
  std::map<sim::PairKey, std::pair<Tick, sim::Touch>> contacts;
  std::vector<PlayerInfo> players;
  Status status;
  Values values;
  /// The tick that the player is living in.
  double now = 0;

 private:
  void take(Tick /*tick*/, std::monostate /*unknown*/) {}
  void take(Tick tick, const sim::ContactEvent& event);
  void take(Tick tick, const sim::TileChange& change);
  void take(Tick tick, const Message& message);
  void take(Tick tick, const net::RayEvent& ray);
  void take(Tick tick, const net::PlayerEvent& game_event);
  void take(Tick tick, const net::ValueEvent& game_event);
  void take(Tick tick, const Status& game_event);
  const sim::WorldDef& def() const { return tiles.value().def(); }
};

/// The changes that turn these tiles into those that a whole state lists.
std::vector<sim::TileChange> tile_changes_toward(const sim::TileMap& tiles,
                                                 const std::vector<net::GameEvent>& state);

/// A body's view with its place still to be filled in. It points into `properties`.
BodyView describe(const sim::BodyProperties& properties, const sim::WorldDef& def);
void place(BodyView& view, const sim::Motion& motion, const sim::WorldDef& def);

}  // namespace tilewire::sdk
