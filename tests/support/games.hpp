// Helpers for defining small games and maps inline in tests.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "content/game.hpp"

namespace tilewire {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) { return out << '(' << v.x << ", " << v.y << ')'; }
inline std::ostream& operator<<(std::ostream& out, const Rect& r) {
  return out << Vec2{r.x, r.y} << ' ' << r.width << 'x' << r.height;
}
inline std::ostream& operator<<(std::ostream& out, Cell c) { return out << '[' << c.x << ", " << c.y << ']'; }

namespace test {

using namespace std::chrono_literals;
using Rows = std::vector<std::string>;
using GamePtr = std::shared_ptr<const content::Game>;

/// The default tick rate, which the shipped games use.
inline constexpr int ticks_per_second = 60;

/// A temporary folder, which is deleted with this object.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string path(const std::string& name) const { return (folder_ / name).string(); }
  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& content) const;

 private:
  std::filesystem::path folder_;
};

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

/// The message of the `Error` that this throws, or "" if it throws none.
template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& failure) {
    return failure.what();
  }
  return "";
}

std::string base64(const std::string& bytes);

testing::AssertionResult contains(const std::string& text, const std::string& part);
testing::AssertionResult near(Vec2 actual, Vec2 expected, double tolerance);

/// Tanks and shells, with no map. Walls, steel and rivers need `tank_tiles` too.
extern const char* const tank_game;
extern const char* const tank_tiles;

}  // namespace test
}  // namespace tilewire

#define TILEWIRE_NEEDS_SHARED() \
  if (::tilewire::test::shared_file("").empty()) GTEST_SKIP() << "TILEWIRE_SHARED_DIR is not set"
