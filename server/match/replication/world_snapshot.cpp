#include "match/replication/world_snapshot.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace tilewire::match {

void WorldSnapshot::capture(const sim::BodyStore& store) {
  tick_ = store.tick();
  previous_.swap(entries_);
  entries_.clear();
  extents_.clear();
  auto old = previous_.begin();
  for (const auto& body : store.bodies()) {
    while (old != previous_.end() && old->id < body->id()) ++old;
    Entry& entry = entries_.emplace_back(
        old != previous_.end() && old->id == body->id() ? *old : Entry{.id = body->id()});
    const sim::Body& root = body->properties.carrier == BodyId::none
                                ? *body
                                : *store.find(store.attachments().root_of(body->id()));
    const Visibility visibility = Visibility::of_root(root, store);
    // A keyframe that was made while the body was concealed would reveal its hiding place.
    const bool uncovered = visibility.concealed != entry.visibility.concealed ||
                           visibility.spotted_by != entry.visibility.spotted_by;
    const bool was_anchored = std::exchange(entry.anchored, is_anchored(*body->kind, body->properties));
    const Rect own = body->bounds();
    entry.revision = body->revision;
    entry.predict_always = body->kind->predict_always;
    entry.shot_of = body->properties.owner;
    entry.position = own.centre();
    entry.velocity = body->motion.velocity;
    entry.radius = length({own.width, own.height}) / 2;
    entry.visibility = visibility;
    entry.body = body.get();
    extents_.push_back({visibility.bounds.centre(), (visibility.bounds.width + visibility.bounds.height) / 2,
                        visibility.owner});
    if (entry.anchored) continue;
    const net::Keyframe present = scale_.keyframe(body->motion, body->riding, tick_);
    if (entry.keyframe_version > 0 && !uncovered && !was_anchored &&
        scale_.is_accurate(entry.keyframe, present))
      continue;
    entry.keyframe = present;
    ++entry.keyframe_version;
  }
  const auto same = [](const Entry& a, const Entry& b) {
    return a.id == b.id && !a.visibility.concealed && !b.visibility.concealed;
  };
  if (!std::ranges::equal(entries_, previous_, same)) ++membership_version_;
}

const WorldSnapshot::Entry* WorldSnapshot::find(BodyId id) const {
  const auto found = std::ranges::lower_bound(entries_, id, {}, &Entry::id);
  return found != entries_.end() && found->id == id ? &*found : nullptr;
}

void WorldSnapshot::find_candidates(const Viewer& viewer, std::optional<float> range,
                                    std::vector<std::uint32_t>& out) const {
  const bool everything = !range || viewer.player == PlayerId::none;
  const float reach = everything ? std::numeric_limits<float>::max() : *range;
  const Vec2 place = viewer.place.value_or(Vec2{});
  out.resize(extents_.size());
  std::size_t count = 0;
  for (std::uint32_t index = 0; index < extents_.size(); ++index) {
    const Extent& extent = extents_[index];
    const float away = std::max(std::abs(extent.position.x - place.x), std::abs(extent.position.y - place.y));
    out[count] = index;
    count += static_cast<std::size_t>(away - extent.radius <= reach) |
             static_cast<std::size_t>(extent.owner == viewer.player);
  }
  out.resize(count);
}

WorldSnapshot::Departure WorldSnapshot::departure(BodyId id) const {
  const auto found = departures_.find(id);
  if (found != departures_.end()) return found->second;
  return {tick_, find(id) != nullptr ? Removal::out_of_view : Removal::by_mode};
}

}  // namespace tilewire::match
