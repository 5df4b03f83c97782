// The settings that a game file gives to a mode or to a controller.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire {

/// A table of the game file. Each reader refuses a wrong type or range with the file and the line, and a key
/// that nobody reads is refused as unknown. So read every key that you support, in the constructor.
class Settings {
 public:
  /// One line of the table, for tests of your own code. Later versions may add types to `value`.
  struct Entry {
    std::string key{};                                ///< Its name.
    std::variant<double, std::string, bool> value{};  ///< Whole numbers are doubles too.
    std::string place{};                              ///< "file:line", for messages.
  };

  /// The values that a number may take, ends included.
  struct Range {
    double least = 0;   ///< The lower end.
    double most = 1e9;  ///< The upper end.
  };

  /// An empty table.
  Settings() = default;
  /// `place` is where the table itself stands.
  Settings(std::vector<Entry> entries, std::string place);

  /// Whether the file gives this key.
  bool has(std::string_view key);
  /// A number from 0 to 1e9.
  double number(std::string_view key, double otherwise);
  /// A number in a range.
  double number(std::string_view key, double otherwise, Range range);
  /// A whole number in a range.
  int integer(std::string_view key, int otherwise, Range range);
  /// True or false.
  bool flag(std::string_view key, bool otherwise);
  /// Any text.
  std::string text(std::string_view key, std::string_view otherwise);
  /// One of some words. The first is the default.
  std::string choice(std::string_view key, std::initializer_list<std::string_view> words);

  /// Throws an `Error` that points at the key's line.
  [[noreturn]] void refuse(std::string_view key, std::string_view why) const;

 private:
  friend Access;
  /// Throws for the first key that nobody has asked for.
  void refuse_unread() const;
  const Entry* find(std::string_view key);

  std::vector<Entry> entries_;
  std::string place_;
  std::vector<std::string> asked_;
};

}  // namespace tilewire
