#include "match/replication/contact_feed.hpp"

namespace tilewire::match {

void ContactFeed::end_unseen(sim::PairKey key, const Emit& emit) {
  const auto entry = open_.extract(key);
  if (entry.empty()) return;
  sim::Touch touch{key, entry.mapped().a, entry.mapped().b, entry.mapped().solid};
  // A client tells the contacts of a `per_cell` class apart by their cell. For other pairs this is (0, 0).
  if (key.tile_class != sim::no_class && key.cell != Cell{}) touch.cells = {key.cell};
  emit({ContactPhase::end, std::move(touch)});
}

void ContactFeed::reconcile(const sim::ContactTracker& contacts, const IsVisible& is_visible,
                            const Emit& emit) {
  for (const auto& [key, pair] : contacts.open()) {
    const bool visible = is_visible(key.body) && (key.other == BodyId::none || is_visible(key.other));
    if (!visible) {
      end_unseen(key, emit);
    } else if (!knows(key)) {
      began(pair.touch);
      emit({ContactPhase::begin, pair.touch});
    }
  }
}

}  // namespace tilewire::match
