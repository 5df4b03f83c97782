#include "net/snapshot/exact_codec.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "net/codec/value_codec.hpp"
#include "net/varint.hpp"
#include "sim/math/units.hpp"
#include "tilewire/v1/packet.pb.h"

namespace tilewire::net {
namespace {

std::span<const std::int32_t> trimmed(std::span<const std::int32_t> values) {
  while (!values.empty() && values.back() == 0) values = values.first(values.size() - 1);
  return values;
}

template <std::size_t Count>
std::array<std::int32_t, Count> read_padded(const google::protobuf::RepeatedField<std::int32_t>& in) {
  std::array<std::int32_t, Count> values{};
  std::copy_n(in.begin(), std::min(Count, static_cast<std::size_t>(in.size())), values.begin());
  return values;
}

}  // namespace

// The rows are:
//   motion:  x, y, velocity x, velocity y (1/4096 tile), angle, spin (1/65536 turn)
//   command: move x, move y, held buttons, aim
void append_exact(const sim::Body& body, std::string& out) {
  using Fields = v1::ExactBody;
  const sim::Motion motion = body.motion.rounded();
  const sim::Command& command = body.rollback.command;
  const std::array motion_row{sim::to_steps(motion.position.x), sim::to_steps(motion.position.y),
                              sim::to_steps(motion.velocity.x), sim::to_steps(motion.velocity.y),
                              sim::to_turn_steps(motion.angle), sim::to_turn_steps(motion.spin)};
  const std::array command_row{command.move_x, command.move_y, static_cast<std::int32_t>(command.held),
                               command.aim};
  // Each of the five lists has a tag and a length, and the id has a tag.
  Varints<7 + motion_row.size() + command_row.size() + ControllerSetup::max_slots + sim::max_weapons +
          sim::max_passing>
      fields;
  fields.add_unsigned(varint_tag(Fields::kIdFieldNumber));
  fields.add_unsigned(number(body.id()));
  fields.add_list(Fields::kMotionFieldNumber, trimmed(motion_row), zigzag);
  fields.add_list(Fields::kCommandFieldNumber, trimmed(command_row), zigzag);
  fields.add_list(Fields::kSlotsFieldNumber, trimmed(body.rollback.slots), zigzag);
  fields.add_list(Fields::kCooldownsFieldNumber, trimmed(body.rollback.cooldowns), zigzag);
  fields.add_list(Fields::kPassingFieldNumber, body.rollback.passing, number<BodyId>);
  append_field(v1::Snapshot::kExactFieldNumber, fields.bytes(), out);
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

}  // namespace tilewire::net
