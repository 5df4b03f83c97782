// The Lua files in a game's folder. They are all read when the game is loaded, so that `require` needs no
// disk, and a running match keeps the version that it began with.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace tilewire::content {

struct LuaFile {
  std::string source{};
  /// Why it could not be read, if it could not. That matters only if a script asks for the file.
  std::string error{};

  bool operator==(const LuaFile&) const = default;
};

/// By their paths from the game's folder, with forward slashes.
using LuaFiles = std::map<std::string, LuaFile, std::less<>>;

/// Whether a name in the game file means a Lua file, and not something that is compiled into the server.
bool names_a_script(std::string_view name);

/// Reads a file that is known to be in the game's folder.
LuaFile read_lua_file(const std::filesystem::path& path);

/// The files that `require` can find. They include neither tests nor definitions for editors.
LuaFiles read_modules(const std::filesystem::path& game_file);
/// The files whose names end in `_test.lua`.
LuaFiles read_tests(const std::filesystem::path& game_file);

}  // namespace tilewire::content
