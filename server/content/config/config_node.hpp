// A value of the game file that knows where it was written. Scripts and the properties of Tiled objects
// become these too, so one set of readers checks them all.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tilewire/settings.hpp"

namespace tilewire::content {

using Keys = std::span<const std::string_view>;

struct ConfigNode {
  /// How deeply lists and tables may be nested.
  static constexpr int max_depth = 16;

  struct List {};
  struct Table {};

  std::variant<Table, List, bool, std::int64_t, double, std::string> value{};
  /// A list's items, or a table's entries in the order of the file.
  std::vector<ConfigNode> items{};
  std::string key{};
  std::string place{};

  template <class T>
  bool is() const {
    return std::holds_alternative<T>(value);
  }

  // Each of these throws an `Error` with the place, if the value is anything else.
  bool flag() const;
  std::int64_t integer(std::int64_t least = INT64_MIN, std::int64_t most = INT64_MAX) const;
  double number(Settings::Range range) const;
  float real(Settings::Range range) const { return static_cast<float>(number(range)); }
  const std::string& text() const;
  /// The text's index among the names.
  std::size_t name_in(std::string_view what, std::span<const std::string> names) const;
  std::size_t choice(std::initializer_list<std::string_view> words) const;
  Vec2 pair(Settings::Range range) const;
  Vec2 point() const;
  Rect rect() const;
  const std::vector<ConfigNode>& list() const;
  /// A list, or one value that stands for a list of one.
  std::span<const ConfigNode> one_or_many() const;
  std::vector<std::string> words() const;
  const std::vector<ConfigNode>& entries() const;
  /// A table of plain values, for a mode or a controller.
  std::vector<Settings::Entry> settings() const;

  /// Null if the table has no such key.
  const ConfigNode* find(std::string_view name) const;
  const ConfigNode& at(std::string_view name) const;
  /// Refuses any key that is in none of these lists.
  void allow(std::initializer_list<Keys> lists) const;
  void allow_keys(std::initializer_list<std::string_view> keys) const {
    allow({Keys(keys.begin(), keys.size())});
  }
  /// Refuses a table that has more than one of these.
  const ConfigNode* one_of(std::initializer_list<std::string_view> keys) const;

  [[noreturn]] void refuse(std::string_view why) const;
  /// Runs `read`, and adds this place to an `Error` that it throws.
  template <class Read>
  auto located(Read read) const {
    try {
      return read();
    } catch (const Error& failure) {
      throw Error(place + ": " + failure.what());
    }
  }
};

/// The entries of a table or list in the game file, or none if it is left out.
std::span<const ConfigNode> entries_of(const ConfigNode& file, std::string_view key);
std::span<const ConfigNode> list_of(const ConfigNode& file, std::string_view key);

/// A table. Throws an `Error` with the file and the line.
ConfigNode parse_toml(std::string_view text, const std::string& file);
/// One value written as in TOML, or nothing if it is not one.
std::optional<ConfigNode> parse_toml_value(std::string_view text, const std::string& key,
                                           const std::string& place);
/// Throws an `Error` with the place.
ConfigNode parse_json_line(std::string_view text, const std::string& place);

}  // namespace tilewire::content
