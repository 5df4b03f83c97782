// Small games in Lua, defined inline in tests.
#pragma once

#include <map>

#include "support/games.hpp"

namespace tilewire::test {

/// The content of each file, by its name.
using Files = std::map<std::string, std::string>;

/// An empty field with heroes, who collect coins. It has no `mode`.
inline const std::string hero_game = R"(
size = [24, 16]
teams = ["red", "blue"]
player = "hero"
buttons = ["dash"]
kinds.hero = { circle = 0.5, move = { type = "top-down" }, contacts = ["coin"] }
kinds.coin = { circle = 0.4, sensor = true }
)";

/// `text` with the first `part` replaced. The part must be there.
inline std::string replaced(std::string text, const std::string& part, const std::string& by) {
  return text.replace(text.find(part), part.size(), by);
}

/// Writes the files, and returns the path of game.toml.
inline std::string write_files(const Scratch& folder, const Files& files) {
  for (const auto& [name, content] : files) folder.write(name, content);
  return folder.path("game.toml");
}

inline GamePtr game_of_files(const Files& files) {
  const Scratch folder;
  return content::load_game(write_files(folder, files));
}

/// The files of `hero_game` with rules. The code starts on line 2, after `local game = {}`.
inline Files with_rules(const std::string& code, const std::string& toml = hero_game) {
  return {{"game.toml", "mode = 'rules.lua'\n" + toml},
          {"rules.lua", "local game = {}\n" + code + "\nreturn game\n"}};
}

/// The files of `hero_game` with a controller in Lua. `keys` are added to the hero's `move`.
inline Files with_controller(const std::string& script, const std::string& keys = "") {
  return {{"game.toml", replaced(hero_game, R"(type = "top-down")", "script = 'move.lua'" + keys)},
          {"move.lua", script}};
}

/// The code blocks of a language in one of the docs.
std::vector<std::string> code_blocks(const std::string& page, const std::string& language);
/// The dash of docs/lua.md.
inline std::string lua_dash() { return code_blocks("lua.md", "lua").at(1); }

}  // namespace tilewire::test
