#include "match/replication/known_bodies.hpp"

#include <algorithm>
#include <utility>

namespace tilewire::match {
namespace {

/// A visible body stays so until it is this far beyond the view range.
constexpr float view_slack = 1;

}  // namespace

bool KnownBodies::update(const WorldSnapshot& world, const Viewer& viewer, const content::Game& game) {
  places_.resize(world.slot_count());
  if (!own_ || world.entry(*own_).id != viewer.body || world.entry(*own_).body == nullptr) {
    // A body that the player no longer controls needs keyframes.
    if (KnownBody* earlier = own()) make_pending(*earlier);
    own_ = world.find(viewer.body);
  }
  for (const WorldSnapshot::Removed& gone : world.removed()) {
    if (const KnownBody* known = find(gone.slot)) forget(*known, gone.departure);
  }
  update_visible_set(world, viewer, game);
  std::erase_if(pending_, [&](Slot slot) {
    KnownBody* known = find(slot);
    if (known == nullptr) return true;
    known->written = false;
    known->pending = has_changes(*known, world.entry(slot));
    return !known->pending;
  });
  if (visible_set_changed_) cancel_removals_of_visible_bodies(world);
  return std::exchange(visible_set_changed_, false);
}

void KnownBodies::update_visible_set(const WorldSnapshot& world, const Viewer& viewer,
                                     const content::Game& game) {
  const auto look_at = [&](Slot slot) { review(slot, world, viewer, game.view_range); };
  const bool has_moved = std::exchange(last_place_, viewer.place) != viewer.place;
  if (std::exchange(must_review_all_, false)) {
    std::ranges::for_each(world.all(), look_at);
  } else if (!limits_visibility(game)) {
    std::ranges::for_each(world.changed(), look_at);
  } else if (!game.view_range || !viewer.place) {
    for (const WorldSnapshot::Active& body : world.active()) look_at(body.slot);
  } else {
    for (const WorldSnapshot::Active& body : world.active()) {
      if (body.least_distance(*viewer.place) <= *game.view_range || body.owner == viewer.player ||
          contains(body.slot))
        look_at(body.slot);
    }
    if (!has_moved) return;
    // Backward, because a body that is forgotten is replaced by the last one.
    for (std::size_t i = bodies_.size(); i-- > 0;) {
      if (world.entry(bodies_[i].slot).resting) look_at(bodies_[i].slot);
    }
    world.visit_resting(sim::grown(Rect::around(*viewer.place, {}), *game.view_range), [&](Slot slot) {
      if (!contains(slot)) look_at(slot);
    });
  }
}

void KnownBodies::review(Slot slot, const WorldSnapshot& world, const Viewer& viewer,
                         std::optional<float> view_range) {
  const WorldSnapshot::Entry& entry = world.entry(slot);
  KnownBody* known = find(slot);
  const bool always_visible = !view_range && !entry.visibility.concealed;
  if (!always_visible && !entry.visibility.seen_by(viewer, view_range, known != nullptr ? view_slack : 0)) {
    if (known != nullptr) forget(*known, {entry.id, world.tick(), Removal::out_of_view});
  } else if (known == nullptr) {
    make_pending(bodies_.emplace_back(KnownBody{slot}));
    places_[number(slot)] = static_cast<std::uint32_t>(bodies_.size());
    visible_set_changed_ = true;
  } else if (entry.changed) {
    make_pending(*known);
  }
}

void KnownBodies::forget(const KnownBody& known, const net::Departure& departure) {
  const Slot slot = known.slot;
  if (known.introduced) removals_.push_back({slot, departure});
  const std::uint32_t place = places_[number(slot)];
  places_[number(bodies_.back().slot)] = place;
  places_[number(slot)] = 0;
  bodies_[place - 1] = bodies_.back();
  bodies_.pop_back();
  visible_set_changed_ = true;
}

void KnownBodies::cancel_removals_of_visible_bodies(const WorldSnapshot& world) {
  std::erase_if(removals_, [&](const PendingRemoval& removal) {
    KnownBody* returned = find(removal.slot);
    if (returned == nullptr || world.entry(removal.slot).id != removal.departure.id) return false;
    // The client may not know that the body had gone. It then still has it, and must be told when it goes
    // again.
    returned->introduced = true;
    return true;
  });
}

void KnownBodies::prefetch_changes(const WorldSnapshot& world) const {
  const auto prefetch = [&](Slot slot) {
    if (contains(slot)) MemoryRange::of(bodies_[places_[number(slot)] - 1]).prefetch();
  };
  std::ranges::for_each(world.changed(), prefetch);
  std::ranges::for_each(pending_, prefetch);
  if (own_) prefetch(*own_);
}

void KnownBodies::make_pending(KnownBody& known) {
  if (!std::exchange(known.pending, true)) pending_.push_back(known.slot);
}

void KnownBodies::note_sent(const KnownBody& known, net::PacketNumber packet) {
  if (packet != net::sent_on_stream) in_flight_.push_back({static_cast<std::uint32_t>(packet), known.slot});
}

void KnownBodies::on_delivery(net::DeliveryStatus delivery) {
  std::erase_if(removals_, [&](PendingRemoval& removal) {
    if (removal.packet != delivery.number) return false;
    removal.packet.reset();
    return delivery.delivered;
  });
  std::erase_if(in_flight_, [&](const InFlight& sent) {
    if (sent.packet != static_cast<std::uint32_t>(delivery.number)) return false;
    KnownBody* known = delivery.delivered ? nullptr : find(sent.slot);
    if (known == nullptr) return true;
    for (SentPart* part : {&known->properties, &known->motion}) {
      if (part->packet == static_cast<std::uint16_t>(delivery.number)) part->unsent = true;
    }
    make_pending(*known);
    return true;
  });
}

void KnownBodies::on_team_changed() {
  must_review_all_ = true;
  for (KnownBody& known : bodies_) {
    known.properties.unsent = true;
    make_pending(known);
  }
}

}  // namespace tilewire::match
