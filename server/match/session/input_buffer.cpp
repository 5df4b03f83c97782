#include "match/session/input_buffer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "net/protocol.hpp"

namespace tilewire::match {
namespace {

/// This is enough for a double jump during one outage. More would let a client save up presses.
constexpr std::uint8_t max_late_presses = 3;

}  // namespace

InputBuffer::InputBuffer(const sim::WorldDef& def, Tick stepped)
    : button_count_(def.buttons.size()),
      timeout_ticks_(def.ticks(sim::input_patience_seconds)),
      received_through_(stepped) {}

std::size_t InputBuffer::receive(std::span<const net::TimedInput> inputs, Tick stepped) {
  if (inputs.empty()) return 0;
  const Tick newest = inputs.back().tick;
  if (newest <= received_through_ || newest - stepped > net::max_input_lead) return 0;
  if (const std::int64_t spare = newest - stepped - 1; !timing_ || spare < timing_->spare)
    timing_ = {newest, spare};

  std::size_t late = 0;
  for (net::TimedInput input : inputs) {
    if (input.tick <= received_through_) continue;
    input.command.pressed = input.command.held & ~last_held_;
    input.command = input.command.sanitized(button_count_);
    last_held_ = input.command.held;
    if (input.tick > stepped) {
      waiting_.push_back(input);
      continue;
    }
    ++late;
    for (Buttons rest = input.command.pressed; rest != 0; rest &= rest - 1) {
      std::uint8_t& count = late_presses_[static_cast<std::size_t>(std::countr_zero(rest))];
      if (count < max_late_presses) ++count;
    }
    any_late_ |= input.command.pressed;
    current_ = {stepped, input.command.repeated(), input.view};
  }
  received_through_ = newest;
  return late;
}

net::TimedInput InputBuffer::take(Tick tick) {
  if (!waiting_.empty() && waiting_.front().tick <= tick) {
    current_ = waiting_.front();
    waiting_.erase(waiting_.begin());
  } else if (tick - current_.tick > timeout_ticks_) {
    current_.command = {};
  }
  net::TimedInput input{tick, current_.command, current_.view};
  current_.command.pressed = 0;

  for (Buttons rest = any_late_ & ~input.command.pressed; rest != 0; rest &= rest - 1) {
    const int button = std::countr_zero(rest);
    input.command.pressed |= Buttons{1} << button;
    if (--late_presses_[static_cast<std::size_t>(button)] == 0) any_late_ &= ~(Buttons{1} << button);
  }
  input.command.held |= input.command.pressed;
  return input;
}

sim::NextCommand InputBuffer::next_change(const net::TimedInput& taken) const {
  if (waiting_.empty()) return {};
  const sim::Command newest = waiting_.back().command.repeated();
  const auto acts_alike = [&](const net::TimedInput& input) {
    return input.command.move_x == newest.move_x && input.command.move_y == newest.move_y &&
           input.command.held == newest.held;
  };
  if (acts_alike(taken)) return {};
  const auto first = std::find_if_not(waiting_.rbegin(), waiting_.rend(), acts_alike).base();
  return {static_cast<std::int32_t>(first->tick - taken.tick + 1), newest};
}

std::optional<InputBuffer::Timing> InputBuffer::take_timing() { return std::exchange(timing_, std::nullopt); }

}  // namespace tilewire::match
