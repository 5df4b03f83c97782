// Encodes inputs as packed rows of integers.
#pragma once

#include <span>
#include <vector>

#include "net/codec/inputs.hpp"
#include "tilewire/v1/packet.pb.h"

namespace tilewire::net {

/// Writes as many of the newest inputs as fit in `budget` bytes. The inputs must have consecutive ticks.
void encode(std::span<const TimedInput> inputs, std::size_t budget, v1::Inputs& out);
/// Fills `out` with the oldest input first. Returns false if the rows are malformed.
bool decode(const v1::Inputs& inputs, std::vector<TimedInput>& out);

}  // namespace tilewire::net
