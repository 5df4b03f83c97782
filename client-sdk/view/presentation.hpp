// All that a game sees of a match, as of the last event that it was handed.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "net/news.hpp"
#include "sim/tile_map.hpp"
#include "tilewire/match_view.hpp"

namespace tilewire::sdk {

class Presentation {
 public:
  void begin(std::shared_ptr<const sim::Rules> rules) { tiles.emplace(std::move(rules)); }
  /// Takes news in, and adds its event.
  void apply(const net::News& news);
  /// Takes the whole state that is not bodies, and adds the events that lead there from the present one.
  void adopt(const std::vector<net::News>& state, Tick tick);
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
  void take(Tick tick, const net::RayNews& ray);
  void take(Tick tick, const net::PlayerNews& news);
  void take(Tick tick, const net::ValueNews& news);
  void take(Tick tick, const Status& news);
  const sim::WorldDef& def() const { return tiles.value().def(); }
};

/// The changes that turn these tiles into those that a whole state lists.
std::vector<sim::TileChange> tile_changes_toward(const sim::TileMap& tiles,
                                                 const std::vector<net::News>& state);

/// A body's view with its place still to be filled in. It points into `facts`.
BodyView describe(const sim::Facts& facts, const sim::WorldDef& def);
void place(BodyView& view, const sim::Motion& motion, const sim::WorldDef& def);

}  // namespace tilewire::sdk
