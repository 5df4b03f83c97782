#include "nav/scene/resting_bodies.hpp"

#include <algorithm>

namespace tilewire::nav {
namespace {

/// The store does not list removals, so the known bodies are looked up in turn.
constexpr std::size_t removal_checks_per_tick = 256;
constexpr float resting_speed = 0.05F;
/// A crate that is jostled by less than this counts as unmoved.
constexpr float least_crate_shift = 0.1F;

bool rests(const sim::Body& body) {
  const sim::BodyProperties& properties = body.properties;
  if (body.driven() || body.ghost || properties.carrier != BodyId::none || sim::follows_path(body))
    return false;
  if (!body.dynamic()) return body.motion.velocity == Vec2{} && body.motion.spin == 0;
  return properties.shooter == BodyId::none && length(body.motion.velocity) < resting_speed;
}

}  // namespace

void RestingBodies::update(const sim::BodyStore& store, std::vector<Rect>& changed) {
  // A body that has changed stays active for one snapshot interval.
  const bool missed_changes = !updated_ || store.tick() - *updated_ > store.def().snapshot_interval();
  updated_ = store.tick();
  for (const sim::Body* body : missed_changes ? store.bodies() : store.active()) look_at(*body, changed);
  find_removed(store, missed_changes ? known_.size() : std::min(known_.size(), removal_checks_per_tick),
               changed);
}

void RestingBodies::look_at(const sim::Body& body, std::vector<Rect>& changed) {
  const auto found = known_.find(body.id());
  const bool is_resting = rests(body);
  if (found != known_.end()) {
    const Known& old = found->second;
    const bool is_in_place = body.dynamic()
                                 ? length(body.bounds().centre() - old.bounds.centre()) < least_crate_shift
                                 : body.bounds() == old.bounds && body.motion.angle == old.angle;
    if (is_resting && is_in_place && body.properties.filter == old.filter && body.type() == old.type) return;
    changed.push_back(old.bounds);
    known_.erase(found);
  }
  if (!is_resting) return;
  known_[body.id()] = {body.bounds(), body.motion.angle, body.properties.filter, body.type()};
  changed.push_back(body.bounds());
}

void RestingBodies::find_removed(const sim::BodyStore& store, std::size_t checks,
                                 std::vector<Rect>& changed) {
  for (auto next = known_.upper_bound(last_checked_); checks > 0 && !known_.empty(); --checks) {
    if (next == known_.end()) next = known_.begin();
    last_checked_ = next->first;
    if (store.find(next->first) != nullptr) {
      ++next;
    } else {
      changed.push_back(next->second.bounds);
      next = known_.erase(next);
    }
  }
}

}  // namespace tilewire::nav
