// The C++ structs that the rules get, as Lua tables: contacts, rays, messages, the status and map objects.
#pragma once

#include "script/handles.hpp"
#include "tilewire/mode.hpp"

namespace tilewire::lua {

void push(Call call, const Contact& contact);
void push(Call call, const RayHit& hit);
void push(Call call, const RayShot& shot);
void push(Call call, const Message& message);
void push(Call call, const JoinRequest& request);
void push(Call call, const Status& status);
void push(Call call, const LeaderboardEntry& entry);
/// Pushes nil for null.
void push(Call call, const MapObject* object);
inline void push(Call call, const MapObject& object) { push(call, &object); }
void push(Call call, Removal why);

/// Pushes a plain table of values.
void push_values(Call call, const Values& values, const std::vector<std::string>& booleans);

/// Throws an `Error` unless a side of a contact can have this name: a kind, a tile class or "edge".
void require_party_name(const sim::WorldDef& def, std::string_view name);

}  // namespace tilewire::lua
