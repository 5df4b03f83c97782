#include "tilewire/match_view.hpp"

#include <algorithm>

#include "view/view_state.hpp"

namespace tilewire {

bool MatchView::ready() const { return shown_->tiles.has_value(); }

Level MatchView::level() const {
  if (!shown_->tiles) throw Error("there is no level until the client has joined: ask `ready` first");
  return Level(*shown_->tiles);
}

std::span<const BodyView> MatchView::bodies() const { return shown_->bodies; }

const BodyView* MatchView::body(BodyId id) const {
  const auto found = std::ranges::find(shown_->bodies, id, &BodyView::id);
  return found == shown_->bodies.end() || id == BodyId::none ? nullptr : &*found;
}

std::span<const Event> MatchView::events() const { return shown_->events; }

std::vector<Contact> MatchView::contacts() const {
  std::vector<Contact> open;
  if (!shown_->tiles) return open;
  for (const auto& [key, entry] : shown_->contacts)
    open.push_back(entry.second.contact(ContactPhase::update, shown_->tiles->def()));
  return open;
}

std::span<const PlayerInfo> MatchView::players() const { return shown_->players; }

const PlayerInfo* MatchView::player(PlayerId id) const {
  const auto found = std::ranges::find(shown_->players, id, &PlayerInfo::id);
  return found == shown_->players.end() ? nullptr : &*found;
}

const Status& MatchView::status() const { return shown_->status; }

std::optional<Seconds> MatchView::time_left() const {
  if (!shown_->status.ends) return std::nullopt;
  return Seconds(std::max(0.0, static_cast<double>(number(*shown_->status.ends)) - shown_->now) /
                 level().tick_rate());
}

const Values& MatchView::values() const { return shown_->values; }

}  // namespace tilewire
