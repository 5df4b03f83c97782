#include "content/game.hpp"

namespace tilewire::content {

PlacementIndex::PlacementIndex(const Game& game) {
  for (const Placement& placement : game.placements) {
    if (placement.tag) by_tag_.try_emplace(*placement.tag, &placement);
    if (placement.object) by_object_.try_emplace(*placement.object, &placement);
  }
}

const Placement* PlacementIndex::other_end(const sim::JointPlan& plan) const {
  const auto find = [](const auto& index, const auto& key) {
    const auto found = key ? index.find(*key) : index.end();
    return found != index.end() ? found->second : nullptr;
  };
  return plan.tag ? find(by_tag_, plan.tag) : find(by_object_, plan.object);
}

}  // namespace tilewire::content
