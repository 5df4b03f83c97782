// Congestion control: how many bytes a second one client may be sent.
//
// The first packet of a snapshot is always sent, even if that is more than the rate. A continuation is sent
// only if the rate has room for it. The rate falls while many packets are lost or wait in a queue, and
// otherwise grows back to its limit. Light loss only holds it, because on a wireless link that is no sign of
// congestion. The thresholds for loss are those of WebRTC's congestion control.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "net/protocol.hpp"

namespace tilewire::match {

class SendRate {
 public:
  /// `limit` is `Limits::send_rate`.
  SendRate(double limit, net::Time now);

  void on_delivery(bool delivered) { ++(delivered ? delivered_ : lost_); }
  /// Call it before each snapshot.
  void update(net::Time now, std::optional<net::Time> round_trip);
  void on_sent(std::size_t bytes) { allowance_ -= static_cast<double>(bytes); }
  bool allows_packet() const { return allowance_ >= net::max_packet_bytes; }
  /// In bytes a second.
  double rate() const { return rate_; }

 private:
  void adjust(net::Time now, net::Time round_trip);
  /// The shortest round trip of the last 10 to 20 seconds. Any more is time in a queue.
  net::Time base_round_trip(net::Time now, net::Time round_trip);

  double limit_;
  double rate_;
  /// A token bucket, in bytes.
  double allowance_ = 0;
  net::Time last_update_;
  /// The packets whose fate has become known since the last adjustment.
  int delivered_ = 0;
  int lost_ = 0;
  net::Time last_adjustment_;
  /// Of the present period, and of the one before.
  std::array<net::Time, 2> shortest_round_trips_{net::Time::max(), net::Time::max()};
  net::Time period_start_;
};

}  // namespace tilewire::match
