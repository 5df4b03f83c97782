#include "session/world_cache.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <sstream>

#include "net/crypto/crypto.hpp"
#include "net/protocol.hpp"
#include "tilewire/types.hpp"

namespace tilewire::sdk {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".tilewire-world";

/// The worlds that the clients of this process are using.
struct InUse {
  std::mutex mutex;
  std::map<std::string, std::weak_ptr<const std::string>> worlds;
};

InUse& in_use() {
  static InUse shared;
  return shared;
}

std::vector<fs::path> newest_first(const std::string& folder) {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> dated;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    const bool ours =
        entry.path().extension() == extension && entry.file_size(ignored) <= net::max_server_frame_bytes;
    if (ours) dated.emplace_back(entry.last_write_time(ignored), entry.path());
  }
  std::ranges::sort(dated, std::greater{});
  std::vector<fs::path> files(dated.size());
  std::ranges::transform(dated, files.begin(), [](const auto& entry) { return entry.second; });
  return files;
}

/// Errors are ignored here, because a failed write only costs another download.
void store(const std::string& folder, const std::string& hash, const std::string& packed) {
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  const fs::path file = fs::path(folder) / (net::to_hex(hash) + std::string(extension));
  if (fs::file_size(file, ignored) != packed.size()) std::ofstream(file, std::ios::binary) << packed;
  fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
  const std::vector<fs::path> files = newest_first(folder);
  for (std::size_t i = net::max_cached_worlds; i < files.size(); ++i) fs::remove(files[i], ignored);
}

}  // namespace

WorldCache::WorldCache(std::string folder) : folder_(std::move(folder)) {
  for (const fs::path& file : folder_.empty() ? std::vector<fs::path>() : newest_first(folder_)) {
    if (worlds_.size() == net::max_cached_worlds) break;
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    const std::string hash = net::sha256(bytes.view());
    std::error_code ignored;
    if (file.stem() == net::to_hex(hash)) {
      worlds_[hash] = std::make_shared<const std::string>(std::move(bytes).str());
    } else {
      fs::remove(file, ignored);
    }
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
  if (!folder_.empty()) store(folder_, hash, *world);
  const std::scoped_lock lock(in_use().mutex);
  in_use().worlds[hash] = world;
  return *world;
}

}  // namespace tilewire::sdk
