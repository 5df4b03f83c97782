#include "lobby/hosted_game.hpp"

namespace tilewire::lobby {

HostedGame::HostedGame(std::shared_ptr<const content::Game> game, ModeDef mode)
    : game_(std::move(game)), mode_(std::move(mode)) {
  std::map<std::string, Frames> files;
  for (const content::Game* map : game_->maps) worlds_.try_emplace(map->map_name, *map, files);
}

std::shared_ptr<const content::Game> HostedGame::with_map(const std::string& map) const {
  const std::shared_ptr<const content::Game> found = content::with_map(game_, map);
  return found ? found : game_;
}

match::MatchState::Setup HostedGame::match_setup(std::string name, std::vector<content::ConfigNode> rules,
                                                 const std::string& map) const {
  return {.game = with_map(map), .mode = mode_, .rules = std::move(rules), .name = std::move(name)};
}

}  // namespace tilewire::lobby
