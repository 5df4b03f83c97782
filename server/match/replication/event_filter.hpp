// Picks, from all that happens in a match, the news that one viewer may have.
#pragma once

#include "match/replication/contact_feed.hpp"
#include "match/replication/visibility.hpp"

namespace tilewire::match {

/// A notice, with what decides who may have it.
class EventVisibility {
 public:
  EventVisibility(const AddressedEvent& addressed, const MatchState& state);

  const AddressedEvent& addressed() const { return *addressed_; }
  /// Whether the viewer sees the first or second body that the news names. True where it names none.
  bool shows(std::size_t party, const Viewer& viewer) const;

 private:
  const AddressedEvent* addressed_;
  std::optional<float> view_range_;
  std::array<std::optional<Visibility>, 2> parties_;
};

class EventFilter {
 public:
  /// Gets news that is this viewer's alone.
  using Tell = std::function<void(const net::GameEvent&)>;

  explicit EventFilter(Viewer viewer) : viewer_(viewer) {}

  const Viewer& viewer() const { return viewer_; }
  const ContactFeed& contacts() const { return contacts_; }

  /// Looks up the viewer's team and body. Returns whether the team has changed.
  bool follow(const MatchState& state);
  /// Returns true if the viewer gets the news as it stands. It may be told something else instead.
  bool hears(const EventVisibility& event_visibility, const Tell& tell);
  /// Brings its open contacts in line with the bodies that it sees.
  void look(const MatchState& state, const ContactFeed::Sees& sees, bool sight_changed, const Tell& tell);
  /// Tells it all that is not a body, as if it knew nothing.
  void brief(const MatchState& state, const ContactFeed::Sees& sees, const Tell& tell);

 private:
  bool hears_contact(const sim::ContactEvent& event, const EventVisibility& event_visibility,
                     const Tell& tell);

  Viewer viewer_;
  ContactFeed contacts_;
  bool contacts_in_doubt_ = false;
};

}  // namespace tilewire::match
