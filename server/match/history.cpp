#include "match/history.hpp"

#include <algorithm>

#include "sim/path.hpp"
#include "sim/perspective.hpp"

namespace tilewire::match {

History::History(std::int32_t max_rewind)
    : max_rewind_(max_rewind), ticks_(static_cast<std::size_t>(max_rewind) + 2) {}

void History::record(const sim::Stage& stage) {
  if (max_rewind_ == 0) return;
  std::vector<Trace>& traces = ticks_[static_cast<std::size_t>(number(stage.tick())) % ticks_.size()];
  traces.clear();
  for (const auto& body : stage.bodies()) {
    if (!is_anchored(*body->kind, body->facts))
      traces.push_back({body->id(), body->motion, body->riding, body->facts.teleports});
  }
}

// A body that was born or has teleported since is where it is now: nobody can be shot where they no longer
// are.
History::Trace History::at(const sim::Body& body, std::int64_t tick) const {
  const std::vector<Trace>& traces =
      ticks_[static_cast<std::size_t>(std::max<std::int64_t>(tick, 0)) % ticks_.size()];
  const auto found = std::ranges::lower_bound(traces, body.id(), {}, &Trace::id);
  const bool known =
      found != traces.end() && found->id == body.id() && found->teleports == body.facts.teleports;
  return known ? *found : Trace{body.id(), body.motion};
}

std::array<sim::Motion, 2> History::seen(const sim::Stage& stage, const sim::Body& viewer, net::View view,
                                         const sim::Body& target) const {
  if (max_rewind_ == 0 || view.lag <= 0 || is_anchored(*target.kind, target.facts))
    return {target.motion, target.motion};
  const std::int64_t now = number(stage.tick());
  const double lag = std::min<double>(max_rewind_, static_cast<double>(view.lag) / net::View::steps_per_tick);
  const double then = static_cast<double>(now) - lag;
  const auto whole = static_cast<std::int64_t>(std::floor(then));

  const Trace earlier = at(target, whole);
  sim::Motion past =
      sim::between(earlier.motion, at(target, whole + 1).motion, static_cast<float>(then - std::floor(then)));
  if (const sim::Body* platform = stage.find(earlier.riding)) {
    past.position += platform->before.position - anchored_motion(stage.def(), platform->facts, then).position;
  }

  const std::int32_t basis = std::clamp(view.basis, 1, max_rewind_);
  sim::Motion heading = at(target, now - basis).motion;
  heading.position += heading.velocity * (static_cast<float>(basis - 1) * stage.def().dt());
  const auto blended = [&](const sim::Motion& predicted) {
    const float gap = sim::distance(bounds(*viewer.kind, viewer.before), bounds(*target.kind, predicted));
    return sim::between(past, predicted, sim::nearness(*target.kind, gap));
  };
  return {blended(heading), blended(target.before)};
}

}  // namespace tilewire::match
