#include "sim/contacts/contact_tracker.hpp"

#include <utility>

namespace tilewire::sim {
namespace {

/// A pair is not sampled while neither of its bodies changes, so it is still touching.
bool at_rest(PairKey key, const BodyStore& store) {
  const auto still = [&](BodyId id) {
    const Body* body = store.find(id);
    return body == nullptr || !body->changed;
  };
  return still(key.body) && still(key.other);
}

}  // namespace

void ContactTracker::compare(const TouchFinder& finder, const BodyStore& store) {
  for (const ContactSample& sample : finder.samples()) {
    if (!sample.touching && !open_.contains(sample.touch.key)) continue;
    Open& pair = open_[sample.touch.key];
    pair.touch = sample.touch;
    pair.seen = sample.at_end_of_tick;
  }
  for (auto& [key, pair] : open_) {
    const bool touching = std::exchange(pair.seen, false) || (pair.begin_taken && at_rest(key, store));
    pair.touch.impulse = finder.impulse(key);
    if (!pair.begin_taken) {
      pending_.push_back({ContactPhase::begin, key});
    } else if (touching) {
      pending_.push_back({ContactPhase::update, key});
    }
    if (!touching) pending_.push_back({ContactPhase::end, key});
  }
}

void ContactTracker::end_if(const std::function<bool(Touch&)>& ended) {
  for (auto entry = open_.begin(); entry != open_.end();) {
    if (!ended(entry->second.touch)) {
      ++entry;
      continue;
    }
    if (entry->second.begin_taken) pending_.push_back({ContactPhase::end, entry->first, entry->second.touch});
    entry = open_.erase(entry);
  }
}

std::optional<ContactEvent> ContactTracker::next() {
  while (taken_ < pending_.size()) {
    Pending& pending = pending_[taken_++];
    const auto entry = pending.ended ? open_.end() : open_.find(pending.key);
    if (!pending.ended && entry == open_.end()) continue;

    ContactEvent event{pending.phase, pending.ended ? *std::move(pending.ended) : entry->second.touch};
    if (event.phase == ContactPhase::end) event.touch.impulse = 0;
    if (entry != open_.end()) {
      entry->second.begin_taken = true;
      if (event.phase == ContactPhase::end) open_.erase(entry);
    }
    return event;
  }
  pending_.clear();
  taken_ = 0;
  return std::nullopt;
}

}  // namespace tilewire::sim
