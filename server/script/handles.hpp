// Bodies, players and teams, as they pass between C++ and the rules in Lua. A team is its name.
#pragma once

#include "lua/geometry.hpp"
#include "script/runtime.hpp"

namespace tilewire::lua {

/// A body in Lua. A contact's or a ray's party is the same object, so that it can be used as the body.
struct BodyHandle {
  /// What a `Party` says of the body, which can still be read when the body is gone. The name of its kind is
  /// the object's user value.
  struct PartyFacts {
    Team team{};
    PlayerId player{};
    PlayerId owner{};
    std::optional<std::int64_t> tag{};
  };

  Body body;
  std::optional<PartyFacts> party{};
};

/// `match.level` in Lua.
struct CurrentLevel {};

template <>
const Class& class_for<BodyHandle>();
template <>
const Class& class_for<Player>();
template <>
const Class& class_for<Match>();
template <>
const Class& class_for<CurrentLevel>();

void push(Call call, const Body& body);
void push(Call call, const Player& player);
/// Pushes a player who may have left, or nil for none.
void push(Call call, PlayerId player);
void push(Call call, Team team);
void push(Call call, const Party& party);
void push(Call call, Cell cell);

Body to_body(const Argument& value);
Player to_player(const Argument& value);
/// Takes a body, or the tiles or the edge of a contact.
Party to_party(const Argument& value);
/// Takes a name, or nil for none.
Team to_team(const Argument& value);
Cell to_cell(const Argument& value);
/// Takes a name, a list of names, or an integer mask.
Categories to_categories(const Argument& value);
/// Takes `{ name = ..., data = ... }`, or the same two in a list.
Message to_message(const Argument& value);

}  // namespace tilewire::lua
