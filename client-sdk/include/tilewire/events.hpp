// The events that a client receives from a match.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "tilewire/contact.hpp"
#include "tilewire/status.hpp"
#include "tilewire/types.hpp"

namespace tilewire {

/// A cell's tile was added, replaced or removed. `level()` already shows the change. A tile that its
/// `removed_by` breaks is predicted, and comes back with another event if the server disagrees.
struct TileChanged {
  Cell cell{};              ///< The cell that changed.
  std::string old_class{};  ///< The class before, or "" for no tile or no class.
  std::string new_class{};  ///< The class now, in the same form.
};

/// A body is no longer drawn.
struct BodyRemoved {
  Party body{};     ///< The body that was removed.
  Vec2 position{};  ///< Where it was last drawn.
  Removal why{};    ///< `out_of_view` if the body still exists on the server.
};

/// The player's own weapon has fired. This event is predicted, so it comes without delay. Use it for the
/// muzzle flash and the sound.
struct WeaponFired {
  int weapon = 0;  ///< An index into the kind's `weapons`, from 0.
  Vec2 from{};     ///< The shooter's centre.
  Vec2 heading{};  ///< The direction of the shot, as a unit vector.
};

/// A player has joined. A new client also gets this event for each player who was already there.
struct PlayerJoined {
  PlayerInfo player{};  ///< The player who joined.
};

/// A player has left.
struct PlayerLeft {
  PlayerInfo player{};  ///< The last known name, team and score.
};

/// A value of the match has changed.
struct ValueChanged {
  std::string name{};   ///< The name of the value.
  Value value{};        ///< The new value, or 0 if it was erased.
  bool erased = false;  ///< True if the value no longer exists.
};

/// A sound to play now. The game's mode has asked for it, or it is one of a kind's `sounds`.
struct SoundEvent {
  std::size_t sound = 0;           ///< An index into `Art::sounds`.
  std::optional<Vec2> position{};  ///< Where it comes from. With none, it sounds the same everywhere.
};

/// A line of text that the game's mode shows to everyone.
struct Announcement {
  std::string text{};  ///< UTF-8. It may hold names that players have chosen.
};

/// The server has dropped this client's events, because it was disconnected for long or because there were
/// too many to keep. Tiles, contacts, players and values are brought up to date, but messages are lost.
struct EventsMissed {};

/// The match has moved to another world. It comes only if the options have `follows_world_changes`, and is
/// the first event of its update. The old bodies are gone, with no `BodyRemoved`. Make a new `Art`, and look
/// teams and buttons up again.
struct WorldChanged {};

/// An event has one of the types above, or is a `Contact`, a `RayShot`, a `Message`, a `Status`, a
/// `ChatLine` or a `Leaderboard`. Later versions may add more types.
class Event {
 public:
  /// Creates an event. You can use this to test your own code.
  template <class Content>
  Event(Tick tick, Content content) : tick_(tick), content_(std::move(content)) {}

  /// The tick at which the event happened.
  Tick tick() const { return tick_; }

  /// The content if it is of this type, or else null: `if (const auto* contact = event.as<Contact>())`.
  template <class Content>
  const Content* as() const {
    return std::get_if<Content>(&content_);
  }

 private:
  Tick tick_;
  std::variant<Contact, RayShot, Message, Status, TileChanged, BodyRemoved, WeaponFired, PlayerJoined,
               PlayerLeft, ValueChanged, EventsMissed, SoundEvent, Announcement, WorldChanged, ChatLine,
               Leaderboard>
      content_;
};

}  // namespace tilewire
