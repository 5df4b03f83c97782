#include "match/game/lag_compensator.hpp"

#include <algorithm>

#include "sim/bodies/path.hpp"
#include "sim/bodies/perspective.hpp"

namespace tilewire::match {
namespace {

/// The length along the two axes. It is never less than the true length, and needs no square root.
float grid_length(Vec2 v) { return std::abs(v.x) + std::abs(v.y); }

}  // namespace

LagCompensator::LagCompensator(std::int32_t max_rewind)
    : max_rewind_(max_rewind), ticks_(static_cast<std::size_t>(max_rewind) + 2) {}

void LagCompensator::record(const sim::BodyStore& store) {
  if (max_rewind_ == 0) return;
  newest_ = number(store.tick());
  PastTick& past = ticks_[static_cast<std::size_t>(newest_) % ticks_.size()];
  past.states.clear();
  past.longest_step = past.widest_reach = 0;
  const float dt = store.def().dt();
  for (const sim::Body* body : store.active()) {
    if (body->type() == BodyType::fixed) continue;
    past.longest_step =
        std::max({past.longest_step, grid_length(body->motion.position - body->before.position),
                  grid_length(body->motion.velocity) * dt});
    if (follows_path(*body)) continue;
    past.widest_reach = std::max(past.widest_reach, store.compiled().turning_radius(body->properties.kind));
    past.states.push_back({body->id(), body->motion, body->riding, body->properties.teleports, body->before});
  }
}

// A rewound body goes back along its own way, and then forward with its platform or by extrapolation. It may
// also be turned to any angle.
float LagCompensator::max_displacement(net::View view) const {
  if (max_rewind_ == 0 || view.lag <= 0) return 0;
  float step = 0;
  float reach = 0;
  for (const PastTick& past : ticks_) {
    step = std::max(step, past.longest_step);
    reach = std::max(reach, past.widest_reach);
  }
  return 2 * (static_cast<float>(ticks_.size()) * step + reach);
}

const LagCompensator::PastState* LagCompensator::find(BodyId id, std::int64_t tick) const {
  const std::vector<PastState>& states = ticks_[static_cast<std::size_t>(tick) % ticks_.size()].states;
  const auto found = std::ranges::lower_bound(states, id, {}, &PastState::id);
  return found != states.end() && found->id == id ? &*found : nullptr;
}

// A body is never rewound past its birth or a teleport, so it cannot be hit at its old place.
LagCompensator::PastState LagCompensator::at(const sim::Body& body, std::int64_t tick) const {
  tick = std::max<std::int64_t>(tick, 0);
  const std::int64_t last = number(body.properties.born) < tick ? newest_ : tick;
  // Only active bodies are recorded. One that was idle then stood where it began its next recorded tick.
  for (std::int64_t later = tick; later <= last; ++later) {
    const PastState* found = find(body.id(), later);
    if (found == nullptr) continue;
    if (found->teleports != body.properties.teleports) break;
    if (later == tick) return *found;
    return {body.id(), {.position = found->before.position, .angle = found->before.angle}};
  }
  return {body.id(), body.motion};
}

std::array<sim::Motion, 2> LagCompensator::rewind(const sim::BodyStore& store, const sim::Body& viewer,
                                                  net::View view, const sim::Body& target) const {
  if (max_rewind_ == 0 || view.lag <= 0 || is_anchored(*target.kind, target.properties))
    return {target.motion, target.motion};
  const std::int64_t now = number(store.tick());
  const double lag = std::min<double>(max_rewind_, static_cast<double>(view.lag) / net::View::steps_per_tick);
  const double then = static_cast<double>(now) - lag;
  const auto whole = static_cast<std::int64_t>(std::floor(then));

  const PastState earlier = at(target, whole);
  sim::Motion past =
      sim::between(earlier.motion, at(target, whole + 1).motion, static_cast<float>(then - std::floor(then)));
  if (const sim::Body* platform = store.find(earlier.riding)) {
    past.position +=
        platform->before.position - anchored_motion(store.def(), platform->properties, then).position;
  }

  const std::int32_t basis = std::clamp(view.basis, 1, max_rewind_);
  sim::Motion heading = at(target, now - basis).motion;
  heading.position += heading.velocity * (static_cast<float>(basis - 1) * store.def().dt());
  const auto blended = [&](const sim::Motion& predicted) {
    const float gap = sim::distance(bounds(*viewer.kind, viewer.before), bounds(*target.kind, predicted));
    return sim::between(past, predicted, sim::nearness(*target.kind, gap));
  };
  return {blended(heading), blended(target.before)};
}

}  // namespace tilewire::match
