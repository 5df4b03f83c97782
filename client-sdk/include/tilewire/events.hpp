// What happens in a match, as a client hears of it.
#pragma once

#include <string>
#include <utility>
#include <variant>

#include "tilewire/contact.hpp"
#include "tilewire/status.hpp"
#include "tilewire/types.hpp"

namespace tilewire {

/// A cell has a new tile, or has lost one. `level()` has it as it now is.
struct TileChanged {
  Cell cell{};              ///< Where it is.
  std::string old_class{};  ///< "" for no tile, or one without a class.
  std::string new_class{};  ///< The same.
};

/// A body is no longer drawn.
struct BodyRemoved {
  Party body{};     ///< What it was.
  Vec2 position{};  ///< Where it was last drawn.
  Removal why{};    ///< `out_of_view` for one that still exists.
};

/// The player's own weapon has fired. This is predicted, so it comes at once: use it for the flash and the
/// sound.
struct WeaponFired {
  int weapon = 0;  ///< Its place in the kind's `weapons`, from 0.
  Vec2 from{};     ///< The shooter's centre.
  Vec2 heading{};  ///< Of length 1.
};

/// Someone has a seat. A client hears this of all who were there before it, too.
struct PlayerJoined {
  PlayerInfo player{};  ///< Who it is.
};

/// Someone has given up a seat.
struct PlayerLeft {
  PlayerInfo player{};  ///< As it last was.
};

/// A value of the match has changed.
struct ValueChanged {
  std::string name{};   ///< Which one.
  Value value{};        ///< What it is now, or 0 if it is erased.
  bool erased = false;  ///< The match has no such value any more.
};

/// The client was away for so long that the server dropped its events. Tiles, contacts, players and values
/// are put right, but messages are lost.
struct EventsMissed {};

/// One of the above, or a `Contact`, a `RayShot`, a `Message` or a `Status`. Later versions may add more.
class Event {
 public:
  /// For tests of your own code.
  template <class Content>
  Event(Tick tick, Content content) : tick_(tick), content_(std::move(content)) {}

  /// When it happened.
  Tick tick() const { return tick_; }

  /// The content if it is of this type, or else null: `if (const auto* contact = event.as<Contact>())`.
  template <class Content>
  const Content* as() const {
    return std::get_if<Content>(&content_);
  }

 private:
  Tick tick_;
  std::variant<Contact, RayShot, Message, Status, TileChanged, BodyRemoved, WeaponFired, PlayerJoined,
               PlayerLeft, ValueChanged, EventsMissed>
      content_;
};

}  // namespace tilewire
