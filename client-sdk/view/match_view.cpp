#include "tilewire/match_view.hpp"

#include <algorithm>

#include "view/view_state.hpp"

namespace tilewire {

bool MatchView::ready() const { return state_->tiles.has_value(); }

Level MatchView::level() const {
  if (!state_->tiles) throw Error("there is no level until the client has joined: ask `ready` first");
  return Level(*state_->tiles);
}

std::span<const BodyView> MatchView::bodies() const { return state_->bodies; }

const BodyView* MatchView::body(BodyId id) const {
  const std::optional<std::size_t> index = state_->index_of(id);
  return index ? &state_->bodies[*index] : nullptr;
}

std::vector<JointView> MatchView::joints() const {
  std::vector<JointView> all;
  if (!state_->tiles) return all;
  const std::vector<sim::Kind>& kinds = state_->tiles->def().kinds;
  const auto motion_of = [](const BodyView* view) {
    return view != nullptr ? sim::Motion{.position = view->position, .angle = view->angle} : sim::Motion{};
  };
  for (const sim::BodyProperties* properties : state_->joint_owners) {
    const BodyView* owner = body(properties->id);
    for (const sim::Joint& joint : properties->joints) {
      const BodyView* other = body(joint.def.to);
      if (owner == nullptr || (other == nullptr && joint.def.to != BodyId::none)) continue;
      all.push_back(view_of(joint, owner->id, kinds[owner->look], motion_of(owner),
                            other != nullptr ? &kinds[other->look] : nullptr, motion_of(other)));
    }
  }
  return all;
}

std::span<const Event> MatchView::events() const { return state_->events; }

std::vector<Contact> MatchView::contacts() const {
  std::vector<Contact> open;
  if (!state_->tiles) return open;
  for (const auto& [key, entry] : state_->contacts)
    open.push_back(entry.second.contact(ContactPhase::update, state_->tiles->def()));
  return open;
}

std::span<const PlayerInfo> MatchView::players() const { return state_->players; }

const PlayerInfo* MatchView::player(PlayerId id) const {
  const auto found = std::ranges::lower_bound(state_->players, id, {}, &PlayerInfo::id);
  return found == state_->players.end() || found->id != id ? nullptr : &*found;
}

const Status& MatchView::status() const { return state_->status; }

std::optional<Seconds> MatchView::time_left() const {
  if (!state_->status.ends) return std::nullopt;
  return Seconds(std::max(0.0, static_cast<double>(number(*state_->status.ends)) - state_->now) /
                 level().tick_rate());
}

const Values& MatchView::values() const { return state_->values; }

}  // namespace tilewire
