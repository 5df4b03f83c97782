// Clock synchronisation: the client's predicted time and its interpolated time.
//
// The predicted time runs just ahead of the server, so that each input arrives before its tick. The
// interpolated time, at which distant bodies are drawn, runs just behind the newest snapshot. Both adapt to a
// changing link by running slightly faster or slower ("slewing"), and neither runs backward.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "net/protocol.hpp"
#include "sim/def/definition.hpp"

namespace tilewire::sdk {

/// Keeps the last `size` samples of a measurement, and gives their quantiles.
class SlidingWindow {
 public:
  explicit SlidingWindow(std::size_t size) : size_(size) {}

  void add(double sample);
  void clear();
  bool empty() const { return sorted_.empty(); }
  double quantile(double fraction) const;

 private:
  std::size_t size_;
  std::deque<double> samples_;
  std::vector<double> sorted_;
};

/// Times in this class are in ticks. An offset is the local time minus the predicted or interpolated time.
class Clock {
 public:
  Clock(const sim::WorldDef& def, Tick baseline, net::Time round_trip, net::Time now);

  /// Call this with the newest snapshot that arrived in this frame.
  void on_snapshot(Tick tick, net::Time now);
  /// Call this when the server reports that the input for a tick arrived `margin` ticks before it was needed.
  void on_input_timing(Tick input, std::int32_t margin);
  void set_link_quality(net::Time round_trip, double loss_out, double loss_in);
  void advance(net::Time now);
  /// Call this when the input for a tick has just been recorded.
  void on_input_recorded(Tick tick);

  /// The input for tick N must be recorded when this time passes N - 1.
  double predicted() const { return predicted_; }
  double interpolated() const { return interpolated_; }
  Tick newest() const { return newest_; }
  double jitter() const { return arrivals_.quantile(1) - arrivals_.quantile(0); }
  double delay() const { return interpolation_offset_ - arrivals_.quantile(0.5); }

 private:
  double ticks(net::Time time) const { return net::to_seconds(time) * rate_; }
  double target_interpolation_offset() const;
  double target_input_margin() const;
  void reset_prediction_offset();

  double rate_;
  double interval_;
  net::Time now_;
  double round_trip_;
  double loss_out_ = 0;
  double loss_in_ = 0;
  Tick baseline_;
  Tick newest_;
  /// For each recent snapshot, the local time of its arrival minus its tick.
  SlidingWindow arrivals_;
  /// For each input that the server reported on, the prediction offset at which it would have arrived just in
  /// time.
  SlidingWindow deadlines_;
  /// The tick of each recent input, and the prediction offset at the time that it was recorded.
  std::deque<std::pair<Tick, double>> recent_inputs_;
  double prediction_offset_ = 0;
  double interpolation_offset_ = 0;
  double predicted_ = 0;
  double interpolated_ = 0;
};

}  // namespace tilewire::sdk
