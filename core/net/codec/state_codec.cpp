#include "net/codec/state_codec.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "net/codec/event_codec.hpp"
#include "net/protocol.hpp"
#include "sim/math/units.hpp"

namespace tilewire::net {
namespace {

using Integers = google::protobuf::RepeatedField<std::int32_t>;
using InputRow = std::array<std::int32_t, 6>;

constexpr std::int32_t has_step = 1;
constexpr std::int32_t has_turn = 2;
constexpr std::int32_t has_riding = 4;
constexpr std::int32_t flag_span = 8;
/// A keyframe of this age belongs to a body at rest, so its exact age does not matter.
constexpr std::int64_t max_age = 1 << 20;

std::size_t zigzag_size(std::int32_t value) {
  const std::uint32_t zigzag =
      static_cast<std::uint32_t>(value) << 1 ^ static_cast<std::uint32_t>(value >> 31);
  return (static_cast<std::size_t>(std::bit_width(zigzag | 1)) + 6) / 7;
}

void write_trimmed(std::span<const std::int32_t> values, Integers& out) {
  while (!values.empty() && values.back() == 0) values = values.first(values.size() - 1);
  out.Add(values.begin(), values.end());
}

template <std::size_t Count>
std::array<std::int32_t, Count> read_padded(const Integers& in) {
  std::array<std::int32_t, Count> values{};
  std::copy_n(in.begin(), std::min(Count, static_cast<std::size_t>(in.size())), values.begin());
  return values;
}

std::int32_t wrapping_sum(std::int32_t a, std::int32_t b) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
}

std::int32_t wrapping_difference(std::int32_t a, std::int32_t b) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) - static_cast<std::uint32_t>(b));
}

}  // namespace

// The rows are:
//   motion:  x, y, velocity x, velocity y (1/4096 tile), angle, spin (1/65536 turn)
//   command: move x, move y, held buttons, aim
void encode(const sim::Body& body, v1::ExactBody& out) {
  const sim::Motion motion = body.motion.rounded();
  const sim::Command& command = body.rollback.command;
  out.set_id(number(body.id()));
  write_trimmed(std::array{sim::to_steps(motion.position.x), sim::to_steps(motion.position.y),
                           sim::to_steps(motion.velocity.x), sim::to_steps(motion.velocity.y),
                           sim::to_turn_steps(motion.angle), sim::to_turn_steps(motion.spin)},
                *out.mutable_motion());
  write_trimmed(
      std::array{command.move_x, command.move_y, static_cast<std::int32_t>(command.held), command.aim},
      *out.mutable_command());
  write_trimmed(body.rollback.slots, *out.mutable_slots());
  write_trimmed(body.rollback.cooldowns, *out.mutable_cooldowns());
  for (const BodyId id : body.rollback.passing) out.add_passing(number(id));
}

sim::BodyState decode(const v1::ExactBody& body, const sim::WorldDef& def) {
  const auto [x, y, speed_x, speed_y, angle, spin] = read_padded<6>(body.motion());
  const auto [move_x, move_y, held, aim] = read_padded<4>(body.command());
  sim::BodyState state{
      .id = BodyId{body.id()},
      .motion = {{sim::from_steps(x), sim::from_steps(y)},
                 {sim::from_steps(speed_x), sim::from_steps(speed_y)},
                 sim::from_turn_steps(angle),
                 sim::from_turn_steps(spin)},
      .rollback = {.command = sim::Command{move_x, move_y, aim, static_cast<Buttons>(held)}.sanitized(
                       def.buttons.size()),
                   .slots = read_padded<ControllerSetup::max_slots>(body.slots()),
                   .cooldowns = read_padded<sim::max_weapons>(body.cooldowns())}};
  require(
      sim::in_world(state.motion.position / 2) && std::cmp_less_equal(body.passing_size(), sim::max_passing),
      "body");
  for (const std::uint32_t id : body.passing()) state.rollback.passing.push_back(BodyId{id});
  return state;
}

// A row has these numbers. Those in brackets are present only if their flag is set.
//   id minus the previous row's id, 8 * age + flags, x, y, angle, [step x, step y], [turn], [riding]
std::size_t KeyframeWriter::append(BodyId id, const Keyframe& keyframe) {
  std::size_t bytes = 0;
  const auto add = [&](std::int32_t value) {
    snapshot_->add_keyframes(value);
    bytes += zigzag_size(value);
  };
  const bool steps = keyframe.step_x != 0 || keyframe.step_y != 0;
  const auto age = static_cast<std::int32_t>(std::min(snapshot_->tick() - number(keyframe.tick), max_age));
  add(static_cast<std::int32_t>(number(id) - number(std::exchange(previous_, id))));
  add(age * flag_span + (steps ? has_step : 0) + (keyframe.turn != 0 ? has_turn : 0) +
      (keyframe.riding != BodyId::none ? has_riding : 0));
  add(keyframe.x);
  add(keyframe.y);
  add(keyframe.angle);
  if (steps) {
    add(keyframe.step_x);
    add(keyframe.step_y);
  }
  if (keyframe.turn != 0) add(keyframe.turn);
  if (keyframe.riding != BodyId::none) add(static_cast<std::int32_t>(number(keyframe.riding)));
  return bytes;
}

void decode_keyframes(const v1::Snapshot& snapshot, std::vector<std::pair<BodyId, Keyframe>>& out) {
  constexpr std::int32_t max_coordinate = 1 << 24;
  constexpr std::int32_t max_step = 1 << 16;
  out.clear();
  int at = 0;
  const auto take = [&](std::int32_t most = std::numeric_limits<std::int32_t>::max()) {
    require(
        at < snapshot.keyframes_size() && snapshot.keyframes(at) <= most && snapshot.keyframes(at) >= -most,
        "keyframe");
    return snapshot.keyframes(at++);
  };
  for (std::int32_t id = 0; at < snapshot.keyframes_size();) {
    id = wrapping_sum(id, take());
    const std::int32_t head = take();
    require(head >= 0, "keyframe");
    Keyframe keyframe{.tick = decode_tick(snapshot.tick()) - head / flag_span,
                      .x = take(max_coordinate),
                      .y = take(max_coordinate)};
    keyframe.angle = take();
    if ((head & has_step) != 0) {
      keyframe.step_x = take(max_step);
      keyframe.step_y = take(max_step);
    }
    if ((head & has_turn) != 0) keyframe.turn = take();
    if ((head & has_riding) != 0) keyframe.riding = static_cast<BodyId>(take());
    out.emplace_back(static_cast<BodyId>(id), keyframe);
  }
}

// A row has these numbers:
//   move x, move y, held buttons, aim, view lag, view basis
// The newest input comes first. Each later row is one tick older, and stores differences from the row before.
void encode(std::span<const TimedInput> inputs, std::size_t budget, v1::Inputs& out) {
  if (inputs.empty()) return;
  out.set_newest_tick(number(inputs.back().tick));
  InputRow previous_row{};
  std::size_t bytes = 0;
  for (std::size_t back = 1; back <= std::min(inputs.size(), max_inputs); ++back) {
    const auto& [tick, command, view] = inputs[inputs.size() - back];
    const InputRow row{command.move_x, command.move_y, static_cast<std::int32_t>(command.held),
                       command.aim,    view.lag,       view.basis};
    InputRow change{};
    std::ranges::transform(row, previous_row, change.begin(), wrapping_difference);
    for (const std::int32_t value : change) bytes += zigzag_size(value);
    if (bytes > budget) break;
    out.mutable_rows()->Add(change.begin(), change.end());
    previous_row = row;
  }
}

bool decode(const v1::Inputs& inputs, std::vector<TimedInput>& out) {
  InputRow row{};
  const auto count = static_cast<std::size_t>(inputs.rows_size()) / row.size();
  if (count > max_inputs || std::cmp_less(inputs.newest_tick(), count)) return false;
  out.resize(count);
  auto next = inputs.rows().begin();
  for (std::size_t back = 0; back < count; ++back) {
    for (std::int32_t& value : row) value = wrapping_sum(value, *next++);
    out[count - 1 - back] = {Tick{inputs.newest_tick() - static_cast<std::int64_t>(back)},
                             {row[0], row[1], row[3], static_cast<Buttons>(row[2])},
                             {row[4], row[5]}};
  }
  return true;
}

}  // namespace tilewire::net
