#include "net/snapshot/exact_codec.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "net/codec/value_codec.hpp"
#include "net/varint.hpp"
#include "sim/math/units.hpp"
#include "sim/physics/physics.hpp"
#include "sim/store/step_values.hpp"
#include "tilewire/v1/packet.pb.h"

namespace tilewire::net {
namespace {

/// Only a solver that diverges reaches these, and with much more a client's would overflow.
constexpr float largest_impulse = 1e18F;
constexpr float largest_velocity = 1e6F;

template <class Number, std::size_t Count>
std::span<const Number> trimmed(const std::array<Number, Count>& all) {
  std::span<const Number> values = all;
  while (!values.empty() && values.back() == 0) values = values.first(values.size() - 1);
  return values;
}

template <std::size_t Count, class Number>
std::array<Number, Count> read_padded(const google::protobuf::RepeatedField<Number>& in) {
  std::array<Number, Count> values{};
  std::copy_n(in.begin(), std::min(Count, static_cast<std::size_t>(in.size())), values.begin());
  return values;
}

std::array<std::int32_t, 4> row_of(const sim::Command& command) {
  return {command.move_x, command.move_y, static_cast<std::int32_t>(command.held), command.aim};
}

sim::Command command_of(std::span<const std::int32_t, 4> row, const sim::WorldDef& def) {
  return sim::Command{row[0], row[1], row[3], static_cast<Buttons>(row[2])}.sanitized(def.buttons.size());
}

/// The rare fields of dense snapshots. Few bodies need any, so speed matters little here.
std::string dense_fields(const sim::Body& body, const sim::SolverState& solver, bool is_own) {
  const sim::RollbackState& rollback = body.rollback;
  const std::vector<double> ammo = is_own ? sim::ammo_of(body) : std::vector<double>();
  const std::array movement{rollback.knockback.x, rollback.knockback.y, rollback.knockback.age,
                            rollback.dropping, rollback.climbing ? 1 : 0};
  if (trimmed(movement).empty() && ammo.empty() && solver == sim::SolverState{}) return {};
  thread_local v1::ExactBody out;
  out.Clear();
  for (const std::int32_t value : trimmed(movement)) out.add_movement(value);
  for (const double value : ammo) out.add_ammo(value);
  out.set_rest(static_cast<v1::ExactBody::Rest>(solver.rest));
  out.set_sleep_time(solver.sleep_time);
  if (solver.unrounded) {
    for (const float value : trimmed(*solver.unrounded)) out.add_unrounded(value);
  }
  for (const sim::CachedImpulse& impulse : solver.impulses) {
    if (!(std::abs(impulse.value) <= largest_impulse)) continue;
    out.add_impulse_keys(impulse.key);
    out.add_impulses(impulse.value);
  }
  return out.SerializeAsString();
}

sim::SolverState decode_solver_state(const v1::ExactBody& body) {
  const auto all_within = [](const auto& values, float most) {
    return std::ranges::all_of(values, [&](auto value) { return std::abs(value) <= most; });
  };
  require(v1::ExactBody::Rest_IsValid(body.rest()) && std::isfinite(body.sleep_time()) &&
              all_within(body.unrounded(), largest_velocity) &&
              all_within(body.impulses(), largest_impulse) &&
              body.impulse_keys_size() == body.impulses_size() &&
              std::cmp_less_equal(body.impulses_size(), sim::SolverState::max_impulses) &&
              std::ranges::is_sorted(body.impulse_keys()),
          "body");
  sim::SolverState solver{static_cast<sim::SolverState::Rest>(body.rest()), body.sleep_time(),
                          when(body.unrounded_size() > 0, read_padded<6>(body.unrounded()))};
  for (int i = 0; i < body.impulses_size(); ++i)
    solver.impulses.push_back({body.impulse_keys(i), body.impulses(i)});
  return solver;
}

sim::Motion decode_motion(const v1::ExactBody& body) {
  if (body.unrounded_size() > 0) {
    const auto [x, y, angle, speed_x, speed_y, spin] = read_padded<6>(body.unrounded());
    return sim::Motion{{x, y}, {speed_x, speed_y}, sim::to_degrees(angle), sim::to_degrees(spin)}.rounded();
  }
  const auto [x, y, speed_x, speed_y, angle, spin] = read_padded<6>(body.motion());
  return {{sim::from_steps(x), sim::from_steps(y)},
          {sim::from_steps(speed_x), sim::from_steps(speed_y)},
          sim::from_turn_steps(angle),
          sim::from_turn_steps(spin)};
}

}  // namespace

// The rows are:
//   motion:  x, y, velocity x, velocity y (1/4096 tile), angle, spin (1/65536 turn)
//   command: move x, move y, held buttons, aim
void append_exact(const sim::Body& body, SnapshotFormat format, bool is_own, std::string& out) {
  using Fields = v1::ExactBody;
  const bool is_dense = format == SnapshotFormat::dense;
  const sim::SolverState solver = is_dense ? sim::Physics::solver_state(body) : sim::SolverState{};
  const sim::Motion motion = body.motion.rounded();
  const std::array motion_row{sim::to_steps(motion.position.x), sim::to_steps(motion.position.y),
                              sim::to_steps(motion.velocity.x), sim::to_steps(motion.velocity.y),
                              sim::to_turn_steps(motion.angle), sim::to_turn_steps(motion.spin)};
  const std::array command_row = row_of(body.rollback.command);
  // Each of the five lists has a tag and a length, and the id has a tag.
  Varints<7 + motion_row.size() + command_row.size() + ControllerSetup::max_slots + sim::max_weapons +
          sim::max_passing>
      fields;
  fields.add_unsigned(varint_tag(Fields::kIdFieldNumber));
  fields.add_unsigned(number(body.id()));
  if (!solver.unrounded) fields.add_list(Fields::kMotionFieldNumber, trimmed(motion_row), zigzag);
  fields.add_list(Fields::kCommandFieldNumber, trimmed(command_row), zigzag);
  fields.add_list(Fields::kSlotsFieldNumber, trimmed(body.rollback.slots), zigzag);
  fields.add_list(Fields::kCooldownsFieldNumber, trimmed(body.rollback.cooldowns), zigzag);
  fields.add_list(Fields::kPassingFieldNumber, body.rollback.passing, number<BodyId>);
  Varints<2 + command_row.size()> upcoming;
  if (const sim::NextCommand& next = body.rollback.next_command; is_dense && !is_own && next.ticks > 0) {
    const auto [move_x, move_y, held, aim] = row_of(next.command);
    const std::array next_row{next.ticks, move_x, move_y, held, aim};
    upcoming.add_list(Fields::kNextCommandFieldNumber, trimmed(next_row), zigzag);
  }
  const std::string more = is_dense ? dense_fields(body, solver, is_own) : "";
  append_varint(length_delimited_tag(v1::Snapshot::kExactFieldNumber), out);
  append_varint(fields.bytes().size() + upcoming.bytes().size() + more.size(), out);
  out.append(fields.bytes()).append(upcoming.bytes()).append(more);
}

bool differs_for_own_player(const sim::Body& body) {
  return body.rollback.next_command.ticks > 0 || sim::has_step_values(*body.kind);
}

sim::BodyState decode(const v1::ExactBody& body, const sim::WorldDef& def) {
  const std::array next = read_padded<5>(body.next_command());
  const auto [knock_x, knock_y, knock_age, dropping, climbing] = read_padded<5>(body.movement());
  sim::BodyState state{.id = BodyId{body.id()},
                       .rollback = {.command = command_of(read_padded<4>(body.command()), def),
                                    .next_command = {next[0], command_of(std::span(next).last<4>(), def)},
                                    .slots = read_padded<ControllerSetup::max_slots>(body.slots()),
                                    .cooldowns = read_padded<sim::max_weapons>(body.cooldowns()),
                                    .knockback = {knock_x, knock_y, knock_age},
                                    .dropping = dropping,
                                    .climbing = climbing != 0},
                       .solver = decode_solver_state(body),
                       .ammo = {body.ammo().begin(), body.ammo().end()}};
  state.motion = decode_motion(body);
  require(sim::in_world(state.motion.position / 2) &&
              std::cmp_less_equal(body.passing_size(), sim::max_passing) && knock_age >= 0 && next[0] >= 0 &&
              state.ammo.size() <= sim::max_weapons &&
              std::ranges::all_of(state.ammo, [](double left) { return std::isfinite(left); }),
          "body");
  for (const std::uint32_t id : body.passing()) state.rollback.passing.push_back(BodyId{id});
  return state;
}

}  // namespace tilewire::net
