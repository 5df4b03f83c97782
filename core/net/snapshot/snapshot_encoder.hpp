// Collects the bodies of one snapshot as bytes, and keeps count of their size.
//
// Most of those bytes are the same for all clients. Copying them costs much less than filling a message for
// each client, and having Protocol Buffers measure and serialize it.
#pragma once

#include <string>
#include <string_view>

#include "net/protocol.hpp"
#include "net/snapshot/keyframe_codec.hpp"
#include "net/snapshot/plain_body.hpp"
#include "net/snapshot/removal_codec.hpp"

namespace tilewire::v1 {
class BodyFacts;
}

namespace tilewire::net {

/// A function that takes a `limit` adds nothing, and returns false, if `size` would then be over it.
class SnapshotEncoder {
 public:
  /// The room that `add_keyframe` may need.
  static constexpr std::size_t keyframe_room = EncodedKeyframe::max_row_bytes + 3;

  /// Starts an empty snapshot, and keeps the memory of the last one.
  void start(Tick tick, SnapshotFormat format);
  /// Without the tick.
  std::size_t size() const { return size_; }

  /// `field` comes from `append_exact`.
  bool add_exact(std::string_view field, std::size_t limit);
  bool add_facts(const v1::BodyFacts& facts, std::size_t limit);
  bool add_plain_body(const PlainRows::Row& row, std::size_t limit);
  bool add_departure(const Departure& departure, std::size_t limit);
  void add_keyframe(BodyId id, const EncodedKeyframe& keyframe);

  /// Replaces `out` with the serialized `Snapshot`. More fields can be appended to it.
  void finish(std::string& out) const;

 private:
  bool take_room(std::size_t bytes, std::size_t limit);
  bool add_message(int field, const google::protobuf::MessageLite& message, std::size_t limit);
  template <class Rows>
  bool add_row(const typename Rows::Row& row, Rows& rows, std::string& list, std::size_t limit);

  Tick tick_{};
  SnapshotFormat format_{};
  std::size_t size_ = 0;
  /// Whole fields, each with its tag and length.
  std::string messages_;
  // The contents of the packed lists, and what the next row of each is relative to.
  std::string keyframes_;
  EncodedKeyframe::Previous last_keyframe_;
  std::string plain_bodies_;
  PlainRows plain_rows_;
  std::string removals_;
  RemovalRows removal_rows_;
};

}  // namespace tilewire::net
