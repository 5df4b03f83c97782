#include "session/clock.hpp"

#include <algorithm>

#include "sim/math/units.hpp"

namespace tilewire::sdk {
namespace {

constexpr double window_seconds = 3;
/// This share of snapshots and inputs may be later than the timelines allow for.
constexpr double outliers = 0.04;

/// How much faster or slower a timeline may run: for a small error, where it must not show, and for a large
/// one.
constexpr double gentle_slew = 0.03;
constexpr double urgent_slew = 0.2;
constexpr double urgent_error_seconds = 0.06;
constexpr double jump_error_seconds = 0.25;

constexpr double longest_extrapolation_seconds = 0.2;
/// With no snapshots, prediction goes on for this long, and then waits.
constexpr double longest_blind_seconds = 0.4;
constexpr double longest_round_trip_seconds = 1;
/// An input that is made this late, after a long frame, says nothing of the link.
constexpr double stale_input_seconds = 0.1;

/// Inputs leave early enough that one is late, in spite of its repeats, only this often.
constexpr double late_input_risk = 0.0005;
constexpr double max_repeats = 6;
/// Loss takes a while to show, so a new link is taken to have some.
constexpr double assumed_loss = 0.05;
constexpr double assumed_loss_seconds = 3;
constexpr double lossy = 0.005;

}  // namespace

void Window::add(double sample) {
  if (arrivals_.size() == size_) {
    sorted_.erase(std::ranges::lower_bound(sorted_, arrivals_.front()));
    arrivals_.pop_front();
  }
  arrivals_.push_back(sample);
  sorted_.insert(std::ranges::lower_bound(sorted_, sample), sample);
}

void Window::clear() {
  arrivals_.clear();
  sorted_.clear();
}

double Window::quantile(double share) const {
  return sorted_[static_cast<std::size_t>(std::lround(share * static_cast<double>(sorted_.size() - 1)))];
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
  saw_snapshot(baseline, now);
  drawn_offset_ = wanted_drawn_offset();
  restart_lead();
  advance(now);
}

void Clock::saw_snapshot(Tick tick, net::Time now) {
  newest_ = tick;
  arrivals_.add(ticks(now) - sim::as_double(tick));
}

void Clock::saw_timing(Tick input, std::int32_t spare) {
  while (!made_.empty() && made_.front().first < input) made_.pop_front();
  if (!made_.empty() && made_.front().first == input) deadlines_.add(made_.front().second + spare);
}

void Clock::saw_link(net::Time round_trip, double loss_out, double loss_in) {
  round_trip_ = ticks(round_trip);
  loss_out_ = loss_out;
  loss_in_ = loss_in;
}

void Clock::made_input(Tick tick) {
  if (predicted_ - sim::as_double(tick) < stale_input_seconds * rate_) made_.emplace_back(tick, lead_offset_);
  if (made_.size() > net::max_input_lead) made_.pop_front();
}

// There must be a snapshot to draw toward, and on a lossy link a second one in case the first is lost.
double Clock::wanted_drawn_offset() const {
  return arrivals_.quantile(1 - outliers) + interval_ * (loss_in_ > lossy ? 2 : 1);
}

double Clock::spare_wanted() const {
  const bool young = static_cast<double>(newest_ - baseline_) < assumed_loss_seconds * rate_;
  const double loss = std::min(0.9, std::max(loss_out_, young ? assumed_loss : 0));
  return 1 + (loss < late_input_risk
                  ? 0
                  : std::min(max_repeats, std::ceil(std::log(late_input_risk) / std::log(loss)) - 1));
}

void Clock::restart_lead() {
  deadlines_.clear();
  made_.clear();
  lead_offset_ = arrivals_.quantile(1 - outliers) -
                 std::min(round_trip_, longest_round_trip_seconds * rate_) - spare_wanted() - 1;
}

void Clock::advance(net::Time now) {
  const double elapsed = ticks(now - now_);
  now_ = now;
  const auto slew = [&](double& offset, double wanted) {
    const double error = wanted - offset;
    if (std::abs(error) > jump_error_seconds * rate_) {
      offset = wanted;
      return true;
    }
    const double most =
        elapsed * (std::abs(error) > urgent_error_seconds * rate_ ? urgent_slew : gentle_slew);
    offset += std::clamp(error, -most, most);
    return false;
  };
  // A jump means that the server has stalled, or the link is another one. What was known of the lead is void.
  if (slew(drawn_offset_, wanted_drawn_offset())) restart_lead();
  if (!deadlines_.empty()) slew(lead_offset_, deadlines_.quantile(outliers) - spare_wanted());

  const double newest = sim::as_double(newest_);
  const double usual_lead = std::max(0.0, drawn_offset_ - lead_offset_);
  const double furthest =
      newest + std::min<double>(net::max_input_lead - 1, usual_lead + longest_blind_seconds * rate_);
  predicted_ = std::max({predicted_, newest, std::min(ticks(now) - lead_offset_, furthest)});
  drawn_ =
      std::max(drawn_, std::min(ticks(now) - drawn_offset_, newest + longest_extrapolation_seconds * rate_));
}

}  // namespace tilewire::sdk
