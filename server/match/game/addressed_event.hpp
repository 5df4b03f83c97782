// An event of a match, together with who may receive it.
#pragma once

#include <optional>

#include "net/codec/game_event.hpp"

namespace tilewire::match {

struct AddressedEvent {
  net::GameEvent event{};
  /// If either is set, only that player or team gets the event.
  PlayerId only_player{};
  Team only_team{};
  /// For a ray that hit a body: the same ray as it looks to a client that cannot see that body.
  std::optional<net::RayEvent> ray_without_target{};
};

}  // namespace tilewire::match
