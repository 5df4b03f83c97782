#include "match/session/backlog_policy.hpp"

#include <algorithm>

namespace tilewire::match {
namespace {

/// The typical size of an event. It turns each limit on the number of events into a limit on their bytes too.
constexpr std::size_t usual_event_bytes = 128;
/// A client is far behind when its backlog is this many times the limit.
constexpr std::size_t far_behind_factor = 8;
/// A client is not too slow until it has been over the limit for this long. One that is healthy confirms a
/// baseline within a round trip.
constexpr net::Time time_to_catch_up = std::chrono::seconds(2);
/// The most events that are kept for a client with a stream, unless the limit itself allows more.
constexpr std::size_t largest_burst = 131072;

}  // namespace

BacklogPolicy::Verdict BacklogPolicy::judge(const Backlog& backlog, net::Time now) {
  const std::size_t far_behind = limit_ * far_behind_factor;
  std::size_t size = std::max(backlog.events, backlog.event_bytes / usual_event_bytes);
  Verdict verdict;
  verdict.drop_events = size > (backlog.has_stream ? std::max(far_behind, largest_burst) : far_behind);
  if (verdict.drop_events) {
    owes_baseline_ = true;
    size = 0;
  }
  if (verdict.drop_events || !backlog.awaits_baseline) burst_ = 0;

  verdict.send_baseline = backlog.has_stream && !backlog.awaits_baseline &&
                          (owes_baseline_ || std::max(size, backlog.removals) > limit_);
  if (verdict.send_baseline) {
    burst_ = size;
    owes_baseline_ = false;
    behind_since_.reset();
    return verdict;
  }

  // A client without a stream may still reconnect, so its events are dropped and it keeps its seat.
  const std::size_t late_events = backlog.has_stream ? size - std::min(size, burst_) : 0;
  const std::size_t behind = std::max(late_events, backlog.removals);
  const bool lost_events = backlog.has_stream && owes_baseline_;
  if (behind <= limit_ && !lost_events) {
    behind_since_.reset();
    return verdict;
  }
  if (!behind_since_) behind_since_ = now;
  verdict.too_slow = (behind > far_behind || lost_events) && now - *behind_since_ >= time_to_catch_up;
  return verdict;
}

}  // namespace tilewire::match
