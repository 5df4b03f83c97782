// A game's own rules.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <type_traits>

#include "tilewire/match.hpp"
#include "tilewire/settings.hpp"

namespace tilewire {

/// Each match has a mode of its own, and calls it from one thread, between steps, so it may change anything.
/// A mode that throws ends its own match and no other. Its destructor may read the match, but not change it.
///
/// To check `[rules]`, the server also makes a mode for a trial match, which gets `on_start` and nothing
/// else. Modes are made on any of the server's threads.
class Mode {
 public:
  /// Runs when the match ends.
  virtual ~Mode() = default;

  /// The world has been set up: for a new match, and afresh for each round.
  virtual void on_start(Match& /*match*/) {}
  /// A tick has been stepped, and its events handled.
  virtual void on_tick(Match& /*match*/) {}
  /// The round's `duration` has run out. Unless this ends the round, the best score wins it.
  virtual void on_time_up(Match& /*match*/) {}

  /// A player has a seat and a team. It is spawned next, unless this spawns it or calls `respawn_in`.
  virtual void on_join(Match& /*match*/, const Player& /*player*/) {}
  /// A player has been given a body.
  virtual void on_spawn(Match& /*match*/, const Body& /*body*/) {}
  /// A player is about to lose its seat and its body.
  virtual void on_leave(Match& /*match*/, const Player& /*player*/) {}
  /// A player has sent a message. Trust nothing in it.
  virtual void on_message(Match& /*match*/, const Player& /*player*/, const Message& /*message*/) {}

  /// A reporting pair has begun to touch.
  virtual void on_contact_begin(Match& /*match*/, const Contact& /*contact*/) {}
  /// It still touches.
  virtual void on_contact_update(Match& /*match*/, const Contact& /*contact*/) {}
  /// It has parted. Its bodies may be gone.
  virtual void on_contact_end(Match& /*match*/, const Contact& /*contact*/) {}
  /// A ray weapon has fired.
  virtual void on_ray(Match& /*match*/, const RayShot& /*shot*/) {}

  /// A body is about to be removed. It can still be read. A new round clears the world without this.
  virtual void on_remove(Match& /*match*/, const Body& /*body*/, Removal /*why*/) {}
  /// A kinematic body is pressing a body against something solid. Return false to keep it, and then get it
  /// out of the way, or it will be pushed through.
  virtual bool on_crushed(Match& /*match*/, const Body& /*body*/) { return true; }
};

/// A mode that game files can name.
struct ModeDef {
  std::string name{};  ///< What `mode` says in the game file.
  /// Makes the mode for one match, from the game's `[rules]`.
  std::function<std::unique_ptr<Mode>(Settings&)> create{};
};

/// Registers a class that is constructed from a `Settings&`, or from nothing.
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
