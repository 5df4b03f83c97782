#include "content/io/lua_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <vector>

#include "content/io/file_log.hpp"
#include "content/io/files.hpp"
#include "tilewire/types.hpp"

namespace tilewire::content {
namespace {

constexpr std::size_t max_lua_file_bytes = std::size_t{1} << 20;
constexpr std::size_t max_lua_bytes = std::size_t{16} << 20;
/// The search ends after this many files and folders, because a game file may lie in a home folder.
constexpr std::size_t max_entries_searched = 10'000;

/// The paths of the Lua files under a folder, from that folder. The nearest come first.
std::vector<std::filesystem::path> find_lua_files(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  std::vector<fs::path> found;
  std::size_t searched = 0;
  for (std::deque<fs::path> waiting{{}}; !waiting.empty() && searched < max_entries_searched;
       waiting.pop_front()) {
    FileLog::note_path(folder / waiting.front());
    std::error_code failure;
    for (fs::directory_iterator entry(folder / waiting.front(), failure);
         entry != end(entry) && ++searched <= max_entries_searched; entry.increment(failure)) {
      const std::string name = entry->path().filename().string();
      if (name.starts_with('.') || name == "node_modules") continue;
      if (entry->is_symlink(failure) && !is_inside(entry->path(), folder)) continue;
      // A link to a folder may form a loop, and its files are found under their own names.
      if (entry->is_directory(failure) && !entry->is_symlink(failure))
        waiting.push_back(waiting.front() / name);
      if (names_a_script(name) && entry->is_regular_file(failure)) found.push_back(waiting.front() / name);
    }
  }
  return found;
}

bool is_test_file(const std::string& name) { return lower_case(name).ends_with("_test.lua"); }
bool is_module(const std::string& name) {
  return !is_test_file(name) && !lower_case(name).ends_with(".d.lua");
}

LuaFiles read_lua_files(const std::filesystem::path& game_file, bool (*wanted)(const std::string&)) {
  const std::filesystem::path folder = folder_of(game_file);
  LuaFiles files;
  std::size_t bytes = 0;
  for (const std::filesystem::path& path : find_lua_files(folder)) {
    const std::string name = path.generic_string();
    if (!wanted(name)) continue;
    LuaFile& file = files[name];
    if (bytes < max_lua_bytes) {
      file = read_lua_file(folder / path);
    } else {
      file.error = fmt::format("{}: the game's folder has over {} bytes of Lua", name, max_lua_bytes);
    }
    bytes += file.source.size();
  }
  return files;
}

}  // namespace

bool names_a_script(std::string_view name) { return lower_case(name).ends_with(".lua"); }

LuaFile read_lua_file(const std::filesystem::path& path) {
  try {
    return {.source = read_text(path, max_lua_file_bytes)};
  } catch (const Error& failure) {
    return {.error = failure.what()};
  }
}

LuaFiles read_modules(const std::filesystem::path& game_file) { return read_lua_files(game_file, is_module); }

LuaFiles read_tests(const std::filesystem::path& game_file) {
  return read_lua_files(game_file, is_test_file);
}

}  // namespace tilewire::content
