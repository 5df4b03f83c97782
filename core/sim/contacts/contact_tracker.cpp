#include "sim/contacts/contact_tracker.hpp"

#include <algorithm>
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
  indices_are_stale_ = indices_are_stale_ || !finder.samples().empty();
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

void ContactTracker::update_indices() const {
  if (!std::exchange(indices_are_stale_, false)) return;
  by_newer_body_.clear();
  by_cell_.clear();
  for (const auto& [key, pair] : open_) {
    if (key.other != BodyId::none) by_newer_body_.emplace_back(key.other, key);
    for (const Cell cell : pair.touch.cells) by_cell_.emplace_back(cell, key);
  }
  std::ranges::sort(by_newer_body_);
  std::ranges::sort(by_cell_);
}

const std::vector<PairKey>& ContactTracker::keys_of(BodyId id) const {
  update_indices();
  keys_.clear();
  for (const auto& entry :
       std::ranges::equal_range(by_newer_body_, id, {}, &std::pair<BodyId, PairKey>::first)) {
    if (open_.contains(entry.second)) keys_.push_back(entry.second);
  }
  // No key of this body comes before this one, because no cell of a map is so far to the left.
  const PairKey first{.body = id, .tile_class = 0, .cell = {-2 * max_map_reach, -2 * max_map_reach}};
  for (auto entry = open_.lower_bound(first); entry != open_.end() && entry->first.body == id; ++entry)
    keys_.push_back(entry->first);
  return keys_;
}

void ContactTracker::end(std::map<PairKey, Open>::iterator entry) {
  if (entry->second.begin_taken)
    pending_.push_back({ContactPhase::end, entry->first, std::move(entry->second.touch)});
  open_.erase(entry);
}

void ContactTracker::end_contacts_of(BodyId id, const std::function<bool(const Touch&)>& ended) {
  for (const PairKey key : keys_of(id)) {
    const auto entry = open_.find(key);
    if (ended(entry->second.touch)) end(entry);
  }
}

void ContactTracker::remove_cell(Cell cell, ClassSet remaining) {
  update_indices();
  for (const auto& listed : std::ranges::equal_range(by_cell_, cell, {}, &std::pair<Cell, PairKey>::first)) {
    const auto entry = open_.find(listed.second);
    if (entry == open_.end() || (class_bit(entry->first.tile_class) & remaining) != 0) continue;
    std::vector<Cell>& cells = entry->second.touch.cells;
    if (cells.size() == 1 && cells.front() == cell) {
      end(entry);
    } else {
      std::erase(cells, cell);
    }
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
