#include "match/session/send_rate.hpp"

#include <algorithm>
#include <utility>

namespace tilewire::match {
namespace {

/// The rate is adjusted when both this time has passed, and the fate of this many packets is known.
constexpr net::Time shortest_sample = std::chrono::milliseconds(250);
constexpr int least_sample_packets = 20;
constexpr double light_loss = 0.02;
constexpr double heavy_loss = 0.1;
constexpr net::Time longest_queueing = std::chrono::milliseconds(100);
constexpr double queueing_backoff = 0.85;
/// The rate grows by this share of the limit at a time, and never falls below it.
constexpr double rate_step = 1.0 / 16;
/// The allowance that was not used is saved for this long.
constexpr double burst_seconds = 0.1;
constexpr net::Time base_period = std::chrono::seconds(10);

}  // namespace

SendRate::SendRate(double limit, net::Time now)
    : limit_(limit), rate_(limit), last_update_(now), last_adjustment_(now), period_start_(now) {}

void SendRate::update(net::Time now, std::optional<net::Time> round_trip) {
  if (delivered_ + lost_ >= least_sample_packets && now - last_adjustment_ >= shortest_sample)
    adjust(now, round_trip.value_or(net::Time::max()));
  const double earned = rate_ * net::to_seconds(now - std::exchange(last_update_, now));
  const double most = std::max({earned, rate_ * burst_seconds, 2.0 * net::max_packet_bytes});
  allowance_ = std::min(std::max(allowance_, 0.0) + earned, most);
}

void SendRate::adjust(net::Time now, net::Time round_trip) {
  const double loss = static_cast<double>(lost_) / (delivered_ + lost_);
  const bool is_queueing = round_trip - base_round_trip(now, round_trip) > longest_queueing;
  if (loss > heavy_loss) rate_ *= 1 - loss / 2;
  if (is_queueing) rate_ *= queueing_backoff;
  if (loss < light_loss && !is_queueing) rate_ += limit_ * rate_step;
  rate_ = std::clamp(rate_, limit_ * rate_step, limit_);
  delivered_ = lost_ = 0;
  last_adjustment_ = now;
}

net::Time SendRate::base_round_trip(net::Time now, net::Time round_trip) {
  auto& [present, earlier] = shortest_round_trips_;
  if (now - period_start_ >= base_period) {
    period_start_ = now;
    earlier = std::exchange(present, net::Time::max());
  }
  present = std::min(present, round_trip);
  return std::min(present, earlier);
}

}  // namespace tilewire::match
