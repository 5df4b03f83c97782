#include "match/replication/event_filter.hpp"

#include <utility>

namespace tilewire::match {
namespace {

ContactFeed::Tell stamped(Tick tick, const EventFilter::Tell& tell) {
  return [tick, &tell](const sim::ContactEvent& event) { tell({tick, event}); };
}

}  // namespace

EventVisibility::EventVisibility(const AddressedEvent& addressed, const MatchState& state)
    : addressed_(&addressed), view_range_(state.game().view_range) {
  if (!limits_sight(state.game())) return;
  std::array<BodyId, 2> ids{};
  if (const auto* event = std::get_if<sim::ContactEvent>(&addressed.event.content))
    ids = {event->touch.a.id, event->touch.b.id};
  if (const auto* ray = std::get_if<net::RayEvent>(&addressed.event.content))
    ids = {ray->shooter.id, ray->hit ? ray->hit->id : BodyId::none};
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (const sim::Body* body = state.world().store().find(ids[i]))
      parties_[i] = Visibility::of(*body, state.world().store());
  }
}

bool EventVisibility::shows(std::size_t party, const Viewer& viewer) const {
  const std::optional<Visibility>& visibility = parties_.at(party);
  return !visibility || visibility->seen_by(viewer, view_range_);
}

bool EventFilter::follow(const MatchState& state) {
  const auto seat = state.roster().seats().find(viewer_.player);
  if (seat == state.roster().seats().end()) return false;
  viewer_.body = seat->second.body;
  if (const sim::Body* body = state.world().store().find(viewer_.body)) viewer_.place = body->motion.position;
  return std::exchange(viewer_.team, seat->second.info.team) != seat->second.info.team;
}

bool EventFilter::hears(const EventVisibility& event_visibility, const Tell& tell) {
  const AddressedEvent& addressed = event_visibility.addressed();
  if (addressed.only_player != PlayerId::none) return addressed.only_player == viewer_.player;
  if (addressed.only_team != Team::none) return addressed.only_team == viewer_.team;
  if (const auto* event = std::get_if<sim::ContactEvent>(&addressed.event.content))
    return hears_contact(*event, event_visibility, tell);
  if (!addressed.ray_without_target) return event_visibility.shows(0, viewer_);
  if (event_visibility.shows(1, viewer_)) return true;
  if (event_visibility.shows(0, viewer_)) tell({addressed.event.tick, *addressed.ray_without_target});
  return false;
}

bool EventFilter::hears_contact(const sim::ContactEvent& event, const EventVisibility& event_visibility,
                                const Tell& tell) {
  const bool visible = event_visibility.shows(0, viewer_) && event_visibility.shows(1, viewer_);
  if (event.phase == ContactPhase::begin) {
    contacts_in_doubt_ = true;
    if (visible) contacts_.began(event.touch);
    return visible;
  }
  if (event.phase == ContactPhase::update || !contacts_.knows(event.touch.key)) return false;
  if (!visible) contacts_.withdraw(event.touch.key, stamped(event_visibility.addressed().event.tick, tell));
  contacts_.ended(event.touch.key);
  return visible;
}

void EventFilter::look(const MatchState& state, const ContactFeed::Sees& sees, bool sight_changed,
                       const Tell& tell) {
  const bool in_doubt = std::exchange(contacts_in_doubt_, false) || sight_changed;
  if (in_doubt && limits_sight(state.game()))
    contacts_.reconcile(state.world().contacts(), sees, stamped(state.world().tick(), tell));
}

void EventFilter::brief(const MatchState& state, const ContactFeed::Sees& sees, const Tell& tell) {
  const Tick now = state.world().tick();
  for (const auto& [place, tile] : state.world().store().tiles().changes())
    tell({now, sim::TileChange{place, tile}});
  for (const auto& [id, seat] : state.roster().seats()) tell({now, net::PlayerEvent{seat.info}});
  for (const auto& [name, value] : state.values().all()) tell({now, net::ValueEvent{name, value}});
  tell({now, state.rounds().status()});
  contacts_.clear();
  contacts_.reconcile(state.world().contacts(), sees, stamped(now, tell));
}

}  // namespace tilewire::match
