#include "match/replication/contact_feed.hpp"

namespace tilewire::match {

void ContactFeed::withdraw(sim::PairKey key, const Tell& tell) {
  const auto entry = open_.extract(key);
  if (entry.empty()) return;
  sim::Touch touch{key, entry.mapped().a, entry.mapped().b, entry.mapped().solid};
  // A client tells the contacts of a `per_cell` class apart by their cell. For other pairs this is (0, 0).
  if (key.tile_class != sim::no_class && key.cell != Cell{}) touch.cells = {key.cell};
  tell({ContactPhase::end, std::move(touch)});
}

void ContactFeed::reconcile(const sim::ContactTracker& contacts, const Sees& sees, const Tell& tell) {
  for (const auto& [key, pair] : contacts.open()) {
    const bool visible = sees(key.body) && (key.other == BodyId::none || sees(key.other));
    if (!visible) {
      withdraw(key, tell);
    } else if (!knows(key)) {
      began(pair.touch);
      tell({ContactPhase::begin, pair.touch});
    }
  }
}

}  // namespace tilewire::match
