#include "disk/disk.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <vector>

#include "net/crypto/crypto.hpp"
#include "net/protocol.hpp"
#include "tilewire/types.hpp"

namespace tilewire::sdk {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".tilewire-world";

/// Paths are UTF-8, also on Windows, where a plain string would be read in the system's code page.
fs::path path_of(const std::string& utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string rest_of(const std::ifstream& in) {
  std::ostringstream bytes;
  bytes << in.rdbuf();
  return std::move(bytes).str();
}

std::vector<fs::path> newest_first(const std::string& folder) {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> dated;
  for (const auto& entry : fs::directory_iterator(path_of(folder), ignored)) {
    const bool ours =
        entry.path().extension() == extension && entry.file_size(ignored) <= net::max_server_frame_bytes;
    if (ours) dated.emplace_back(entry.last_write_time(ignored), entry.path());
  }
  std::ranges::sort(dated, std::greater{});
  std::vector<fs::path> files(dated.size());
  std::ranges::transform(dated, files.begin(), [](const auto& entry) { return entry.second; });
  return files;
}

}  // namespace

std::string read_whole_file(const std::string& file) {
  const std::ifstream in(path_of(file), std::ios::binary);
  if (!in) throw Error(file + ": it cannot be read: " + std::generic_category().message(errno));
  return rest_of(in);
}

std::map<std::string, std::string> read_cached_worlds(const std::string& folder) {
  std::map<std::string, std::string> worlds;
  for (const fs::path& file : newest_first(folder)) {
    if (worlds.size() == net::max_cached_worlds) break;
    std::string packed = rest_of(std::ifstream(file, std::ios::binary));
    const std::string hash = net::sha256(packed);
    std::error_code ignored;
    if (file.stem() == net::to_hex(hash)) {
      worlds[hash] = std::move(packed);
    } else {
      fs::remove(file, ignored);
    }
  }
  return worlds;
}

void write_cached_world(const std::string& folder, const std::string& hash, const std::string& packed) {
  std::error_code ignored;
  fs::create_directories(path_of(folder), ignored);
  const fs::path file = path_of(folder) / (net::to_hex(hash) + std::string(extension));
  if (fs::file_size(file, ignored) != packed.size()) std::ofstream(file, std::ios::binary) << packed;
  fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
  const std::vector<fs::path> files = newest_first(folder);
  for (std::size_t i = net::max_cached_worlds; i < files.size(); ++i) fs::remove(files[i], ignored);
}

}  // namespace tilewire::sdk
