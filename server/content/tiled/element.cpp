#include "content/tiled/element.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "content/io/files.hpp"
#include "tilewire/types.hpp"

namespace tilewire::content::tiled {
namespace {

constexpr std::size_t max_quoted = 40;
constexpr double largest_number = 1e10;

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return std::nullopt;
  text = text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
  double value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc{} || end != text.data() + text.size() || !std::isfinite(value))
    return std::nullopt;
  return value;
}

const std::string* Element::find(std::string_view attribute) const {
  const auto found = std::ranges::find(attributes, attribute, &std::pair<std::string, std::string>::first);
  return found == attributes.end() ? nullptr : &found->second;
}

const Element* Element::child(std::string_view child_name) const {
  const auto found = std::ranges::find(children, child_name, &Element::name);
  return found == children.end() ? nullptr : &*found;
}

void Element::set(std::string_view attribute, std::string value) {
  std::erase_if(attributes, [&](const auto& entry) { return entry.first == attribute; });
  attributes.emplace_back(attribute, std::move(value));
}

std::string Element::get(std::string_view attribute) const {
  const std::string* value = find(attribute);
  return value != nullptr ? *value : std::string();
}

double Element::number(std::string_view attribute, double otherwise) const {
  const std::string* value = find(attribute);
  if (value == nullptr) return otherwise;
  const std::optional<double> parsed = parse_number(*value);
  if (!parsed || std::abs(*parsed) > largest_number) {
    refuse(fmt::format(R"("{}" is "{}", which is not a usable number)", attribute,
                       value->substr(0, max_quoted)));
  }
  return *parsed;
}

std::int64_t Element::integer(std::string_view attribute, std::int64_t otherwise, std::int64_t least,
                              std::int64_t most) const {
  const double value = number(attribute, static_cast<double>(otherwise));
  if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most)) {
    refuse(fmt::format("\"{}\" must be a whole number from {} to {}", attribute, least, most));
  }
  return static_cast<std::int64_t>(value);
}

bool Element::flag(std::string_view attribute, bool otherwise) const {
  const std::string* value = find(attribute);
  return value == nullptr ? otherwise : *value != "0" && *value != "false";
}

void Element::refuse(std::string_view why) const {
  throw Error(fmt::format("{}: in <{}>, {}", place, name, why));
}

Element read_document(const std::filesystem::path& path, std::string_view root) {
  std::string text = read_text(path);
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string::npos) throw Error(fmt::format("{}:1: the file is empty", path.string()));
  if (text[first] != '<' && text[first] != '{') {
    throw Error(
        fmt::format("{}:1: this is neither XML nor JSON, so it is not a Tiled {}", path.string(), root));
  }
  Element document =
      text[first] == '<' ? parse_xml(std::move(text), path.string()) : parse_json(text, path.string(), root);
  if (document.name != root)
    throw Error(fmt::format("{}: this is a {}, not a Tiled {}", document.place, document.name, root));
  return document;
}

}  // namespace tilewire::content::tiled
