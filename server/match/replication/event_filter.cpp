#include "match/replication/event_filter.hpp"

#include <utility>

namespace tilewire::match {
namespace {

ContactFeed::Emit stamped(Tick tick, const EventFilter::Emit& emit) {
  return [tick, &emit](const sim::ContactEvent& event) { emit({tick, event}); };
}

}  // namespace

EventVisibility::EventVisibility(const AddressedEvent& addressed, const MatchState& state)
    : addressed_(&addressed), view_range_(state.game().view_range) {
  if (!limits_visibility(state.game())) return;
  const auto* sound = std::get_if<net::PlaySoundEvent>(&addressed.event.content);
  if (sound != nullptr && sound->position)
    parties_[0] = Visibility{.bounds = Rect::around(*sound->position, {})};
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

bool EventFilter::update_viewer(const Seat& seat, const MatchState& state) {
  viewer_.body = seat.body;
  const sim::Body* body = limits_visibility(state.game()) ? state.world().store().find(seat.body) : nullptr;
  if (body != nullptr) viewer_.place = body->motion.position;
  return std::exchange(viewer_.team, seat.info.team) != seat.info.team;
}

bool EventFilter::accepts(const EventVisibility& visibility, const Emit& emit) {
  const AddressedEvent& addressed = visibility.addressed();
  if (addressed.only_player != PlayerId::none) return addressed.only_player == viewer_.player;
  if (addressed.only_team != Team::none) return addressed.only_team == viewer_.team;
  if (const auto* event = std::get_if<sim::ContactEvent>(&addressed.event.content))
    return accepts_contact(*event, visibility, emit);
  if (!addressed.ray_without_target) return visibility.shows(0, viewer_);
  if (visibility.shows(1, viewer_)) return true;
  if (visibility.shows(0, viewer_)) emit({addressed.event.tick, *addressed.ray_without_target});
  return false;
}

bool EventFilter::accepts_contact(const sim::ContactEvent& event, const EventVisibility& visibility,
                                  const Emit& emit) {
  const bool visible = visibility.shows(0, viewer_) && visibility.shows(1, viewer_);
  if (event.phase == ContactPhase::begin) {
    contacts_changed_ = true;
    if (visible) contacts_.began(event.touch);
    return visible;
  }
  if (event.phase == ContactPhase::update || !contacts_.knows(event.touch.key)) return false;
  if (!visible) contacts_.end_unseen(event.touch.key, stamped(visibility.addressed().event.tick, emit));
  contacts_.ended(event.touch.key);
  return visible;
}

void EventFilter::reconcile_contacts(const MatchState& state, const ContactFeed::IsVisible& is_visible,
                                     bool visible_set_changed, const Emit& emit) {
  const bool may_differ = std::exchange(contacts_changed_, false) || visible_set_changed;
  if (may_differ && limits_visibility(state.game()))
    contacts_.reconcile(state.world().contacts(), is_visible, stamped(state.world().tick(), emit));
}

void EventFilter::emit_full_state(const MatchState& state, const ContactFeed::IsVisible& is_visible,
                                  const Emit& emit) {
  const Tick now = state.world().tick();
  for (const auto& [place, tile] : state.world().store().tiles().changes())
    emit({now, sim::TileChange{place, tile}});
  for (const auto& [id, seat] : state.roster().seats()) emit({now, net::PlayerEvent{seat.info}});
  for (const auto& [name, value] : state.values().all()) emit({now, net::ValueEvent{name, value}});
  emit({now, state.rounds().status()});
  contacts_.clear();
  contacts_.reconcile(state.world().contacts(), is_visible, stamped(now, emit));
}

}  // namespace tilewire::match
