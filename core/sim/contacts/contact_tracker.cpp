#include "sim/contacts/contact_tracker.hpp"

#include <utility>

namespace tilewire::sim {
namespace {

/// Nobody looks at a pair whose bodies have both stayed as they were, so it still touches.
bool at_rest(PairKey key, const BodyStore& store) {
  const auto still = [&](BodyId id) {
    const Body* body = store.find(id);
    return body == nullptr || !(body->disturbed || body->moved());
  };
  return still(key.body) && still(key.other);
}

}  // namespace

void ContactTracker::compare(const std::vector<ContactSample>& samples, const TouchFinder& finder,
                             const BodyStore& store) {
  for (const ContactSample& sample : samples) {
    if (!sample.firm && !open_.contains(sample.touch.key)) continue;
    Open& pair = open_[sample.touch.key];
    pair.touch = sample.touch;
    pair.seen = sample.lasting;
  }
  for (auto& [key, pair] : open_) {
    const bool touching = std::exchange(pair.seen, false) || (pair.announced && at_rest(key, store));
    pair.touch.impulse = finder.impulse(key);
    if (!pair.announced) {
      pending_.push_back({ContactPhase::begin, key});
    } else if (touching) {
      pending_.push_back({ContactPhase::update, key});
    }
    if (!touching) pending_.push_back({ContactPhase::end, key});
  }
}

void ContactTracker::part(const std::function<bool(Touch&)>& parted) {
  for (auto entry = open_.begin(); entry != open_.end();) {
    if (!parted(entry->second.touch)) {
      ++entry;
      continue;
    }
    if (entry->second.announced) pending_.push_back({ContactPhase::end, entry->first, entry->second.touch});
    entry = open_.erase(entry);
  }
}

std::optional<ContactEvent> ContactTracker::next() {
  while (taken_ < pending_.size()) {
    Pending& pending = pending_[taken_++];
    const auto entry = pending.parted ? open_.end() : open_.find(pending.key);
    if (!pending.parted && entry == open_.end()) continue;

    ContactEvent event{pending.phase, pending.parted ? *std::move(pending.parted) : entry->second.touch};
    if (event.phase == ContactPhase::end) event.touch.impulse = 0;
    if (entry != open_.end()) {
      entry->second.announced = true;
      if (event.phase == ContactPhase::end) open_.erase(entry);
    }
    return event;
  }
  pending_.clear();
  taken_ = 0;
  return std::nullopt;
}

}  // namespace tilewire::sim
