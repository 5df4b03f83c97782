// Helpers for defining small games and maps inline in tests.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "content/game.hpp"
#include "support/basics.hpp"

namespace tilewire::test {

using Rows = std::vector<std::string>;
using GamePtr = std::shared_ptr<const content::Game>;

/// The default tick rate, which the shipped games use.
inline constexpr int ticks_per_second = 60;

/// A TMX map of 16-pixel tiles with these classes: # wall, % steel, ~ river, " grass, = ledge, ^ spring, o
/// coin. / and \ are slopes of class wall. `extra` goes in after the layer.
std::string tmx(const Rows& rows, const std::string& extra = "");

/// Compiles a game from TOML text. If `rows` are given, they become the game's map.
GamePtr game_of(const std::string& toml, const Rows& rows = {}, const Extensions& extensions = {});
/// The path of a file in this checkout.
std::string source_file(const std::string& name);
GamePtr shipped_game(const std::string& name);
/// The path of a file under TILEWIRE_SHARED_DIR, or "" if that folder is not available.
std::string shared_file(const std::string& name);

testing::AssertionResult near(Vec2 actual, Vec2 expected, double tolerance);

/// Tanks and shells, with no map. Walls, steel and rivers need `tank_tiles` too.
extern const char* const tank_game;
extern const char* const tank_tiles;

}  // namespace tilewire::test

#define TILEWIRE_NEEDS_SHARED() \
  if (::tilewire::test::shared_file("").empty()) GTEST_SKIP() << "TILEWIRE_SHARED_DIR is not set"
