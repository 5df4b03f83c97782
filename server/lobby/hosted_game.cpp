#include "lobby/hosted_game.hpp"

#include <algorithm>

#include "tilewire/v1/session.pb.h"

namespace tilewire::lobby {
namespace {

constexpr std::size_t world_part_bytes = std::size_t{64} << 10;

SharedFrame encode_world(const content::Game& game, std::string_view packed) {
  v1::Frame frame;
  frame.mutable_world()->set_hash(game.hash);
  frame.mutable_world()->set_packed(std::string(packed));
  return std::make_shared<const std::string>(frame.SerializeAsString());
}

std::vector<SharedFrame> encode_world_in_parts(const content::Game& game) {
  std::vector<SharedFrame> frames;
  std::string_view rest = game.packed;
  for (; rest.size() > world_part_bytes; rest.remove_prefix(world_part_bytes)) {
    v1::Frame frame;
    frame.mutable_world_part()->set_packed(std::string(rest.substr(0, world_part_bytes)));
    frame.mutable_world_part()->set_total_size(static_cast<std::uint32_t>(game.packed.size()));
    frames.push_back(std::make_shared<const std::string>(frame.SerializeAsString()));
  }
  frames.push_back(encode_world(game, rest));
  return frames;
}

}  // namespace

HostedGame::HostedGame(std::shared_ptr<const content::Game> game, ModeDef mode)
    : game_(std::move(game)),
      mode_(std::move(mode)),
      only_hash_(encode_world(*game_, {})),
      whole_world_(encode_world(*game_, game_->packed)),
      world_in_parts_(encode_world_in_parts(*game_)) {}

match::MatchState::Setup HostedGame::match_setup(std::string name,
                                                 std::vector<content::ConfigNode> rules) const {
  return {.game = game_, .mode = mode_, .rules = std::move(rules), .name = std::move(name)};
}

std::span<const SharedFrame> HostedGame::world_frames(const v1::Hello& hello) const {
  if (std::ranges::find(hello.cached_worlds(), game_->hash) != hello.cached_worlds().end())
    return {&only_hash_, 1};
  if (hello.takes_world_parts()) return world_in_parts_;
  return {&whole_world_, 1};
}

}  // namespace tilewire::lobby
