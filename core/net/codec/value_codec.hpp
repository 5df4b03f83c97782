// Encodes and decodes the small messages that larger ones are built from. Every `decode` function in the core
// throws an `Error` for data that the rest of the program could not safely use.
#pragma once

#include <optional>

#include "sim/def/filter.hpp"
#include "tilewire/types.hpp"
#include "tilewire/v1/world.pb.h"

namespace tilewire::net {

template <class Message>
using Repeated = google::protobuf::RepeatedPtrField<Message>;

/// Throws an `Error` with the text "malformed `what`" if the condition is false.
void require(bool condition, std::string_view what);

/// An optional field of a message.
template <class T>
std::optional<T> when(bool present, T value) {
  return present ? std::optional<T>(std::move(value)) : std::nullopt;
}

void encode(Vec2 v, v1::Vec2& out);
Vec2 decode(const v1::Vec2& v);
void encode(const Rect& rect, v1::Rect& out);
Rect decode(const v1::Rect& rect);
void encode(const sim::Mask& mask, v1::Mask& out);
sim::Mask decode(const v1::Mask& mask);
void encode(const sim::Filter& filter, v1::Filter& out);
sim::Filter decode(const v1::Filter& filter);
void encode(std::string_view name, const Value& value, v1::Value& out);
std::optional<Value> decode(const v1::Value& value);
/// Adds a value of a body or a kind. `booleans` are the names of those that were given as true or false.
void add_value(const Values::value_type& value, const std::vector<std::string>& booleans,
               Repeated<v1::Value>& out);
Values decode(const Repeated<v1::Value>& values);
std::vector<std::string> decode_booleans(const Repeated<v1::Value>& values);
BodyType decode(v1::BodyType type);
Team decode_team(std::uint32_t team, std::size_t teams);

}  // namespace tilewire::net
