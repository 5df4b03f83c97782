// The members of `Art` that tell a player what up and down do.
#include <algorithm>

#include "tilewire/art.hpp"
#include "view/view_state.hpp"

namespace tilewire {

bool Art::has_ladders() const { return state()->tiles.value().compiled().surfaces().any_climb; }

bool Art::drops_through(const BodyView& body) const {
  // `side_on` also checks that the body is one of this match.
  if (!side_on(body)) return false;
  const std::optional<sim::Move>& move = state()->tiles.value().def().kinds[body.look].move;
  return move && std::ranges::any_of(move->settings, [](const Settings::Entry& entry) {
           const bool* is_on = std::get_if<bool>(&entry.value);
           return entry.key == "drop_through" && is_on != nullptr && *is_on;
         });
}

}  // namespace tilewire
