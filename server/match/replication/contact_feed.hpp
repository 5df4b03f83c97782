// The contacts that one viewer has been told are open. It gets an end for each begin and no other, whatever
// comes into its view or leaves it.
#pragma once

#include <functional>
#include <map>

#include "sim/contacts/contact_tracker.hpp"

namespace tilewire::match {

class ContactFeed {
 public:
  using Sees = std::function<bool(BodyId)>;
  using Tell = std::function<void(const sim::ContactEvent&)>;

  void began(const sim::Touch& touch) { open_.emplace(touch.key, Open{touch.a, touch.b, touch.solid}); }
  bool knows(sim::PairKey key) const { return open_.contains(key); }
  void ended(sim::PairKey key) { open_.erase(key); }
  /// Ends a contact without saying where its bodies are now.
  void withdraw(sim::PairKey key, const Tell& tell);
  /// Ends the contacts of bodies that it no longer sees, and begins those of bodies that it now does.
  void reconcile(const sim::ContactTracker& contacts, const Sees& sees, const Tell& tell);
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
