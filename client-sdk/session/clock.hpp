// The client's two timelines.
//
// Inputs run just ahead of the server, so that each arrives before its tick. Distant bodies are drawn just
// behind the newest snapshot. Both follow a changing link by running a little fast or slow, and neither runs
// backward.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "net/protocol.hpp"
#include "sim/def/definition.hpp"

namespace tilewire::sdk {

/// The last few seconds of a measurement.
class Window {
 public:
  explicit Window(std::size_t size) : size_(size) {}

  void add(double sample);
  void clear();
  bool empty() const { return sorted_.empty(); }
  double quantile(double share) const;

 private:
  std::size_t size_;
  std::deque<double> arrivals_;
  std::vector<double> sorted_;
};

/// Times here are in ticks, and an offset is the local time at which a timeline was at tick 0.
class Clock {
 public:
  Clock(const sim::WorldDef& def, Tick baseline, net::Time round_trip, net::Time now);

  /// The newest snapshot of this frame.
  void saw_snapshot(Tick tick, net::Time now);
  /// The server says that the input of this tick came with so many ticks to spare.
  void saw_timing(Tick input, std::int32_t spare);
  void saw_link(net::Time round_trip, double loss_out, double loss_in);
  void advance(net::Time now);
  /// The input of this tick has been made now.
  void made_input(Tick tick);

  /// The input of tick N is due when this passes N - 1.
  double predicted() const { return predicted_; }
  double drawn() const { return drawn_; }
  Tick newest() const { return newest_; }
  double jitter() const { return arrivals_.quantile(1) - arrivals_.quantile(0); }
  double delay() const { return drawn_offset_ - arrivals_.quantile(0.5); }

 private:
  double ticks(net::Time time) const { return net::to_seconds(time) * rate_; }
  double wanted_drawn_offset() const;
  double spare_wanted() const;
  void restart_lead();

  double rate_;
  double interval_;
  net::Time now_;
  double round_trip_;
  double loss_out_ = 0;
  double loss_in_ = 0;
  Tick baseline_;
  Tick newest_;
  /// The offset that each snapshot's arrival implies.
  Window arrivals_;
  /// The offset at which each reported input would have come just in time.
  Window deadlines_;
  /// The offset under which each recent input was made.
  std::deque<std::pair<Tick, double>> made_;
  double lead_offset_ = 0;
  double drawn_offset_ = 0;
  double predicted_ = 0;
  double drawn_ = 0;
};

}  // namespace tilewire::sdk
