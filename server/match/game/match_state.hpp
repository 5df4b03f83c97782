// One game being played: its world, its mode and its players. It knows nothing of networks or clocks.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>

#include "content/game.hpp"
#include "match/game/queries.hpp"
#include "match/game/rounds.hpp"
#include "match/game/timers.hpp"
#include "net/codec/game_event.hpp"
#include "sim/math/random.hpp"
#include "sim/world.hpp"
#include "tilewire/mode.hpp"

namespace tilewire::match {

/// Who is asking for a seat.
struct PlayerJoin {
  std::string name{};
  std::string account{};
  std::string data{};
  /// With none, the smallest.
  Team team{};
  /// With none, the game's first.
  std::optional<sim::KindIndex> kind{};
  std::optional<Vec2> at{};
};

struct Seat {
  PlayerInfo info{};
  PlayerJoin player_join{};
  BodyId body{};
  sim::Command command{};
  net::View view{};
  std::optional<Tick> respawn{};
  std::optional<std::string> kicked{};
  /// What clients were last told.
  std::optional<PlayerInfo> announced{};
};

/// News, and who it is for.
struct AddressedEvent {
  net::GameEvent game_event{};
  PlayerId only_player{};
  Team only_team{};
  /// For a ray that hit a body: the same ray as it looks to someone who cannot see that body.
  std::optional<net::RayEvent> unseen{};
};

class MatchState {
 public:
  struct Setup {
    std::shared_ptr<const content::Game> game{};
    ModeDef mode{};
    /// In place of the game's `[rules]` of the same names.
    std::vector<Settings::Entry> rules{};
    std::string name{};
    std::uint64_t seed = 0;
  };

  /// Each is called at the moment that the thing happens, before the mode hears of it.
  struct Observer {
    std::function<void(const AddressedEvent&)> addressed = [](const AddressedEvent&) {};
    std::function<void(BodyId, Removal)> removal = [](BodyId, Removal) {};
    std::function<void(const RoundResult&)> result = [](const RoundResult&) {};
  };

  /// This, and whatever else calls the mode, throws what the mode throws.
  MatchState(Setup setup, Observer observer);
  MatchState(const MatchState&) = delete;
  MatchState& operator=(const MatchState&) = delete;

  /// Throws an `Error` for rules that the mode refuses.
  static std::unique_ptr<Mode> make_mode(const Setup& setup);

  /// Brings what the next tick will touch into the cache.
  void prefetch() const;
  void tick();
  PlayerId join(PlayerJoin player_join);
  void leave(PlayerId player);
  void deliver(PlayerId player, const Message& message);
  /// The player's input for the next tick. It holds until the next call, but its presses count once.
  void set_input(PlayerId player, const sim::Command& command, net::View view = {});

  /// For scripts, which write a filter as the game file does.
  void set_filter(BodyId id, const sim::Filter& filter);

  const content::Game& game() const { return *game_; }
  const std::string& name() const { return name_; }
  const sim::World& world() const { return world_; }
  const std::map<PlayerId, Seat>& seats() const { return seats_; }
  const Values& values() const { return values_; }
  const Rounds& rounds() const { return rounds_; }
  Audience audience(BodyId body, std::string_view value) const;
  Match& match() { return match_; }

 private:
  // The public handles are this class's other face.
  friend class tilewire::Match;
  friend class tilewire::Body;
  friend class tilewire::Player;

  /// What the server alone knows of a body.
  struct ServerBodyData {
    std::optional<std::size_t> object{};
    std::map<std::string, Audience, std::less<>> audiences{};
  };

  void advance_round();
  void set_up_round();
  void apply_inputs();
  void handle_contacts();
  void handle_rays();
  void apply_pending_removals();
  void respawn_players();
  void end_on_time();
  void announce_changes();
  void note_footprint();

  sim::Body& body(BodyId id);
  Seat& seat(PlayerId id);
  Team smallest_team() const;
  BodyId spawn_player(PlayerId player, std::optional<sim::KindIndex> kind, std::optional<Vec2> at);
  void remove(BodyId id, Removal why);
  /// Removes it without a word to the mode.
  void discard(BodyId id, Removal why);
  void take_body(Seat& own);
  void set_tile(const sim::TileChange& change);
  void end_round(Team team, PlayerId player, std::string_view reason);
  void freeze_players();
  void tell(decltype(net::GameEvent::content) content, PlayerId only_player = {}, Team only_team = {});
  QueryFilter query_filter(BodyId as, std::optional<sim::Mask> only);

  std::shared_ptr<const content::Game> game_;
  std::string name_;
  Observer observer_;
  sim::World world_;
  sim::Random random_;
  LagCompensator lag_compensator_;
  Rounds rounds_;
  Timers timers_;
  Match match_;

  std::map<PlayerId, Seat> seats_;
  std::uint32_t last_player_ = 0;
  std::map<BodyId, ServerBodyData> server_data_;
  std::set<BodyId> being_removed_;
  Values values_;
  std::set<std::string> changed_values_;
  Status announced_status_;
  sim::Footprint footprint_;
  /// Last, so that its destructor finds the match whole.
  std::unique_ptr<Mode> mode_;
};

}  // namespace tilewire::match
