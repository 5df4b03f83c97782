#include "match/replication/known_bodies.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tilewire::match {
namespace {

/// A visible body stays so until it is this far beyond the view range.
constexpr float view_slack = 1;

}  // namespace

bool KnownBodies::update(const WorldSnapshot& world, const Viewer& viewer, const content::Game& game) {
  bodies_.resize(world.slot_count());
  for (const WorldSnapshot::Removed& gone : world.removed()) forget(gone.slot, gone.departure);
  update_own(world, viewer.body);
  update_visible_set(world, viewer, game);
  review_joined_bodies(world, viewer, game);
  if (visible_set_changed_) cancel_removals_of_visible_bodies(world);
  seen_capture_ = world.captures();
  return std::exchange(visible_set_changed_, false);
}

void KnownBodies::update_own(const WorldSnapshot& world, BodyId own) {
  if (own_ && world.entry(*own_).id == own && world.entry(*own_).body != nullptr) return;
  const std::optional<Slot> earlier = std::exchange(own_, world.find(own));
  if (earlier) require(*earlier, Need::nothing, Need::everything);
}

void KnownBodies::update_visible_set(const WorldSnapshot& world, const Viewer& viewer,
                                     const content::Game& game) {
  const auto look_at = [&](Slot slot) { review(slot, world, viewer, game.view_range); };
  const std::optional<Vec2> last_place = std::exchange(last_place_, viewer.place);
  if (std::exchange(must_review_all_, false)) {
    for (const Slot slot : world.all()) {
      look_at(slot);
      require(slot, Need::everything, Need::nothing);
    }
  } else if (!limits_visibility(game)) {
    std::ranges::for_each(world.changed(), look_at);
  } else if (!game.view_range || !viewer.place) {
    std::ranges::for_each(world.active(), look_at, &WorldSnapshot::Active::slot);
  } else {
    for (const WorldSnapshot::Active& body : world.active()) {
      if (body.least_distance(*viewer.place) <= *game.view_range || body.owner == viewer.player ||
          at(body.slot).visible)
        look_at(body.slot);
    }
    if (viewer.place == last_place) return;
    // The resting bodies that the viewer saw are all around its last place.
    const auto view_from = [&](Vec2 place) {
      return sim::grown(Rect::around(place, {}), *game.view_range + view_slack);
    };
    const Rect now = view_from(*viewer.place);
    const Rect before = last_place ? view_from(*last_place) : now;
    if (!sim::overlap(now, before)) world.visit_resting(before, look_at);
    world.visit_resting(sim::overlap(now, before) ? sim::joined(now, before) : now, look_at);
  }
}

void KnownBodies::set_joined(std::vector<BodyId> joined) {
  std::ranges::set_difference(joined_, joined, std::back_inserter(released_));
  joined_ = std::move(joined);
}

void KnownBodies::review_joined_bodies(const WorldSnapshot& world, const Viewer& viewer,
                                       const content::Game& game) {
  for (const std::vector<BodyId>* list : {&joined_, &released_}) {
    for (const BodyId id : *list) {
      if (const std::optional<Slot> slot = world.find(id)) review(*slot, world, viewer, game.view_range);
    }
  }
  released_.clear();
}

void KnownBodies::review(Slot slot, const WorldSnapshot& world, const Viewer& viewer,
                         std::optional<float> view_range) {
  const WorldSnapshot::Entry& entry = world.entry(slot);
  KnownBody& known = at(slot);
  if (view_range && std::ranges::binary_search(joined_, entry.id)) view_range.reset();
  const bool always_visible = !view_range && !entry.visibility.concealed;
  if (!always_visible && !entry.visibility.seen_by(viewer, view_range, known.visible ? view_slack : 0)) {
    forget(slot, {entry.id, world.tick(), Removal::out_of_view});
  } else if (!known.visible) {
    known.visible = visible_set_changed_ = true;
    require(slot, Need::everything, Need::everything);
  } else if (entry.changed) {
    const bool moved = entry.track(format_).made_in > seen_capture_ && slot != own_;
    require(slot, entry.revised_in > seen_capture_ ? Need::update : Need::nothing,
            moved ? Need::update : Need::nothing);
  }
}

void KnownBodies::require(Slot slot, Need properties, Need motion) {
  KnownBody& known = at(slot);
  if (!known.visible || (properties == Need::nothing && motion == Need::nothing)) return;
  if (properties > known.properties) known.properties = properties;
  if (motion > known.motion) known.motion = motion;
  if (!known.listed) backlog_.fresh.push_back(slot);
  known.listed = true;
}

void KnownBodies::forget(Slot slot, const net::Departure& departure) {
  KnownBody& known = at(slot);
  if (!known.visible) return;
  if (known.introduced) backlog_.removals.push_back({slot, departure});
  known.visible = known.introduced = false;
  known.properties = known.motion = Need::nothing;
  visible_set_changed_ = true;
}

void KnownBodies::cancel_removals_of_visible_bodies(const WorldSnapshot& world) {
  std::erase_if(backlog_.removals, [&](const UnackedRemoval& removal) {
    if (!at(removal.slot).visible || world.entry(removal.slot).id != removal.departure.id) return false;
    // The client may not know that the body had gone. It then still has it, and must be told when it goes
    // again.
    at(removal.slot).introduced = true;
    return true;
  });
}

void KnownBodies::note_sent(Slot slot, bool with_properties, net::PacketNumber packet) {
  if (packet != net::sent_on_stream) in_flight_.push_back({packet, slot, with_properties});
}

void KnownBodies::on_delivery(net::DeliveryStatus delivery) {
  std::erase_if(backlog_.removals, [&](UnackedRemoval& removal) {
    if (removal.packet != delivery.number) return false;
    removal.packet.reset();
    return delivery.delivered;
  });
  const auto sent = std::ranges::equal_range(in_flight_, delivery.number, {}, &InFlight::packet);
  if (!delivery.delivered) require_again({sent.begin(), sent.end()}, {sent.end(), in_flight_.end()});
  in_flight_.erase(sent.begin(), sent.end());
}

// A keyframe that has been sent again since is not needed. To miss that only costs its bytes.
void KnownBodies::require_again(std::span<const InFlight> lost, std::span<const InFlight> later) {
  constexpr std::size_t longest_search = 128;
  later = later.first(std::min(later.size(), longest_search));
  for (const InFlight& sent : lost) {
    if (sent.with_properties) {
      require(sent.slot, Need::everything, Need::everything);
    } else if (std::ranges::find(later, sent.slot, &InFlight::slot) == later.end()) {
      require(sent.slot, Need::nothing, Need::everything);
    }
  }
}

std::array<MemoryRange, 3> KnownBodies::memory() const {
  // Of a larger world, a snapshot reads too few.
  constexpr std::size_t most_bodies = 1024;
  return {MemoryRange::of_items(in_flight_), MemoryRange::of_items(backlog_.fresh),
          MemoryRange::of_items(bodies_, most_bodies)};
}

}  // namespace tilewire::match
