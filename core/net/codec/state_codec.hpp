// Motion and inputs as packed rows of integers.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "net/codec/inputs.hpp"
#include "net/codec/keyframe.hpp"
#include "tilewire/v1/packet.pb.h"

namespace tilewire::net {

/// All that a client needs to simulate a body on from a tick.
struct ExactState {
  BodyId id{};
  sim::Motion motion{};
  sim::RollbackState rollback{};

  static ExactState of(const sim::Body& body) { return {body.id(), body.motion.rounded(), body.rollback}; }
  bool operator==(const ExactState&) const = default;
};

void encode(const sim::Body& body, v1::ExactBody& out);
ExactState decode(const v1::ExactBody& body, const sim::WorldDef& def);

/// Appends keyframes to a snapshot, and counts what they cost.
class KeyframeWriter {
 public:
  /// No row is longer.
  static constexpr std::size_t max_row_bytes = 45;

  explicit KeyframeWriter(v1::Snapshot& snapshot) : snapshot_(&snapshot) {}
  /// Returns the row's size in bytes.
  std::size_t append(BodyId id, const Keyframe& keyframe);

 private:
  v1::Snapshot* snapshot_;
  BodyId previous_{};
};

void decode_keyframes(const v1::Snapshot& snapshot, std::vector<std::pair<BodyId, Keyframe>>& out);

/// Writes the newest of these inputs, as many as fit. Their ticks follow each other.
void encode(std::span<const TimedInput> inputs, std::size_t budget, v1::Inputs& out);
/// Oldest first. False if the rows are malformed.
bool decode(const v1::Inputs& inputs, std::vector<TimedInput>& out);

}  // namespace tilewire::net
