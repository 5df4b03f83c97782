// A Tiled file as a tree of TMX elements. A JSON file is converted into the same tree, so one reader handles
// both formats.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tilewire::content::tiled {

inline constexpr int max_nesting = 64;
inline constexpr std::size_t max_elements = 400'000;

struct Element {
  std::string name{};
  /// "file:line", or for JSON the file and the path within it.
  std::string place{};
  std::vector<std::pair<std::string, std::string>> attributes{};
  std::vector<Element> children{};
  std::string text{};
  /// Layer data that was written as one XML element, or one JSON number, for each cell.
  std::vector<std::uint32_t> cells{};

  const std::string* find(std::string_view attribute) const;
  const Element* child(std::string_view child_name) const;
  void set(std::string_view attribute, std::string value);

  std::string get(std::string_view attribute) const;
  // These throw an `Error` for a value that is not a number, or is out of range.
  double number(std::string_view attribute, double otherwise) const;
  std::int64_t integer(std::string_view attribute, std::int64_t otherwise, std::int64_t least,
                       std::int64_t most) const;
  bool flag(std::string_view attribute, bool otherwise) const;

  [[noreturn]] void refuse(std::string_view why) const;
};

/// Reads an XML or JSON file. Its root element must be `root`, which is "map", "tileset", "template" or
/// "project".
Element read_document(const std::filesystem::path& path, std::string_view root);

Element parse_xml(std::string text, const std::string& file);
Element parse_json(std::string_view text, const std::string& file, std::string_view root);

/// Returns nothing unless the whole text is one finite number.
std::optional<double> parse_number(std::string_view text);

}  // namespace tilewire::content::tiled
