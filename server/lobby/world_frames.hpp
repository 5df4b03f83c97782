// The encoded frames that bring one map's world to clients.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "content/game.hpp"

namespace tilewire::v1 {
class Hello;
class WorldRequest;
}  // namespace tilewire::v1

namespace tilewire::lobby {

/// An encoded frame that many streams send, without a copy for each.
using SharedFrame = std::shared_ptr<const std::string>;
using Frames = std::vector<SharedFrame>;

/// It never changes, so any thread may read it.
class WorldFrames {
 public:
  /// `files` has the frames of the images and sounds of the game's other maps, by hash. This adds its own.
  WorldFrames(const content::Game& game, std::map<std::string, Frames>& files);

  const std::string& hash() const { return hash_; }
  /// For the client that has sent this hello.
  std::span<const SharedFrame> for_join(const v1::Hello& hello) const;
  /// For a client that follows a change of world.
  std::span<const SharedFrame> for_change(bool takes_offers) const;
  /// The answer to a request after an offer. It is empty if the request is malformed.
  Frames for_request(const v1::WorldRequest& request) const;

 private:
  std::string hash_;
  SharedFrame only_hash_;
  SharedFrame whole_;
  Frames in_parts_;
  /// These three are set only in a game of several maps.
  SharedFrame offer_;
  std::vector<Frames> files_;
  Frames without_files_;
};

}  // namespace tilewire::lobby
