// Converts game events and body properties to and from their Protocol Buffers messages.
#pragma once

#include "net/codec/game_event.hpp"
#include "net/codec/value_codec.hpp"
#include "tilewire/v1/event.pb.h"

namespace tilewire::net {

/// An event lists at most this many cells, so that it fits in one packet.
inline constexpr std::size_t max_event_cells = 64;

/// Does not write the body's values, because each client may see different ones.
void encode(const sim::BodyProperties& properties, const sim::WorldDef& def, v1::BodyFacts& out);
sim::BodyProperties decode(const v1::BodyFacts& message, const sim::WorldDef& def);
void encode(const sim::ContactEvent& event, v1::Contact& out);
sim::ContactEvent decode(const v1::Contact& contact, const sim::WorldDef& def);
void encode(const Message& message, v1::GameMessage& out);
Message decode(const v1::GameMessage& message);
void encode(const GameEvent& event, v1::Event& out);
GameEvent decode(const v1::Event& message, const sim::WorldDef& def);
Tick decode_tick(std::int64_t tick);
Removal decode(v1::Removal reason);

}  // namespace tilewire::net
