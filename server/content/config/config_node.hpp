// A value from the game file, with its source location (`place`) for error messages. Script lines and the
// properties of Tiled objects are converted to this type too, so the same readers validate all three.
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

  // Each of these getters throws an `Error` with the source location if the value has the wrong type or is
  // out of range.
  bool flag() const;
  std::int64_t integer(std::int64_t least = INT64_MIN, std::int64_t most = INT64_MAX) const;
  double number(Settings::Range range) const;
  float real(Settings::Range range) const { return static_cast<float>(number(range)); }
  const std::string& text() const;
  /// The index of this string in `names`. `what` describes the names in the error message.
  std::size_t name_in(std::string_view what, std::span<const std::string> names) const;
  std::size_t choice(std::initializer_list<std::string_view> words) const;
  Vec2 pair(Settings::Range range) const;
  Vec2 point() const;
  Rect rect() const;
  const std::vector<ConfigNode>& list() const;
  /// The items of a list. A single value is treated as a list of one.
  std::span<const ConfigNode> one_or_many() const;
  std::vector<std::string> words() const;
  const std::vector<ConfigNode>& entries() const;
  /// A table of plain values, for a mode or a controller.
  std::vector<Settings::Entry> settings() const;

  /// Null if the table has no such key.
  const ConfigNode* find(std::string_view name) const;
  const ConfigNode& at(std::string_view name) const;
  /// Throws if the table has a key that is in none of these lists.
  void allow(std::initializer_list<Keys> lists) const;
  void allow_keys(std::initializer_list<std::string_view> keys) const {
    allow({Keys(keys.begin(), keys.size())});
  }
  /// The entry for whichever of these keys the table has, or null. Throws if it has more than one.
  const ConfigNode* one_of(std::initializer_list<std::string_view> keys) const;

  [[noreturn]] void refuse(std::string_view why) const;
  /// Runs `read`, and adds this node's source location to any `Error` that it throws.
  template <class Read>
  auto located(Read read) const {
    try {
      return read();
    } catch (const Error& failure) {
      throw Error(place + ": " + failure.what());
    }
  }
};

/// The entries of the table, or the items of the list, under `key`. Empty if the key is absent.
std::span<const ConfigNode> entries_of(const ConfigNode& file, std::string_view key);
std::span<const ConfigNode> list_of(const ConfigNode& file, std::string_view key);

/// Parses a TOML file into a table. Throws an `Error` with the file and the line.
ConfigNode parse_toml(std::string_view text, const std::string& file);
/// Parses a single value in TOML syntax. Returns nothing if the text is not a valid value.
std::optional<ConfigNode> parse_toml_value(std::string_view text, const std::string& key,
                                           const std::string& place);
/// Parses one line of JSON. Throws an `Error` that starts with `place`.
ConfigNode parse_json_line(std::string_view text, const std::string& place);

}  // namespace tilewire::content
