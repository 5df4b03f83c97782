#include "match/scene.hpp"

#include <algorithm>
#include <utility>

namespace tilewire::match {

void Scene::capture(const sim::Stage& stage) {
  tick_ = stage.tick();
  previous_.swap(entries_);
  entries_.clear();
  auto old = previous_.begin();
  for (const auto& body : stage.bodies()) {
    while (old != previous_.end() && old->id < body->id()) ++old;
    Entry& entry = entries_.emplace_back(
        old != previous_.end() && old->id == body->id() ? *old : Entry{.id = body->id()});
    const Exposure exposure = Exposure::of(*body, stage);
    // A keyframe from while it was hidden would tell where it hid.
    const bool uncovered =
        exposure.concealed != entry.exposure.concealed || exposure.spotted_by != entry.exposure.spotted_by;
    const bool was_anchored = std::exchange(entry.anchored, is_anchored(*body->kind, body->facts));
    const Rect own = body->bounds();
    entry.revision = body->revision;
    entry.predict_always = body->kind->predict_always;
    entry.shot_of = body->facts.owner;
    entry.position = own.centre();
    entry.velocity = body->motion.velocity;
    entry.radius = length({own.width, own.height}) / 2;
    entry.exposure = exposure;
    entry.body = body.get();
    if (entry.anchored) continue;
    const net::Keyframe present = scale_.keyframe(body->motion, body->riding, tick_);
    if (entry.renewals > 0 && !uncovered && !was_anchored && scale_.holds(entry.keyframe, present)) continue;
    entry.keyframe = present;
    ++entry.renewals;
  }
  const auto same = [](const Entry& a, const Entry& b) {
    return a.id == b.id && !a.exposure.concealed && !b.exposure.concealed;
  };
  if (!std::ranges::equal(entries_, previous_, same)) ++roster_;
}

const Scene::Entry* Scene::find(BodyId id) const {
  const auto found = std::ranges::lower_bound(entries_, id, {}, &Entry::id);
  return found != entries_.end() && found->id == id ? &*found : nullptr;
}

Scene::Departure Scene::departure(BodyId id) const {
  const auto found = departures_.find(id);
  if (found != departures_.end()) return found->second;
  return {tick_, find(id) != nullptr ? Removal::out_of_view : Removal::by_mode};
}

}  // namespace tilewire::match
