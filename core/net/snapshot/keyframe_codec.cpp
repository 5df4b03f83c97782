#include "net/snapshot/keyframe_codec.hpp"

#include <algorithm>

#include "net/codec/event_codec.hpp"
#include "tilewire/v1/packet.pb.h"

// A row has these numbers. Those in brackets are present only if their flag is set.
//   id minus the previous row's id, 8 * age + flags, x, y, angle, [step x, step y], [turn], [riding]

namespace tilewire::net {
namespace {

constexpr std::int32_t has_step = 1;
constexpr std::int32_t has_turn = 2;
constexpr std::int32_t has_riding = 4;
constexpr std::int32_t flag_span = 8;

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

void EncodedKeyframe::append(BodyId id, BodyId previous, Tick now, std::string& out) const {
  Varints<9> row;
  row.add(static_cast<std::int32_t>(number(id) - number(previous)));
  row.add(age_on_wire(tick_, now) * flag_span + flags_);
  row.add_all(numbers_);
  out += row.bytes();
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
  int at = 0;
  const auto take = [&] {
    require(at < snapshot.keyframes_size(), "keyframe");
    return snapshot.keyframes(at++);
  };
  for (std::int32_t id = 0; at < snapshot.keyframes_size();) {
    id = wrapping_sum(id, take());
    const std::int32_t head = take();
    require(head >= 0, "keyframe");
    Keyframe keyframe{.tick = decode_tick(snapshot.tick()) - head / flag_span, .x = take(), .y = take()};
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

}  // namespace tilewire::net
