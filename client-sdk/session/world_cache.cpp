#include "session/world_cache.hpp"

#include <mutex>

#include "disk/disk.hpp"
#include "net/crypto/crypto.hpp"
#include "net/protocol.hpp"
#include "tilewire/types.hpp"

namespace tilewire::sdk {
namespace {

/// The worlds that the clients of this process are using.
struct InUse {
  std::mutex mutex;
  std::map<std::string, std::weak_ptr<const std::string>> worlds;
};

InUse& in_use() {
  static InUse shared;
  return shared;
}

}  // namespace

WorldCache::WorldCache(std::string folder) : folder_(std::move(folder)) {
  if (!folder_.empty()) {
    for (auto& [hash, packed] : read_cached_worlds(folder_))
      worlds_[hash] = std::make_shared<const std::string>(std::move(packed));
  }
  const std::scoped_lock lock(in_use().mutex);
  std::erase_if(in_use().worlds, [](const auto& entry) { return entry.second.expired(); });
  for (const auto& [hash, weak] : in_use().worlds) {
    if (auto world = weak.lock(); world && worlds_.size() < net::max_cached_worlds)
      worlds_[hash] = std::move(world);
  }
}

std::vector<std::string> WorldCache::hashes() const {
  std::vector<std::string> all;
  all.reserve(worlds_.size());
  for (const auto& entry : worlds_) all.push_back(entry.first);
  return all;
}

const std::string& WorldCache::take(const std::string& hash, std::string packed) {
  std::erase_if(worlds_, [&](const auto& entry) { return entry.first != hash; });
  if (worlds_.empty()) {
    if (net::sha256(packed) != hash) throw Error("the world does not match its hash");
    worlds_[hash] = std::make_shared<const std::string>(std::move(packed));
  }
  const std::shared_ptr<const std::string>& world = worlds_.at(hash);
  if (!folder_.empty()) write_cached_world(folder_, hash, *world);
  const std::scoped_lock lock(in_use().mutex);
  in_use().worlds[hash] = world;
  return *world;
}

}  // namespace tilewire::sdk
