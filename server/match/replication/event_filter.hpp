// Interest management for events: decides which events of a match one viewer gets.
#pragma once

#include "match/replication/contact_feed.hpp"
#include "match/replication/visibility.hpp"

namespace tilewire::match {

/// An event with the visibility of the bodies in it. It is computed once for all viewers.
class EventVisibility {
 public:
  EventVisibility(const AddressedEvent& addressed, const MatchState& state);

  const AddressedEvent& addressed() const { return *addressed_; }
  /// Whether the viewer sees the event's first (0) or second (1) body. True if the event has no such body.
  /// The place of a sound counts as its first body.
  bool shows(std::size_t party, const Viewer& viewer) const;

 private:
  const AddressedEvent* addressed_;
  std::optional<float> view_range_;
  std::array<std::optional<Visibility>, 2> parties_;
};

class EventFilter {
 public:
  /// Sends an event that was made for this viewer only.
  using Emit = std::function<void(const net::GameEvent&)>;

  explicit EventFilter(Viewer viewer) : viewer_(viewer) {}

  const Viewer& viewer() const { return viewer_; }
  const ContactFeed& contacts() const { return contacts_; }

  /// Takes the viewer's team and body from its seat. Returns whether the team has changed.
  bool update_viewer(const Seat& seat, const MatchState& state);
  /// Whether the viewer gets the event unchanged. If not, a version without the hidden body may go to `emit`.
  bool accepts(const EventVisibility& visibility, const Emit& emit);
  /// Makes the viewer's open contacts agree with the bodies that it sees.
  void reconcile_contacts(const MatchState& state, const ContactFeed::IsVisible& is_visible,
                          bool visible_set_changed, const Emit& emit);
  /// Emits all the state that is not in bodies, for a baseline: tiles, players, values, status and contacts.
  void emit_full_state(const MatchState& state, const ContactFeed::IsVisible& is_visible, const Emit& emit);

 private:
  bool accepts_contact(const sim::ContactEvent& event, const EventVisibility& visibility, const Emit& emit);

  Viewer viewer_;
  ContactFeed contacts_;
  bool contacts_changed_ = false;
};

}  // namespace tilewire::match
