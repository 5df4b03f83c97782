// Keeps the list of drawn bodies from frame to frame, so that a frame changes only the views of active
// bodies.
#pragma once

#include <span>
#include <vector>

#include "tilewire/match_view.hpp"

namespace tilewire::sdk {

class BodyViews {
 public:
  /// Call it when a body has stopped resting. Its view is dropped, unless the next `update` has a new one.
  void note_woken(BodyId id) { active_.push_back(id); }
  /// Changes the views of the last frame, in `all`, into those of this frame. `drawn` has the active bodies,
  /// sorted by id, and then the predicted shots. `resting` are those of them that rest from now on, also
  /// sorted.
  void update(std::span<const BodyView> drawn, std::span<const BodyId> resting, std::vector<BodyView>& all);

 private:
  void drop_undrawn(std::span<const BodyView> drawn, std::vector<BodyView>& all);

  /// The bodies whose views are valid for one frame only.
  std::vector<BodyId> active_;
};

}  // namespace tilewire::sdk
