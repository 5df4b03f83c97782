#include "lobby/world_frames.hpp"

#include <algorithm>
#include <functional>

#include "net/crypto/crypto.hpp"
#include "net/world/world_codec.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::lobby {
namespace {

constexpr std::size_t world_part_bytes = std::size_t{64} << 10;
/// So that a request for all of them fits a client's frame. A world with more is sent whole.
constexpr std::size_t max_offered_files = 1024;

SharedFrame shared(const v1::Frame& frame) {
  return std::make_shared<const std::string>(frame.SerializeAsString());
}

SharedFrame world_frame(const std::string& hash, std::string_view packed) {
  v1::Frame frame;
  frame.mutable_world()->set_hash(hash);
  frame.mutable_world()->set_packed(std::string(packed));
  return shared(frame);
}

SharedFrame file_frame(std::string_view bytes) {
  v1::Frame frame;
  frame.set_world_file(std::string(bytes));
  return shared(frame);
}

/// `last_frame` encodes the bytes that are left after the whole parts.
Frames in_parts(std::string_view bytes, const std::function<SharedFrame(std::string_view)>& last_frame) {
  Frames frames;
  std::string_view rest = bytes;
  for (; rest.size() > world_part_bytes; rest.remove_prefix(world_part_bytes)) {
    v1::Frame frame;
    frame.mutable_world_part()->set_packed(std::string(rest.substr(0, world_part_bytes)));
    frame.mutable_world_part()->set_total_size(static_cast<std::uint32_t>(bytes.size()));
    frames.push_back(shared(frame));
  }
  frames.push_back(last_frame(rest));
  return frames;
}

}  // namespace

WorldFrames::WorldFrames(const content::Game& game, std::map<std::string, Frames>& files)
    : hash_(game.hash), only_hash_(world_frame(hash_, {})), whole_(world_frame(hash_, game.packed)) {
  const auto last_frame = [this](std::string_view rest) { return world_frame(hash_, rest); };
  in_parts_ = in_parts(game.packed, last_frame);
  if (game.maps.size() == 1 || game.def().map.images.size() + game.def().sounds.size() > max_offered_files)
    return;

  sim::WorldDef bare = game.def();
  v1::Frame offer;
  offer.mutable_world_offer()->set_hash(hash_);
  for (std::string* file : net::files_of(bare)) {
    const auto [entry, is_new] = files.try_emplace(net::sha256(*file));
    if (is_new) entry->second = in_parts(*file, file_frame);
    offer.mutable_world_offer()->add_files(entry->first);
    files_.push_back(entry->second);
    file->clear();
  }
  offer_ = shared(offer);
  without_files_ = in_parts(net::pack_world(bare), last_frame);
}

std::span<const SharedFrame> WorldFrames::for_join(const v1::Hello& hello) const {
  if (std::ranges::find(hello.cached_worlds(), hash_) != hello.cached_worlds().end()) return {&only_hash_, 1};
  if (hello.takes_world_parts()) return in_parts_;
  return {&whole_, 1};
}

std::span<const SharedFrame> WorldFrames::for_change(bool takes_offers) const {
  if (takes_offers && offer_) return {&offer_, 1};
  return in_parts_;
}

Frames WorldFrames::for_request(const v1::WorldRequest& request) const {
  const auto& wanted = request.files();
  if (std::ranges::adjacent_find(wanted, std::greater_equal{}) != wanted.end()) return {};
  Frames frames;
  for (const std::uint32_t index : wanted) {
    if (index >= files_.size()) return {};
    frames.insert(frames.end(), files_[index].begin(), files_[index].end());
  }
  frames.insert(frames.end(), without_files_.begin(), without_files_.end());
  return frames;
}

}  // namespace tilewire::lobby
