// The settings that a game file gives to a mode or to a controller.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire {

/// A table of the game file. Each getter returns `otherwise` if the key is absent. If the value has the wrong
/// type or is out of range, the getter throws an `Error` with the file and the line. A key that is never read
/// is reported as unknown, so read every key that you support in the constructor of your mode or controller.
class Settings {
 public:
  /// One key and its value, for tests of your own code. Later versions may add types to `value`.
  struct Entry {
    std::string key{};                                ///< The key's name.
    std::variant<double, std::string, bool> value{};  ///< Whole numbers are doubles too.
    std::string place{};                              ///< "file:line", for error messages.
  };

  /// The allowed range of a number, including both ends.
  struct Range {
    double least = 0;   ///< The minimum.
    double most = 1e9;  ///< The maximum.
  };

  /// An empty table.
  Settings() = default;
  /// `place` is the table's own "file:line", for errors about keys that are absent.
  Settings(std::vector<Entry> entries, std::string place);

  /// Whether the table has this key. This counts as reading the key.
  bool has(std::string_view key);
  /// Reads a number from 0 to 1e9.
  double number(std::string_view key, double otherwise);
  /// Reads a number in a range.
  double number(std::string_view key, double otherwise, Range range);
  /// Reads a whole number in a range.
  int integer(std::string_view key, int otherwise, Range range);
  /// Reads a boolean.
  bool flag(std::string_view key, bool otherwise);
  /// Reads a string.
  std::string text(std::string_view key, std::string_view otherwise);
  /// Reads a string that must be one of `words`. The first word is the default.
  std::string choice(std::string_view key, std::initializer_list<std::string_view> words);

  /// Throws an `Error` with the key's file and line, the key's name, and `why`.
  [[noreturn]] void refuse(std::string_view key, std::string_view why) const;

  /// For Tilewire itself. Throws an `Error` for the first key that no reader has asked for.
  void refuse_unread(const InternalKey& key) const;

 private:
  const Entry* find(std::string_view key);

  std::vector<Entry> entries_;
  std::string place_;
  std::vector<std::string> asked_;
};

}  // namespace tilewire
