// Tracks the contacts that one client knows to be open. The client gets exactly one end for each begin, also
// when bodies enter or leave its view.
#pragma once

#include <functional>
#include <map>

#include "sim/contacts/contact_tracker.hpp"

namespace tilewire::match {

class ContactFeed {
 public:
  using IsVisible = std::function<bool(BodyId)>;
  using Emit = std::function<void(const sim::ContactEvent&)>;

  void began(const sim::Touch& touch) { open_.emplace(touch.key, Open{touch.a, touch.b, touch.solid}); }
  bool knows(sim::PairKey key) const { return open_.contains(key); }
  /// Calls `visit` with the key of each open contact, in order, until it returns false.
  template <class Visit>
  void visit_keys(Visit visit) const {
    for (const auto& entry : open_) {
      if (!visit(entry.first)) return;
    }
  }
  void ended(sim::PairKey key) { open_.erase(key); }
  /// Ends a contact without revealing where its bodies are now.
  void end_unseen(sim::PairKey key, const Emit& emit);
  /// Ends the contacts of bodies that are no longer visible, and begins those of bodies that have become
  /// visible.
  void reconcile(const sim::ContactTracker& contacts, const IsVisible& is_visible, const Emit& emit);
  void clear() { open_.clear(); }

 private:
  struct Open {
    sim::Identity a{};
    sim::Identity b{};
    bool solid = false;
  };

  std::map<sim::PairKey, Open> open_;
};

}  // namespace tilewire::match
