// One running game: its world, its players and its mode. It decides the order of a tick, and is the only
// class that calls the mode. It has no network and no clock. match_players.cpp has its methods for joining,
// bots and talking, and match_worlds.cpp those for rounds, maps and reloading.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "content/game.hpp"
#include "match/game/addressed_event.hpp"
#include "match/game/bodies.hpp"
#include "match/game/lag_compensator.hpp"
#include "match/game/match_values.hpp"
#include "match/game/queries.hpp"
#include "match/game/rounds.hpp"
#include "match/game/timers.hpp"
#include "match/players/questions.hpp"
#include "match/players/roster.hpp"
#include "match/storage/storage.hpp"
#include "sim/math/random.hpp"
#include "sim/server_world.hpp"
#include "tilewire/mode.hpp"

namespace tilewire::lua {
class ScriptMode;
}

namespace tilewire::match {

class Navigation;

/// The constructor, and every method that calls the mode, lets the mode's exceptions through, unless the
/// match `pauses_on_error`.
class MatchState {
 public:
  struct Setup {
    std::shared_ptr<const content::Game> game{};
    /// It is not used for a game whose rules are in Lua.
    ModeDef mode{};
    /// These override the keys of the same names in the game's `[rules]`.
    std::vector<content::ConfigNode> rules{};
    std::string name{};
    std::uint64_t seed = 0;
    /// If the mode or a script fails, the match keeps the `failure`, and finishes its tick without the mode.
    bool pauses_on_error = false;
    /// It overrides the game's `bots.fill`, for as long as the match lasts.
    std::optional<int> bot_fill{};
  };

  /// Each function is called at the moment when the thing happens, before the mode is told.
  struct Observer {
    std::function<void(const AddressedEvent&)> on_event = [](const AddressedEvent&) {};
    std::function<void(BodyId, Removal)> on_removal = [](BodyId, Removal) {};
    std::function<void(const RoundResult&)> on_result = [](const RoundResult&) {};
    std::function<void(const std::string& line)> on_print = [](const std::string&) {};
    /// The old world has been cleared, and is about to be replaced by that of `next`.
    std::function<void(const content::Game& next)> on_leave_world = [](const content::Game&) {};
    /// Unlike the others, this comes after the mode has set the new world up.
    std::function<void()> on_enter_world = [] {};
    /// Without it, the match has a store of its own, in memory.
    Storage::Send on_store_request{};
  };

  /// Sets up the first round. Throws an `Error` for rules that the mode refuses.
  MatchState(const Setup& setup, Observer observer);
  MatchState(const MatchState&) = delete;
  MatchState& operator=(const MatchState&) = delete;
  ~MatchState();

  /// Do not call it while the match has a `failure`.
  void tick();
  /// The error that has paused the match. Reloading the rules, or a new world, ends the pause.
  const std::optional<std::string>& failure() const { return failure_; }

  /// Whether `reload_rules` can take this game: its rules are in Lua, and nothing else of it is new.
  bool differs_only_in_rules(const content::Game& game) const;
  /// Replaces the script's handlers. Everything else stays as it is.
  void reload_rules(const Setup& setup);
  /// Starts the round again in another game. Players keep their seats, and ticks and ids go on. The mode
  /// is replaced, unless the match `keeps_script`.
  void change_game(const Setup& setup);
  /// Moves to another map of this game, and keeps the mode and the round. Do not call it from the mode.
  void move_to_map(const std::shared_ptr<const content::Game>& game);
  /// Does that at the end of the tick. Throws an `Error` if the game has no such map.
  void load_map(std::string_view name) { next_map_ = content::require_map(game_, name); }

  /// Why the mode does not want this person to join, if it does not.
  std::optional<std::string> refusal_of(const PlayerJoin& request);
  /// If the match has all the players that bots fill it to, a bot leaves first.
  PlayerId join(PlayerJoin request);
  void leave(PlayerId player);
  /// Another session of the same account takes over a player's seat.
  void rejoin(PlayerId player, const PlayerJoin& request);
  /// Sends the store all that it does not have yet. Call it when the match ends. It does not call the mode.
  void save_all();
  /// Passes a player's message to the mode.
  void deliver(PlayerId player, const Message& message);
  void deliver_from_admin(const Message& message);
  /// Relays a chat line, unless the mode refuses it. Returns false if a limit has dropped it.
  bool chat(PlayerId player, const std::string& text, bool to_team);

  /// Gives a player a new body, in place of the old one. Returns none if neither the player nor the game has
  /// a kind.
  BodyId spawn_player(PlayerId player, std::optional<sim::KindIndex> kind = {}, std::optional<Vec2> at = {});
  /// Tells the mode, and then removes the body. Does nothing if the body is gone or is already being removed.
  void remove_body(BodyId id, Removal why);
  void set_tile(const sim::TileChange& change);
  /// Sends an event to all clients, or only to one player or team.
  void publish(decltype(net::GameEvent::content) content, PlayerId only_player = {}, Team only_team = {});
  void add_score(Team team, std::int64_t points) { rounds_.add_score(team, points); }
  /// Does nothing unless a round is being played.
  void end_round(Team winning_team, PlayerId winning_player, std::string_view reason);
  /// Lag compensation for a ray on behalf of a body. It rewinds only if a player controls that body.
  sim::Rewind rewind_for(const sim::Body* as) const;
  /// Adds a body with the joints of its kind. A joint whose other body does not exist is left out.
  BodyId spawn(sim::BodyProperties properties, const sim::Motion& motion);

  const content::Game& game() const { return *game_; }
  /// For what must outlive the match.
  const std::shared_ptr<const content::Game>& shared_game() const { return game_; }
  const std::string& name() const { return name_; }
  const sim::ServerWorld& world() const { return *world_; }
  const Rounds& rounds() const { return rounds_; }
  const Bodies& bodies() const { return bodies_; }
  Bodies& bodies() { return bodies_; }
  const Roster& roster() const { return roster_; }
  Roster& roster() { return roster_; }
  const MatchValues& values() const { return values_; }
  MatchValues& values() { return values_; }
  Timers& timers() { return timers_; }
  Questions& questions() { return questions_; }
  const Storage& storage() const { return storage_; }
  Storage& storage() { return storage_; }
  Navigation& navigation();
  sim::Random& random() { return random_; }
  /// The handle that the mode gets.
  Match& match() { return match_; }
  /// Null unless the rules are in Lua.
  lua::ScriptMode* script() const;

 private:
  /// Runs code that calls the mode. Returns false if the match is paused, or has been paused by this.
  template <class Work>
  bool call_mode(Work work);
  /// Whether the Lua state goes on in this game. It does if the game names the same script, unless the match
  /// is paused and the game has been saved with no change.
  bool keeps_script(const content::Game& game) const;
  void set_up_mode(const Setup& setup);
  /// Tells the mode of a new player, and gives the player a first body.
  void welcome(PlayerId player, std::optional<Vec2> at = {});
  void announce_spawn(BodyId body);
  /// Tells the mode of the joins, spawns and leaves that it has missed.
  void catch_up_mode();

  std::size_t bot_fill() const;
  void fill_seats_with_bots();
  void steer_bots();

  void advance_round();
  /// Removes all bodies, and undoes the changes to the tiles.
  void clear_world();
  /// Replaces the cleared world by an empty one of this game.
  void replace_world(const std::shared_ptr<const content::Game>& game);
  /// Clears the world, and gives it the bodies that it starts with.
  void set_up_world();
  void add_joints_of_kind(BodyId id);
  void handle_contacts();
  void handle_rays();
  void handle_breaks();
  void handle_removals();
  void respawn_players();
  void end_round_if_time_is_up();
  void publish_changes();
  void save_changes();
  /// Fails the mode if it has put something into a document that cannot be saved.
  void check_documents();

  /// Removes a body without telling the mode.
  void discard_body(BodyId id, Removal why);
  void remove_body_of(PlayerId player);
  void apply_freeze();

  std::shared_ptr<const content::Game> game_;
  std::string name_;
  Observer observer_;
  bool pauses_on_error_;
  std::optional<int> bot_fill_;
  /// The game with the map that the mode has asked for.
  std::shared_ptr<const content::Game> next_map_;
  std::unique_ptr<sim::ServerWorld> world_;
  Bodies bodies_;
  Roster roster_;
  MatchValues values_;
  Rounds rounds_;
  Timers timers_;
  Questions questions_;
  Storage storage_;
  /// Null until the mode first asks for a way.
  std::unique_ptr<Navigation> navigation_;
  sim::Random random_;
  LagCompensator lag_compensator_;
  Match match_;
  /// The bodies for which the mode's `on_remove` is running.
  std::set<BodyId> being_removed_;
  Status published_status_;
  std::optional<std::string> failure_;
  /// What a pause has kept from the mode.
  struct Missed {
    bool start = false;
    std::vector<BodyId> spawns{};
    /// They keep their seats until the mode has been told.
    std::vector<PlayerId> leaves{};
  } missed_;
  /// It is declared last, so that its destructor can still use the match.
  std::unique_ptr<Mode> mode_;
};

template <class Work>
bool MatchState::call_mode(Work work) {
  if (failure_) return false;
  try {
    work();
  } catch (const std::exception& failure) {
    if (!pauses_on_error_) throw;
    if (!failure_) failure_ = failure.what();
  }
  return !failure_;
}

}  // namespace tilewire::match
