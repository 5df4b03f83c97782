// Helpers that need nothing of the server, so the tests that use only these also run on Windows.
#pragma once

#include <gtest/gtest.h>

#include <chrono>
#include <filesystem>
#include <ostream>
#include <string>

#include "tilewire/types.hpp"

namespace tilewire {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) { return out << '(' << v.x << ", " << v.y << ')'; }
inline std::ostream& operator<<(std::ostream& out, const Rect& r) {
  return out << Vec2{r.x, r.y} << ' ' << r.width << 'x' << r.height;
}
inline std::ostream& operator<<(std::ostream& out, Cell c) { return out << '[' << c.x << ", " << c.y << ']'; }

namespace test {

using namespace std::chrono_literals;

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

}  // namespace test
}  // namespace tilewire
