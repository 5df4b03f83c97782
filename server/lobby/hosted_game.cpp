#include "lobby/hosted_game.hpp"

#include "tilewire/v1/session.pb.h"

namespace tilewire::lobby {
namespace {

std::shared_ptr<const std::string> encode_world_frame(const content::Game& game, bool with_content) {
  v1::Frame frame;
  frame.mutable_world()->set_hash(game.hash);
  if (with_content) frame.mutable_world()->set_packed(game.packed);
  return std::make_shared<const std::string>(frame.SerializeAsString());
}

}  // namespace

HostedGame::HostedGame(std::shared_ptr<const content::Game> game, ModeDef mode)
    : game_(std::move(game)),
      mode_(std::move(mode)),
      full_frame_(encode_world_frame(*game_, true)),
      hash_frame_(encode_world_frame(*game_, false)) {}

match::MatchState::Setup HostedGame::match_setup(std::string name, std::vector<Settings::Entry> rules) const {
  return {.game = game_, .mode = mode_, .rules = std::move(rules), .name = std::move(name)};
}

}  // namespace tilewire::lobby
