// A game that is ready to be served. Each match refers to its own, so the matches of one server can play
// different games.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "match/game/match_state.hpp"

namespace tilewire::lobby {

/// It never changes, so any thread may read it.
class HostedGame {
 public:
  HostedGame(std::shared_ptr<const content::Game> game, ModeDef mode);

  const content::Game& game() const { return *game_; }
  const sim::WorldDef& def() const { return game_->def(); }
  /// What a match of this game starts from.
  match::MatchState::Setup match_setup(std::string name, std::vector<Settings::Entry> rules) const;
  /// The encoded `World` frame for a joining client. If the client has the world cached, it has only the
  /// hash.
  const std::shared_ptr<const std::string>& world_frame(bool cached) const {
    return cached ? hash_frame_ : full_frame_;
  }

 private:
  std::shared_ptr<const content::Game> game_;
  ModeDef mode_;
  std::shared_ptr<const std::string> full_frame_;
  std::shared_ptr<const std::string> hash_frame_;
};

using HostedGamePtr = std::shared_ptr<const HostedGame>;

}  // namespace tilewire::lobby
