// Encodes body states, keyframes and inputs as packed rows of integers.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "net/codec/inputs.hpp"
#include "net/codec/keyframe.hpp"
#include "tilewire/v1/packet.pb.h"

namespace tilewire::net {

void encode(const sim::Body& body, v1::ExactBody& out);
sim::BodyState decode(const v1::ExactBody& body, const sim::WorldDef& def);

/// Appends keyframes to a snapshot, and reports their encoded size.
class KeyframeWriter {
 public:
  /// The largest encoded size of one keyframe.
  static constexpr std::size_t max_row_bytes = 45;

  explicit KeyframeWriter(v1::Snapshot& snapshot) : snapshot_(&snapshot) {}
  /// Returns the row's size in bytes.
  std::size_t append(BodyId id, const Keyframe& keyframe);

 private:
  v1::Snapshot* snapshot_;
  BodyId previous_{};
};

void decode_keyframes(const v1::Snapshot& snapshot, std::vector<std::pair<BodyId, Keyframe>>& out);

/// Writes as many of the newest inputs as fit in `budget` bytes. The inputs must have consecutive ticks.
void encode(std::span<const TimedInput> inputs, std::size_t budget, v1::Inputs& out);
/// Fills `out` with the oldest input first. Returns false if the rows are malformed.
bool decode(const v1::Inputs& inputs, std::vector<TimedInput>& out);

}  // namespace tilewire::net
