#include "net/snapshot/snapshot_encoder.hpp"

#include "tilewire/v1/packet.pb.h"

namespace tilewire::net {
namespace {

/// The tag and the length of a field in a packet.
constexpr std::size_t field_framing = 3;

}  // namespace

void SnapshotEncoder::start(Tick tick, SnapshotFormat format) {
  tick_ = tick;
  format_ = format;
  size_ = 0;
  for (std::string* bytes : {&messages_, &keyframes_, &plain_bodies_, &removals_}) bytes->clear();
  last_keyframe_ = {};
  plain_rows_ = {};
  removal_rows_ = {};
}

bool SnapshotEncoder::take_room(std::size_t bytes, std::size_t limit) {
  if (size_ + bytes > limit) return false;
  size_ += bytes;
  return true;
}

bool SnapshotEncoder::add_message(int field, const google::protobuf::MessageLite& message,
                                  std::size_t limit) {
  if (!take_room(message.ByteSizeLong() + field_framing, limit)) return false;
  append_field(field, message.SerializeAsString(), messages_);
  return true;
}

template <class Rows>
bool SnapshotEncoder::add_row(const typename Rows::Row& row, Rows& rows, std::string& list,
                              std::size_t limit) {
  const auto encoded = rows.encode(row);
  if (!take_room(encoded.bytes().size() + (list.empty() ? field_framing : 0), limit)) return false;
  list += encoded.bytes();
  rows.advance(row);
  return true;
}

bool SnapshotEncoder::add_exact(std::string_view field, std::size_t limit) {
  if (!take_room(field.size(), limit)) return false;
  messages_ += field;
  return true;
}

bool SnapshotEncoder::add_facts(const v1::BodyFacts& facts, std::size_t limit) {
  return add_message(v1::Snapshot::kFactsFieldNumber, facts, limit);
}

bool SnapshotEncoder::add_plain_body(const PlainRows::Row& row, std::size_t limit) {
  return add_row(row, plain_rows_, plain_bodies_, limit);
}

bool SnapshotEncoder::add_departure(const Departure& departure, std::size_t limit) {
  if (format_ == SnapshotFormat::dense)
    return add_row(removal_row(departure, tick_), removal_rows_, removals_, limit);
  v1::Gone gone;
  encode(departure, tick_, gone);
  return add_message(v1::Snapshot::kGoneFieldNumber, gone, limit);
}

void SnapshotEncoder::add_keyframe(BodyId id, const EncodedKeyframe& keyframe) {
  const std::size_t before = keyframes_.size();
  keyframe.append(id, tick_, format_, last_keyframe_, keyframes_);
  size_ += keyframes_.size() - before + (before == 0 ? field_framing : 0);
}

void SnapshotEncoder::finish(std::string& out) const {
  out.clear();
  append_varint(varint_tag(v1::Snapshot::kTickFieldNumber), out);
  append_varint(static_cast<std::uint64_t>(tick_), out);
  out += messages_;
  append_field(format_ == SnapshotFormat::dense ? v1::Snapshot::kShortKeyframesFieldNumber
                                                : v1::Snapshot::kKeyframesFieldNumber,
               keyframes_, out);
  append_field(v1::Snapshot::kPlainBodiesFieldNumber, plain_bodies_, out);
  append_field(v1::Snapshot::kRemovalsFieldNumber, removals_, out);
}

}  // namespace tilewire::net
