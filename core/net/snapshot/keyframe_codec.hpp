// Encodes keyframes as the rows of `Snapshot.keyframes` and `Snapshot.short_keyframes`.
#pragma once

#include <utility>
#include <vector>

#include "net/snapshot/keyframe.hpp"
#include "net/varint.hpp"

namespace tilewire::v1 {
class Snapshot;
}

namespace tilewire::net {

/// The part of a keyframe's row that is the same in every snapshot, encoded once for all clients.
class EncodedKeyframe {
 public:
  static constexpr std::size_t max_row_bytes = 9 * max_varint_bytes;

  EncodedKeyframe() = default;
  explicit EncodedKeyframe(const Keyframe& keyframe);

  /// What the next row of a list is relative to.
  struct Previous {
    BodyId id{};
    std::int32_t head = 0;
  };

  /// Appends the whole row, for the snapshot of tick `now`.
  void append(BodyId id, Tick now, SnapshotFormat format, Previous& previous, std::string& out) const;

 private:
  Tick tick_{};
  std::int32_t flags_ = 0;
  Varints<7> numbers_;
};

/// A keyframe's age in a snapshot. A very old one is of a body at rest, so its exact age does not matter.
std::int32_t age_on_wire(Tick keyframe, Tick now);
/// Throws an `Error` for a keyframe that no server would make.
void check_keyframe(const Keyframe& keyframe);
/// Appends the snapshot's keyframes, of either format, to `out`.
void decode_keyframes(const v1::Snapshot& snapshot, std::vector<std::pair<BodyId, Keyframe>>& out);

}  // namespace tilewire::net
