#include "session/clock.hpp"

#include <algorithm>

#include "sim/math/units.hpp"

namespace tilewire::sdk {
namespace {

constexpr double window_seconds = 3;
/// This fraction of snapshots and inputs may arrive later than the offsets allow for.
constexpr double outlier_fraction = 0.04;

/// How much faster or slower a time may run. A small error is corrected too gently for a player to notice,
/// and a large one more quickly.
constexpr double gentle_slew = 0.03;
constexpr double urgent_slew = 0.2;
constexpr double urgent_error_seconds = 0.06;
constexpr double jump_error_seconds = 0.25;

constexpr double longest_extrapolation_seconds = 0.2;
/// When snapshots stop arriving, prediction continues for this long and then pauses.
constexpr double longest_unconfirmed_prediction_seconds = 0.4;
constexpr double longest_round_trip_seconds = 1;
/// An input that is recorded this late, after a slow frame, is not used to measure the link.
constexpr double stale_input_seconds = 0.1;

/// Each input is repeated in several packets. Inputs are sent early enough that the chance of losing every
/// copy that would arrive in time is no more than this.
constexpr double late_input_risk = 0.0005;
constexpr double max_repeats = 6;
/// Measuring loss takes some time, so a new link is assumed to have this much.
constexpr double assumed_loss = 0.05;
constexpr double assumed_loss_seconds = 3;
constexpr double lossy_threshold = 0.005;

}  // namespace

void SlidingWindow::add(double sample) {
  if (samples_.size() == size_) {
    sorted_.erase(std::ranges::lower_bound(sorted_, samples_.front()));
    samples_.pop_front();
  }
  samples_.push_back(sample);
  sorted_.insert(std::ranges::lower_bound(sorted_, sample), sample);
}

void SlidingWindow::clear() {
  samples_.clear();
  sorted_.clear();
}

double SlidingWindow::quantile(double fraction) const {
  return sorted_[static_cast<std::size_t>(std::lround(fraction * static_cast<double>(sorted_.size() - 1)))];
}

Clock::Clock(const sim::WorldDef& def, Tick baseline, net::Time round_trip, net::Time now)
    : rate_(def.tick_rate),
      interval_(def.snapshot_interval()),
      now_(now),
      round_trip_(ticks(round_trip)),
      baseline_(baseline),
      newest_(baseline),
      arrivals_(static_cast<std::size_t>(std::ceil(window_seconds * rate_ / interval_))),
      deadlines_(arrivals_) {
  on_snapshot(baseline, now);
  interpolation_offset_ = target_interpolation_offset();
  reset_prediction_offset();
  advance(now);
}

void Clock::on_snapshot(Tick tick, net::Time now) {
  newest_ = tick;
  arrivals_.add(ticks(now) - sim::as_double(tick));
}

void Clock::on_input_timing(Tick input, std::int32_t margin) {
  while (!recent_inputs_.empty() && recent_inputs_.front().first < input) recent_inputs_.pop_front();
  if (!recent_inputs_.empty() && recent_inputs_.front().first == input)
    deadlines_.add(recent_inputs_.front().second + margin);
}

void Clock::set_link_quality(net::Time round_trip, double loss_out, double loss_in) {
  round_trip_ = ticks(round_trip);
  loss_out_ = loss_out;
  loss_in_ = loss_in;
}

void Clock::on_input_recorded(Tick tick) {
  if (predicted_ - sim::as_double(tick) < stale_input_seconds * rate_)
    recent_inputs_.emplace_back(tick, prediction_offset_);
  if (recent_inputs_.size() > net::max_input_lead) recent_inputs_.pop_front();
}

// Interpolation needs one snapshot ahead of it. On a lossy link it keeps two, in case one is lost.
double Clock::target_interpolation_offset() const {
  return arrivals_.quantile(1 - outlier_fraction) + interval_ * (loss_in_ > lossy_threshold ? 2 : 1);
}

double Clock::target_input_margin() const {
  const bool recently_joined = static_cast<double>(newest_ - baseline_) < assumed_loss_seconds * rate_;
  const double loss = std::min(0.9, std::max(loss_out_, recently_joined ? assumed_loss : 0));
  return 1 + (loss < late_input_risk
                  ? 0
                  : std::min(max_repeats, std::ceil(std::log(late_input_risk) / std::log(loss)) - 1));
}

void Clock::reset_prediction_offset() {
  deadlines_.clear();
  recent_inputs_.clear();
  prediction_offset_ = arrivals_.quantile(1 - outlier_fraction) -
                       std::min(round_trip_, longest_round_trip_seconds * rate_) - target_input_margin() - 1;
}

void Clock::advance(net::Time now) {
  const double elapsed = ticks(now - now_);
  now_ = now;
  const auto slew = [&](double& offset, double target) {
    const double error = target - offset;
    if (std::abs(error) > jump_error_seconds * rate_) {
      offset = target;
      return true;
    }
    const double max_change =
        elapsed * (std::abs(error) > urgent_error_seconds * rate_ ? urgent_slew : gentle_slew);
    offset += std::clamp(error, -max_change, max_change);
    return false;
  };
  // A jump means that the server has stalled or the network path has changed. The measurements behind the
  // prediction offset are then out of date.
  if (slew(interpolation_offset_, target_interpolation_offset())) reset_prediction_offset();
  if (!deadlines_.empty())
    slew(prediction_offset_, deadlines_.quantile(outlier_fraction) - target_input_margin());

  const double newest = sim::as_double(newest_);
  const double usual_lead = std::max(0.0, interpolation_offset_ - prediction_offset_);
  const double furthest =
      newest +
      std::min<double>(net::max_input_lead - 1, usual_lead + longest_unconfirmed_prediction_seconds * rate_);
  predicted_ = std::max({predicted_, newest, std::min(ticks(now) - prediction_offset_, furthest)});
  interpolated_ = std::max(interpolated_, std::min(ticks(now) - interpolation_offset_,
                                                   newest + longest_extrapolation_seconds * rate_));
}

}  // namespace tilewire::sdk
