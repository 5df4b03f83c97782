// A game that is ready to be served, with all its maps. Each match refers to its own, so the matches of one
// server can play different games.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "lobby/world_frames.hpp"
#include "match/game/match_state.hpp"

namespace tilewire::lobby {

/// It never changes, so any thread may read it. Where a method takes the name of a map, one that the game
/// does not have stands for the first.
class HostedGame {
 public:
  HostedGame(std::shared_ptr<const content::Game> game, ModeDef mode);

  /// The game with its first map.
  const content::Game& game() const { return *game_; }
  const sim::WorldDef& def() const { return game_->def(); }
  std::shared_ptr<const content::Game> with_map(const std::string& map) const;
  /// What a match of this game starts from.
  match::MatchState::Setup match_setup(std::string name, std::vector<content::ConfigNode> rules,
                                       const std::string& map = "") const;
  const WorldFrames& world(const std::string& map) const { return worlds_.at(with_map(map)->map_name); }

 private:
  std::shared_ptr<const content::Game> game_;
  ModeDef mode_;
  std::map<std::string, WorldFrames> worlds_;
};

using HostedGamePtr = std::shared_ptr<const HostedGame>;

}  // namespace tilewire::lobby
