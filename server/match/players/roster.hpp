// The players of a match: their seats, teams, scores and inputs.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "content/game.hpp"
#include "match/players/score.hpp"
#include "net/codec/inputs.hpp"
#include "sim/def/definition.hpp"
#include "store/records.hpp"
#include "tilewire/status.hpp"

namespace tilewire::match {

/// What a player joins with.
struct PlayerJoin {
  std::string name{};
  /// These two come from the join token.
  std::string account{};
  std::string data{};
  /// `Team::none` joins the smallest team.
  Team team{};
  /// By default, the game's first player kind.
  std::optional<sim::KindIndex> kind{};
  /// By default, a spawn point.
  std::optional<Vec2> at{};
  bool bot = false;
  /// The name by which the store knows the player. A bot has none.
  std::string identity{};
  /// Not set for a player whose document is not stored.
  std::optional<store::LoadedDocument> document{};
};

/// The team, or the kind, that has the same name in another game. They give none if that game lacks the name.
Team same_team(Team team, const sim::WorldDef& from, const sim::WorldDef& to);
std::optional<sim::KindIndex> same_kind(std::optional<sim::KindIndex> kind, const sim::WorldDef& from,
                                        const sim::WorldDef& to);

/// A player's input. It stays in effect until it is replaced, but its presses count only once.
struct SeatInput {
  sim::Command command{};
  /// What the player saw when making it.
  net::View view{};
  sim::NextCommand next{};
};

/// A player's place in a match. It lasts from the join until the player leaves, with or without a body.
struct Seat {
  PlayerInfo info{};
  std::string account{};
  std::string data{};
  /// The kind of the player's next body.
  std::optional<sim::KindIndex> kind{};
  BodyId body{};
  SeatInput input{};
  /// When the player gets a new body.
  std::optional<Tick> respawn{};
  /// The reason, if the mode has kicked the player.
  std::optional<std::string> kicked{};
  /// The `info` that clients last got.
  PlayerInfo sent_info{};
  /// The mode has got `on_join` for this player. Until then the mode does not see the player.
  bool welcomed = false;
  /// Each chat line moves this on. While it is far ahead of the match, the player may not chat.
  Tick chat_clock{};
  std::string identity{};

  bool needs_first_body() const { return body == BodyId::none && !respawn; }
};

/// Every method that takes a `PlayerId`, except `find`, throws an `Error` if that player has left.
class Roster {
 public:
  explicit Roster(const sim::WorldDef& def) : player_teams_(def.player_teams()) {}

  const std::map<PlayerId, Seat>& seats() const { return seats_; }
  const Seat& at(PlayerId id) const;
  /// Null if there is no such player.
  const Seat* find(PlayerId id) const;
  std::size_t bot_count() const { return bot_count_; }
  std::size_t people() const { return seats_.size() - bot_count_; }

  /// The caller must tell clients about the new player.
  const Seat& add(PlayerJoin join);
  void remove(PlayerId id);
  /// Clears what belongs to one world: bodies, inputs and respawn times.
  void leave_world();
  void clear_scores();
  /// Keeps each player's team and kind by their names. A player whose team is gone joins the smallest.
  /// A kind that players can no longer choose is forgotten.
  void move_to_game(const content::Game& from, const content::Game& to);
  /// Call it when the mode is replaced.
  void forget_welcomes();

  void set_welcomed(PlayerId id, bool welcomed) { seat(id).welcomed = welcomed; }
  void set_team(PlayerId id, Team team) { info_to_change(seat(id)).team = team; }
  void add_score(PlayerId id, std::int64_t points) { add_points(info_to_change(seat(id)).score, points); }
  void set_kind(PlayerId id, sim::KindIndex kind) { seat(id).kind = kind; }
  void set_body(PlayerId id, BodyId body) { seat(id).body = body; }
  void set_respawn(PlayerId id, std::optional<Tick> tick) { seat(id).respawn = tick; }
  void kick(PlayerId id, std::string reason) { seat(id).kicked = std::move(reason); }
  /// Counts a chat line. Returns false if the player has sent too many.
  bool take_chat_line(PlayerId id, Tick now, int tick_rate);
  /// The reference is valid until the player is removed.
  SeatInput& input_of(PlayerId id) { return seat(id).input; }
  void set_input(PlayerId id, const sim::Command& command) { input_of(id) = {command}; }

  /// Calls `apply(BodyId, SeatInput)` with this tick's input of each player who has a body.
  template <class Apply>
  void take_inputs(Apply apply) {
    for (auto& [id, each] : seats_) {
      if (each.body != BodyId::none) apply(each.body, each.input);
      each.input = {each.input.command.repeated(), each.input.view};
    }
  }
  /// The players whose team or score has changed since the last call.
  std::vector<PlayerInfo> take_changes();

 private:
  Seat& seat(PlayerId id);
  PlayerInfo& info_to_change(Seat& seat) {
    may_have_changes_ = true;
    return seat.info;
  }
  Team smallest_team() const;

  std::vector<Team> player_teams_;
  std::map<PlayerId, Seat> seats_;
  std::size_t bot_count_ = 0;
  std::uint32_t last_id_ = 0;
  bool may_have_changes_ = false;
};

}  // namespace tilewire::match
