#include "session/input_log.hpp"

#include <algorithm>

namespace tilewire::sdk {
namespace {

constexpr std::uint8_t max_pending_presses = 2;
constexpr std::size_t max_logged = 2 * net::max_input_lead;

}  // namespace

void InputLog::set(const Input& input) {
  for (std::size_t i = 0; i < pending_presses_.size(); ++i) {
    if (((input.buttons & ~input_.buttons) >> i & 1) != 0 && pending_presses_[i] < max_pending_presses)
      ++pending_presses_[i];
  }
  input_ = input;
}

void InputLog::record(Tick tick, net::View view, const sim::WorldDef& def) {
  const Buttons last_held = last_command().held;
  sim::Command command = sim::Command::from(input_);
  for (std::size_t i = 0; i < def.buttons.size(); ++i) {
    const Buttons button = Buttons{1} << i;
    if (pending_presses_[i] == 0) continue;
    // The server sees a press only as a change from up to down. So a button that is already down must first
    // be released for one tick.
    const bool was_down = (last_held & button) != 0;
    command.held = was_down ? command.held & ~button : command.held | button;
    if (!was_down) --pending_presses_[i];
  }
  command.pressed = command.held & ~last_held;
  append({tick, command.sanitized(def.buttons.size()), view});
}

void InputLog::repeat(Tick tick, net::View view) { append({tick, last_command().repeated(), view}); }

sim::Command InputLog::last_command() const { return log_.empty() ? sim::Command{} : log_.back().command; }

void InputLog::append(const net::TimedInput& input) {
  if (log_.size() == max_logged) log_.erase(log_.begin());
  log_.push_back(input);
}

sim::Command InputLog::command_at(Tick tick, const sim::WorldDef& def) const {
  const auto after = std::ranges::upper_bound(log_, tick, {}, &net::TimedInput::tick);
  if (after == log_.begin()) return {};
  const net::TimedInput& last = *std::prev(after);
  if (last.tick == tick) return last.command;
  return tick - last.tick <= def.ticks(sim::input_patience_seconds) ? last.command.repeated()
                                                                    : sim::Command{};
}

std::span<const net::TimedInput> InputLog::unacknowledged(net::PacketNumber packet) {
  std::size_t first = log_.size();
  while (first > 0 && log_[first - 1].tick > acknowledged_ &&
         (first == log_.size() || log_[first].tick - log_[first - 1].tick == 1))
    --first;
  if (first < log_.size()) packets_.emplace_back(packet, log_.back().tick);
  if (packets_.size() > max_logged) packets_.pop_front();
  return std::span(log_).subspan(first);
}

void InputLog::on_delivery(net::DeliveryStatus delivery) {
  for (; delivery.delivered && !packets_.empty() && packets_.front().first <= delivery.number;
       packets_.pop_front()) {
    if (packets_.front().first == delivery.number) acknowledged_ = packets_.front().second;
  }
}

void InputLog::restart() {
  const Input current = input_;
  *this = {};
  input_ = current;
}

void InputLog::forget_before(Tick tick) {
  const auto kept = std::ranges::upper_bound(log_, std::min(tick, acknowledged_), {}, &net::TimedInput::tick);
  // One older input is kept, because `command_at` repeats it for ticks that have no input.
  if (kept != log_.begin()) log_.erase(log_.begin(), std::prev(kept));
}

}  // namespace tilewire::sdk
