#include "content/game.hpp"

#include <algorithm>

namespace tilewire::content {

std::shared_ptr<const Game> with_map(const std::shared_ptr<const Game>& game, std::string_view name) {
  const auto found = std::ranges::find_if(game->maps, [&](const Game* map) {
    return map->map_name == name || std::filesystem::path(map->map_name).replace_extension().string() == name;
  });
  if (found == game->maps.end()) return nullptr;
  return {game, *found};
}

std::shared_ptr<const Game> require_map(const std::shared_ptr<const Game>& game, std::string_view name) {
  if (std::shared_ptr<const Game> found = with_map(game, name)) return found;
  std::vector<std::string> names;
  for (const Game* map : game->maps) {
    if (!map->map_name.empty()) names.push_back(map->map_name);
  }
  throw Error(sim::unknown_name("map", name, names));
}

std::shared_ptr<const Game> with_next_map(const std::shared_ptr<const Game>& game) {
  const auto next = std::ranges::find(game->maps, game.get()) + 1;
  return {game, game->rotates_maps && next != game->maps.end() ? *next : game->maps.front()};
}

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
