// The data behind a `MatchView`: everything that a game can read about a match, up to the last event that was
// applied.
#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "net/codec/game_event.hpp"
#include "sim/tiles/tile_map.hpp"
#include "tilewire/match_view.hpp"
#include "view/predicted_tiles.hpp"

namespace tilewire::sdk {

class ViewState {
 public:
  /// Sets the first world, or replaces it. A full state must follow.
  void enter_world(std::shared_ptr<const sim::CompiledWorld> compiled, Tick tick);
  /// Updates the state from an event, and adds the matching public event to `events`.
  void apply(const net::GameEvent& event);
  /// Replaces everything but the bodies with a full state, and adds an event for each difference.
  void apply_full_state(const std::vector<net::GameEvent>& state, Tick tick);
  /// Shows the tiles that the prediction has broken, and brings back those that it no longer has.
  void show_broken_tiles(Tick tick, const BrokenTiles& broken);
  /// Ends every contact that is still open.
  void end_contacts(Tick tick);
  /// Adds the event for a sound, if there is one.
  void play(Tick tick, std::optional<std::uint32_t> sound, Vec2 position);
  /// Adds the event for a kind's `remove` sound, if this removal should be heard.
  void play_removal(Tick tick, sim::KindIndex kind, Vec2 position, Removal why);
  /// Adds the event for the sound of the player's own weapon, which `kind` has.
  void play_own_shot(Tick tick, const sim::Kind& kind, const WeaponFired& fired);
  /// Whether the server has sent more contacts, players or values than a match can have.
  bool exceeds_limits() const;
  /// The place of a body in `bodies`, if it is there.
  std::optional<std::size_t> index_of(BodyId id) const;

  std::optional<sim::TileMap> tiles;
  /// Counts the changes of world.
  std::uint64_t world_number = 0;
  /// Sorted by id, and then the predicted shots, which have none.
  std::vector<BodyView> bodies;
  /// The bodies that have joints of their own, whether they are drawn or not.
  std::vector<const sim::BodyProperties*> joint_owners;
  PredictedTiles predicted_tiles;
  std::vector<Event> events;
  /// The open contacts, each with the tick at which it was last reported.
  std::map<sim::PairKey, std::pair<Tick, sim::Touch>> contacts;
  std::vector<PlayerInfo> players;
  Status status;
  Values values;
  /// The current time in ticks: predicted for a player, and interpolated for a spectator or a replay.
  double now = 0;
  /// The player whose weapons are predicted. Its shots sound when they are predicted, and not again.
  PlayerId predicted_player{};

 private:
  void handle(Tick /*tick*/, std::monostate /*unknown*/) {}
  void handle(Tick tick, const sim::ContactEvent& event);
  void handle(Tick tick, const sim::TileChange& change);
  void handle(Tick tick, const Message& message);
  void handle(Tick tick, const net::RayEvent& ray);
  void handle(Tick tick, const net::PlayerEvent& event);
  void handle(Tick tick, const net::ValueEvent& event);
  void handle(Tick tick, const Status& new_status);
  void handle(Tick tick, const net::PlaySoundEvent& event);
  void handle(Tick tick, const net::AnnouncementEvent& event);
  void handle(Tick tick, const ChatLine& line) { events.emplace_back(tick, line); }
  void handle(Tick tick, const Leaderboard& board) { events.emplace_back(tick, board); }
  void change_tile(Tick tick, const sim::TileChange& change);
  const sim::WorldDef& def() const { return tiles.value().def(); }

  /// When a round last followed a result or the wait for players. All bodies are replaced then.
  std::optional<Tick> round_began_;
  /// The tick, shooter and weapon of the last ray. The rays of one shot make one sound.
  std::tuple<Tick, BodyId, std::uint32_t> last_ray_;
};

/// Returns the changes that make `tiles` equal to the tiles of a full state.
std::vector<sim::TileChange> tile_changes_to_reach(const sim::TileMap& tiles,
                                                   const std::vector<net::GameEvent>& state);

/// Returns a body's view without its motion, which `set_motion` fills in. The view points into `properties`.
BodyView make_body_view(const sim::BodyProperties& properties, const sim::WorldDef& def);
void set_motion(BodyView& view, const sim::Motion& motion, const sim::WorldDef& def);

}  // namespace tilewire::sdk
