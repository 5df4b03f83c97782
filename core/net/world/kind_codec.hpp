// Encodes and decodes a kind, and the shapes and materials that tiles have too.
#pragma once

#include "net/codec/value_codec.hpp"
#include "sim/def/definition.hpp"

namespace tilewire::net {

void encode(const sim::Material& material, v1::Surface& out);
sim::Material decode(const v1::Surface& material);
void encode(const sim::Shape& shape, Repeated<v1::Convex>& out);
sim::Shape decode(const Repeated<v1::Convex>& pieces);
void encode(const sim::Kind& kind, v1::Kind& out);
sim::Kind decode(const v1::Kind& kind);

}  // namespace tilewire::net
