// The player's inputs: one a tick, kept until the server has them and no replay needs them.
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
  void set(const Input& input);
  /// Makes the input of a tick later than any before.
  void record(Tick tick, net::View view, const sim::WorldDef& def);
  /// What the server will use for a tick, if all goes well.
  sim::Command command_at(Tick tick, const sim::WorldDef& def) const;

  /// The newest run of inputs that the server is not known to have. They will go in this packet.
  std::span<const net::TimedInput> unacknowledged(net::PacketNumber packet);
  void settle(net::DeliveryStatus delivery);
  /// The packets are numbered afresh.
  void forget_packets() { packets_.clear(); }
  /// No replay will start before this tick.
  void forget_before(Tick tick);

 private:
  Input input_;
  /// How often each button has gone down since its last press was recorded.
  std::array<std::uint8_t, sim::max_buttons> taps_{};
  Buttons last_held_ = 0;
  std::vector<net::TimedInput> log_;
  std::deque<std::pair<net::PacketNumber, Tick>> packets_;
  Tick acknowledged_{};
};

}  // namespace tilewire::sdk
