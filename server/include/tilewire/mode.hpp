// The base class for a game's rules, which are called its mode.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>

#include "tilewire/match.hpp"
#include "tilewire/settings.hpp"

namespace tilewire {

/// A person who wants to join.
struct JoinRequest {
  std::string name{};     ///< It is "" if the player will be given one.
  std::string account{};  ///< See `Player::account`.
  std::string data{};     ///< See `Player::data`.
  Team team{};            ///< The team that the person asks for, if any.
};

/// Each match has its own `Mode` object. The match calls it from one thread, between simulation steps, so a
/// handler may change anything in the match. If a handler throws, only that match ends. The destructor may
/// read the match, but must not change it.
///
/// To validate `[rules]`, the server also creates a mode for a trial match, which visits each map and has no
/// players. Modes may be constructed on any of the server's threads.
///
/// When `tilewire-server dev` reloads the game, a running match gets a new `Mode`. That gets `on_start` with
/// no players, and then `on_join` for each who is already there.
class Mode {
 public:
  /// Runs when the match ends.
  virtual ~Mode() = default;

  /// Called when the world has been set up: for a new match, and again for each round and each map.
  virtual void on_start(Match& /*match*/) {}
  /// Called once a tick, after the simulation step and the handlers for its events.
  virtual void on_tick(Match& /*match*/) {}
  /// Called when the round's `duration` has run out. Unless this handler ends the round, the best score wins.
  virtual void on_time_up(Match& /*match*/) {}

  /// Called when a player has joined and has a team. The player is spawned afterwards, unless this handler
  /// spawns it or calls `respawn_in`.
  virtual void on_join(Match& /*match*/, const Player& /*player*/) {}
  /// Called when a player has been given a body.
  virtual void on_spawn(Match& /*match*/, const Body& /*body*/) {}
  /// Called just before a leaving player and its body are removed.
  virtual void on_leave(Match& /*match*/, const Player& /*player*/) {}
  /// Called when a player has sent a message. Treat its content as untrusted.
  virtual void on_message(Match& /*match*/, const Player& /*player*/, const Message& /*message*/) {}

  /// Called when a pair that reports contacts starts to touch.
  virtual void on_contact_begin(Match& /*match*/, const Contact& /*contact*/) {}
  /// Called on each later tick in which the pair still touches.
  virtual void on_contact_update(Match& /*match*/, const Contact& /*contact*/) {}
  /// Called when the pair has separated. Its bodies may have been removed.
  virtual void on_contact_end(Match& /*match*/, const Contact& /*contact*/) {}
  /// Called for each ray that a weapon has fired, whether or not it hit, and for each body that a swing hits.
  virtual void on_ray(Match& /*match*/, const RayShot& /*shot*/) {}
  /// Called when a joint has broken under more than its `breaks_at`. Its bodies may have been removed.
  virtual void on_joint_break(Match& /*match*/, const JointView& /*joint*/) {}

  /// Called just before a body is removed, while it can still be read. It is not called when a new round
  /// clears the world.
  virtual void on_remove(Match& /*match*/, const Body& /*body*/, Removal /*why*/) {}
  /// Called when a kinematic body presses a body against something solid. Return true to remove the body. If
  /// you return false to keep it, move it out of the way, or it will be pushed through the obstacle.
  virtual bool on_crushed(Match& /*match*/, const Body& /*body*/) { return true; }

  /// Called before the match leaves its map for the one named `next`, while the bodies can still be read.
  virtual void on_map_unload(Match& /*match*/, const std::string& /*next*/) {}
  /// Called when the match has moved to another map, after `on_start` and after the players have spawned.
  virtual void on_map_load(Match& /*match*/) {}

  /// Called before a person gets a seat. Return a reason to refuse the person, who is shown it.
  virtual std::optional<std::string> on_join_request(Match& /*match*/, const JoinRequest& /*request*/) {
    return std::nullopt;
  }
  /// Called for each bot before each step. Returns its input, or nothing to let it wander.
  virtual std::optional<Input> on_think(Match& /*match*/, const Player& /*player*/) { return std::nullopt; }
  /// Called before a chat line is relayed. Returns the text to relay, or nothing to refuse the line.
  virtual std::optional<std::string> on_chat(Match& /*match*/, const Player& /*player*/,
                                             const ChatLine& line) {
    return line.text;
  }
  /// Called with a message that has come through the admin API.
  virtual void on_admin_message(Match& /*match*/, const Message& /*message*/) {}
};

/// A mode that game files can name.
struct ModeDef {
  std::string name{};  ///< The name that the game file's `mode` key uses.
  /// Makes the mode for one match, from the game's `[rules]`.
  std::function<std::unique_ptr<Mode>(Settings&)> create{};
};

/// Makes the `ModeDef` for a mode class that has a constructor from `Settings&`, or a default constructor.
template <class T>
ModeDef mode(std::string name) {
  return {std::move(name), []([[maybe_unused]] Settings& rules) -> std::unique_ptr<Mode> {
            if constexpr (std::is_constructible_v<T, Settings&>) {
              return std::make_unique<T>(rules);
            } else {
              return std::make_unique<T>();
            }
          }};
}

}  // namespace tilewire
