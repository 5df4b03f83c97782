#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "content/config/config_node.hpp"

namespace tilewire::content {
namespace {

/// The parser recurses once for each part of a dotted key, and does not limit the number of parts itself.
constexpr std::size_t max_dots_in_line = 4096;

/// `place` is used instead of the line number for a value that did not come from a TOML file.
ConfigNode convert(const toml::node& node, std::string key, const std::string& file, const std::string& place,
                   int depth) {
  ConfigNode result{
      .key = std::move(key),
      .place = place.empty() ? fmt::format("{}:{}", file, std::max(1U, node.source().begin.line)) : place};
  if (depth > ConfigNode::max_depth)
    result.refuse(fmt::format("nests more than {} deep", ConfigNode::max_depth));
  if (const toml::table* table = node.as_table()) {
    // The library lists keys alphabetically, and the order of tile classes matters.
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [name, value] : *table) entries.emplace_back(&name, &value);
    std::ranges::stable_sort(entries, {}, [](const auto& entry) {
      return std::pair{entry.first->source().begin.line, entry.first->source().begin.column};
    });
    for (const auto& [name, value] : entries)
      result.items.push_back(convert(*value, std::string(name->str()), file, place, depth + 1));
  } else if (const toml::array* list = node.as_array()) {
    result.value = ConfigNode::List{};
    for (const toml::node& item : *list)
      result.items.push_back(convert(item, result.key, file, place, depth + 1));
  } else if (const auto* flag = node.as_boolean()) {
    result.value = flag->get();
  } else if (const auto* whole = node.as_integer()) {
    result.value = whole->get();
  } else if (const auto* real = node.as_floating_point()) {
    result.value = real->get();
  } else if (const auto* text = node.as_string()) {
    result.value = text->get();
  } else {
    result.refuse("is a date, which nothing here takes");
  }
  return result;
}

toml::table parse(std::string_view text, const std::string& file) {
  std::size_t dots = 0;
  int line = 1;
  for (const char letter : text) {
    if (letter == '\n') ++line;
    if (letter == '\n') dots = 0;
    if (letter == '.' && ++dots > max_dots_in_line) {
      throw Error(
          fmt::format("{}:{}: the line has more than {} dots; break it up", file, line, max_dots_in_line));
    }
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& failure) {
    throw Error(fmt::format("{}:{}: this is not valid TOML: {}", file, failure.source().begin.line,
                            failure.description()));
  }
}

}  // namespace

ConfigNode parse_toml(std::string_view text, const std::string& file) {
  return convert(parse(text, file), "", file, "", 0);
}

std::optional<ConfigNode> parse_toml_value(std::string_view text, const std::string& key,
                                           const std::string& place) {
  try {
    const toml::table table = parse(fmt::format("value = {}", text), place);
    return convert(*table.get("value"), key, "", place, 0);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace tilewire::content
