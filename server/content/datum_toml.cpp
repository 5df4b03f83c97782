#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "content/datum.hpp"

namespace tilewire::content {
namespace {

constexpr int max_depth = 16;
/// The parser recurses once for each part of a dotted key, and has no limit of its own on them.
constexpr std::size_t max_dots_in_line = 4096;

/// `place` stands in for the line, for a value that was not in a TOML file.
Datum convert(const toml::node& node, std::string key, const std::string& file, const std::string& place,
              int depth) {
  Datum datum{
      .key = std::move(key),
      .place = place.empty() ? fmt::format("{}:{}", file, std::max(1U, node.source().begin.line)) : place};
  if (depth > max_depth) datum.refuse(fmt::format("nests more than {} deep", max_depth));
  if (const toml::table* table = node.as_table()) {
    // The library lists keys alphabetically, and the order of tile classes matters.
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [name, value] : *table) entries.emplace_back(&name, &value);
    std::ranges::stable_sort(entries, {}, [](const auto& entry) {
      return std::pair{entry.first->source().begin.line, entry.first->source().begin.column};
    });
    for (const auto& [name, value] : entries)
      datum.items.push_back(convert(*value, std::string(name->str()), file, place, depth + 1));
  } else if (const toml::array* list = node.as_array()) {
    datum.value = Datum::List{};
    for (const toml::node& item : *list)
      datum.items.push_back(convert(item, datum.key, file, place, depth + 1));
  } else if (const auto* flag = node.as_boolean()) {
    datum.value = flag->get();
  } else if (const auto* whole = node.as_integer()) {
    datum.value = whole->get();
  } else if (const auto* real = node.as_floating_point()) {
    datum.value = real->get();
  } else if (const auto* text = node.as_string()) {
    datum.value = text->get();
  } else {
    datum.refuse("is a date, which nothing here takes");
  }
  return datum;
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

Datum parse_toml(std::string_view text, const std::string& file) {
  return convert(parse(text, file), "", file, "", 0);
}

std::optional<Datum> parse_toml_value(std::string_view text, const std::string& key,
                                      const std::string& place) {
  try {
    const toml::table table = parse(fmt::format("value = {}", text), place);
    return convert(*table.get("value"), key, "", place, 0);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace tilewire::content
