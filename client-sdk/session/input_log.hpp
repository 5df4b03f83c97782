// The player's inputs, one for each tick. An input is kept until the server has acknowledged it and rollback
// no longer needs it.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "net/channel/channel.hpp"
#include "net/codec/inputs.hpp"
#include "sim/def/definition.hpp"

namespace tilewire::sdk {

class InputLog {
 public:
  /// Sets the current input, which `record` samples.
  void set(const Input& input);
  /// Stores the current input for a tick, which must be later than all recorded ticks.
  void record(Tick tick, net::View view, const sim::WorldDef& def);
  /// Like `record`, but stores the last recorded input again.
  void repeat(Tick tick, net::View view);
  /// Returns the command that the server will use for a tick, provided that the inputs arrive in time.
  sim::Command command_at(Tick tick, const sim::WorldDef& def) const;

  /// Returns the newest consecutive inputs that the server has not acknowledged, and notes that they are sent
  /// in the packet with this number.
  std::span<const net::TimedInput> unacknowledged(net::PacketNumber packet);
  void on_delivery(net::DeliveryStatus delivery);
  /// Call this when the packet numbers restart.
  void forget_packets() { packets_.clear(); }
  /// Drops all recorded inputs. Call this when the ticks start afresh, in a new world.
  void restart();
  /// Drops old inputs. The caller promises that no rollback will go back before this tick.
  void forget_before(Tick tick);

 private:
  sim::Command last_command() const;
  void append(const net::TimedInput& input);

  Input input_;
  /// For each button, the number of presses that have not been recorded in an input yet.
  std::array<std::uint8_t, sim::max_buttons> pending_presses_{};
  /// The newest input is never dropped.
  std::vector<net::TimedInput> log_;
  /// The number of each packet in flight, and the tick of the newest input in it.
  std::deque<std::pair<net::PacketNumber, Tick>> packets_;
  Tick acknowledged_{};
};

}  // namespace tilewire::sdk
