#include "net/snapshot/keyframe_codec.hpp"

#include <algorithm>

#include "net/codec/event_codec.hpp"
#include "tilewire/v1/packet.pb.h"

// A row has these numbers. Those in brackets are present only if their flag is set.
//   id minus the previous row's id, head, x, y, angle, [step x, step y], [turn], [riding]
// The head is 8 * age + flags. A short row leaves out a head that is the same as in the row before. Its first
// number is doubled, and is odd if a head follows.

namespace tilewire::net {
namespace {

constexpr std::int32_t has_step = 1;
constexpr std::int32_t has_turn = 2;
constexpr std::int32_t has_riding = 4;
constexpr std::int32_t flag_span = 8;

void decode_keyframe_rows(const google::protobuf::RepeatedField<std::int32_t>& rows, bool are_short, Tick now,
                          std::vector<std::pair<BodyId, Keyframe>>& out) {
  auto next = rows.begin();
  const auto take = [&] {
    require(next != rows.end(), "keyframe");
    return *next++;
  };
  for (std::int32_t id = 0, head = 0; next != rows.end();) {
    const std::int32_t first = take();
    // An id has 31 bits, so doubling the difference between two loses nothing.
    id = wrapping_sum(id, are_short ? first >> 1 : first) & INT32_MAX;
    if (!are_short || (first & 1) != 0) head = take();
    require(head >= 0, "keyframe");
    Keyframe keyframe{.tick = now - head / flag_span, .x = take(), .y = take()};
    keyframe.angle = take();
    if ((head & has_step) != 0) {
      keyframe.step_x = take();
      keyframe.step_y = take();
    }
    if ((head & has_turn) != 0) keyframe.turn = take();
    if ((head & has_riding) != 0) keyframe.riding = static_cast<BodyId>(take());
    check_keyframe(keyframe);
    out.emplace_back(static_cast<BodyId>(id), keyframe);
  }
}

}  // namespace

EncodedKeyframe::EncodedKeyframe(const Keyframe& keyframe) : tick_(keyframe.tick) {
  for (const std::int32_t value : {keyframe.x, keyframe.y, keyframe.angle}) numbers_.add(value);
  if (keyframe.step_x != 0 || keyframe.step_y != 0) {
    flags_ |= has_step;
    numbers_.add(keyframe.step_x);
    numbers_.add(keyframe.step_y);
  }
  if (keyframe.turn != 0) {
    flags_ |= has_turn;
    numbers_.add(keyframe.turn);
  }
  if (keyframe.riding != BodyId::none) {
    flags_ |= has_riding;
    numbers_.add(static_cast<std::int32_t>(number(keyframe.riding)));
  }
}

void EncodedKeyframe::append(BodyId id, Tick now, SnapshotFormat format, Previous& previous,
                             std::string& out) const {
  const std::uint32_t id_step = number(id) - number(previous.id);
  const std::int32_t head = age_on_wire(tick_, now) * flag_span + flags_;
  const bool is_short = format == SnapshotFormat::dense;
  const bool has_head = !is_short || head != previous.head;
  append_varint(zigzag(static_cast<std::int32_t>(is_short ? 2 * id_step + (has_head ? 1 : 0) : id_step)),
                out);
  if (has_head) append_varint(zigzag(head), out);
  out += numbers_.bytes();
  previous = {id, head};
}

std::int32_t age_on_wire(Tick keyframe, Tick now) {
  constexpr std::int64_t max_age = 1 << 20;
  return static_cast<std::int32_t>(std::min(now - keyframe, max_age));
}

void check_keyframe(const Keyframe& keyframe) {
  const auto within = [](std::int32_t value, std::int32_t most) { return value >= -most && value <= most; };
  constexpr std::int32_t max_coordinate = 1 << 24;
  constexpr std::int32_t max_step = 1 << 16;
  require(within(keyframe.x, max_coordinate) && within(keyframe.y, max_coordinate) &&
              within(keyframe.step_x, max_step) && within(keyframe.step_y, max_step),
          "keyframe");
}

void decode_keyframes(const v1::Snapshot& snapshot, std::vector<std::pair<BodyId, Keyframe>>& out) {
  const Tick now = decode_tick(snapshot.tick());
  decode_keyframe_rows(snapshot.keyframes(), false, now, out);
  decode_keyframe_rows(snapshot.short_keyframes(), true, now, out);
}

}  // namespace tilewire::net
