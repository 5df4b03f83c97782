// A game that is ready to be served. Each match refers to its own, so the matches of one server can play
// different games.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "match/game/match_state.hpp"

namespace tilewire::v1 {
class Hello;
}  // namespace tilewire::v1

namespace tilewire::lobby {

/// An encoded frame that many streams send, without a copy for each.
using SharedFrame = std::shared_ptr<const std::string>;

/// It never changes, so any thread may read it.
class HostedGame {
 public:
  HostedGame(std::shared_ptr<const content::Game> game, ModeDef mode);

  const content::Game& game() const { return *game_; }
  const sim::WorldDef& def() const { return game_->def(); }
  /// What a match of this game starts from.
  match::MatchState::Setup match_setup(std::string name, std::vector<content::ConfigNode> rules) const;
  /// The frames that bring the world to the client that has sent this hello, in order.
  std::span<const SharedFrame> world_frames(const v1::Hello& hello) const;
  /// The same for a client that follows a change of world.
  std::span<const SharedFrame> world_in_parts() const { return world_in_parts_; }

 private:
  std::shared_ptr<const content::Game> game_;
  ModeDef mode_;
  SharedFrame only_hash_;
  SharedFrame whole_world_;
  std::vector<SharedFrame> world_in_parts_;
};

using HostedGamePtr = std::shared_ptr<const HostedGame>;

}  // namespace tilewire::lobby
