#include "match/replication/world_snapshot.hpp"

#include <algorithm>
#include <utility>

#include "net/snapshot/exact_codec.hpp"
#include "net/snapshot/plain_body.hpp"
#include "sim/bodies/perspective.hpp"

namespace tilewire::match {
namespace {

/// Whether a body may matter to a client although neither of them moves. Its owner predicts it at any
/// distance, and the one who has spotted it may go.
bool never_rests(const WorldSnapshot::Entry& entry) {
  const bool predicted_anywhere =
      entry.body->kind->predict_always || entry.visibility.owner != PlayerId::none;
  return (predicted_anywhere && !entry.anchored) || entry.visibility.spotted_by != 0;
}

bool has_private_values(const MatchState& state, const sim::BodyProperties& properties) {
  return std::ranges::any_of(properties.values, [&](const auto& value) {
    return state.bodies().audience(properties.id, value.first) != Audience::everyone;
  });
}

}  // namespace

WorldSnapshot::WorldSnapshot(const content::Game& game)
    : scales_{{{game.def(), net::SnapshotFormat::basic}, {game.def(), net::SnapshotFormat::dense}}},
      has_view_range_(game.view_range.has_value()) {}

void WorldSnapshot::capture(const MatchState& state) {
  const sim::BodyStore& store = state.world().store();
  tick_ = store.tick();
  ++captures_;
  for (const Active& body : active_) MemoryRange::of(entry(body.slot)).prefetch();
  previous_.swap(active_);
  active_.clear();
  changed_.clear();
  exact_fields_.clear();
  auto old = previous_.begin();
  for (const sim::Body* body : bodies_to_capture(store)) {
    for (; old != previous_.end() && old->id < body->id(); ++old) start_resting(old->slot);
    update(old != previous_.end() && old->id == body->id() ? old++->slot : slot_for(*body), state);
  }
  for (; old != previous_.end(); ++old) start_resting(old->slot);
  has_unsent_capture_ = true;
}

const std::vector<sim::Body*>& WorldSnapshot::bodies_to_capture(const sim::BodyStore& store) {
  if (captures_ == 1) return store.bodies();
  bodies_.clear();
  for (const Active& old : previous_) {
    const Entry& was = entry(old.slot);
    if (was.body != nullptr && !was.body->active() && (has_unsent_capture_ || never_rests(was)))
      bodies_.push_back(store.find(old.id));
  }
  for (const sim::Body* body : store.active()) {
    if (resting_concealed_ == 0) break;
    for (sim::Body* near : bodies_in_spotting_distance(*body, store)) {
      const std::optional<Slot> slot = find(near->id());
      if (slot && entry(*slot).visibility.concealed) bodies_.push_back(near);
    }
  }
  if (bodies_.empty()) return store.active();
  bodies_.insert(bodies_.end(), store.active().begin(), store.active().end());
  std::ranges::sort(bodies_, {}, &sim::Body::id);
  bodies_.erase(std::unique(bodies_.begin(), bodies_.end()), bodies_.end());
  return bodies_;
}

WorldSnapshot::Slot WorldSnapshot::slot_for(const sim::Body& body) {
  if (const std::optional<Slot> known = find(body.id())) return *known;
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<Slot>(entries_.size()));
    entries_.emplace_back();
  }
  const Slot slot = slots_[body.id()] = free_slots_.back();
  free_slots_.pop_back();
  // The revision differs from the body's, so that `update` takes the properties for new.
  entries_[number(slot)] = {.id = body.id(), .revision = ~body.revision, .body = &body};
  return slot;
}

void WorldSnapshot::update(Slot slot, const MatchState& state) {
  const sim::BodyStore& store = state.world().store();
  Entry& entry = entries_[number(slot)];
  const sim::Body& body = *entry.body;
  const sim::BodyProperties& properties = body.properties;
  stop_resting(entry);
  const bool was_anchored = entry.anchored;
  if (std::exchange(entry.revision, body.revision) != body.revision) {
    entry.changed = true;
    entry.revised_in = captures_;
    entry.anchored = is_anchored(*body.kind, properties);
    entry.plain = net::is_plain(properties, store.def(), tick_) && !has_private_values(state, properties);
    entry.flies_straight = flies_straight(properties, store.def());
  }
  const bool attached = properties.carrier != BodyId::none;
  const Visibility visibility =
      Visibility::of_root(attached ? *store.find(store.attachments().root_of(body.id())) : body, store);
  // A keyframe that was made while the body was concealed would reveal its hiding place.
  const bool uncovered = visibility.concealed != entry.visibility.concealed ||
                         visibility.spotted_by != entry.visibility.spotted_by;
  entry.visibility = visibility;
  entry.bounds = attached ? body.bounds() : visibility.bounds;
  entry.exact_size = 0;
  if (!entry.anchored) update_tracks(entry, uncovered || was_anchored);

  const Rect area = attached ? sim::joined(entry.bounds, visibility.bounds) : entry.bounds;
  active_.push_back({.slot = slot,
                     .id = entry.id,
                     .radius = std::max(area.width, area.height) / 2,
                     .centre = area.centre(),
                     .speed = std::max(std::abs(body.motion.velocity.x), std::abs(body.motion.velocity.y)),
                     .owner = visibility.owner,
                     .predict_always = body.kind->predict_always});
  if (entry.changed) changed_.push_back(slot);
}

void WorldSnapshot::update_tracks(Entry& entry, bool must_replace) {
  const net::Keyframe present = scales_[0].keyframe(entry.body->motion, entry.body->riding, tick_);
  for (std::size_t format = 0; format < scales_.size(); ++format) {
    Track& track = entry.tracks[format];
    if (track.made_in > 0 && !must_replace && scales_[format].is_accurate(track.keyframe, present)) continue;
    track = {captures_, net::EncodedKeyframe(present), present, track.keyframe};
    entry.changed = true;
  }
}

void WorldSnapshot::start_resting(Slot slot) {
  Entry& entry = entries_[number(slot)];
  if (entry.body == nullptr) return;
  entry.resting = true;
  if (entry.visibility.concealed) ++resting_concealed_;
  if (has_view_range_ || !entry.anchored) entry.leaf = resting_.insert(entry.bounds, number(slot));
}

void WorldSnapshot::stop_resting(Entry& entry) {
  if (!std::exchange(entry.resting, false)) return;
  if (entry.visibility.concealed) --resting_concealed_;
  if (entry.leaf) resting_.erase(*std::exchange(entry.leaf, std::nullopt));
}

void WorldSnapshot::note_removal(const net::Departure& departure) {
  const auto slot = slots_.extract(departure.id);
  if (slot.empty()) return;
  Entry& entry = entries_[number(slot.mapped())];
  stop_resting(entry);
  entry.body = nullptr;
  removed_.push_back({slot.mapped(), departure});
}

void WorldSnapshot::forget_changes() {
  for (const Slot slot : changed_) entries_[number(slot)].changed = false;
  for (const Removed& gone : removed_) free_slots_.push_back(gone.slot);
  changed_.clear();
  removed_.clear();
  has_unsent_capture_ = false;
}

std::optional<WorldSnapshot::Slot> WorldSnapshot::find(BodyId id) const {
  const auto found = slots_.find(id);
  return found != slots_.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<WorldSnapshot::Slot> WorldSnapshot::all() const {
  std::vector<std::pair<BodyId, Slot>> by_id(slots_.begin(), slots_.end());
  std::ranges::sort(by_id);
  std::vector<Slot> slots;
  for (const auto& [id, slot] : by_id) slots.push_back(slot);
  return slots;
}

std::string_view WorldSnapshot::exact_field(const Entry& entry, net::SnapshotFormat format,
                                            bool is_own) const {
  const bool is_shared = !is_own || !net::differs_for_own_player(*entry.body);
  if (entry.exact_size > 0 && entry.exact_format == format && !entry.resting && is_shared)
    return std::string_view(exact_fields_).substr(entry.exact_start, entry.exact_size);
  const std::size_t start = exact_fields_.size();
  net::append_exact(*entry.body, format, !is_shared, exact_fields_);
  if (is_shared) {
    entry.exact_format = format;
    entry.exact_start = static_cast<std::uint32_t>(start);
    entry.exact_size = static_cast<std::uint32_t>(exact_fields_.size() - start);
  }
  return std::string_view(exact_fields_).substr(start);
}

}  // namespace tilewire::match
