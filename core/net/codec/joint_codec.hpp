// Encodes and decodes a joint.
#pragma once

#include "net/codec/value_codec.hpp"
#include "sim/def/joint.hpp"
#include "tilewire/v1/event.pb.h"

namespace tilewire::net {

void encode(const sim::Joint& joint, v1::Joint& out);
sim::Joint decode(const v1::Joint& message, int tick_rate);

}  // namespace tilewire::net
