#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <utility>

#include "content/tiled/element.hpp"
#include "net/codec/utf8.hpp"
#include "tilewire/types.hpp"

namespace tilewire::content::tiled {
namespace {

/// Bounds the parser's memory. It leaves room for a 1,000 by 1,000 layer with one element a cell.
constexpr std::ptrdiff_t max_tags = 1'200'000;
constexpr std::ptrdiff_t max_attributes = 2'000'000;

class Converter {
 public:
  Converter(std::string_view text, std::string file) : file_(std::move(file)), line_breaks_(text.size()) {
    for (std::size_t i = 0; i < text.size(); ++i) line_breaks_[i] = text[i] == '\n';
  }

  /// Callers pass offsets in ascending order, so each byte is scanned only once.
  std::string place(std::ptrdiff_t offset) {
    for (; std::cmp_less(counted_, offset) && counted_ < line_breaks_.size(); ++counted_)
      line_ += line_breaks_[counted_] ? 1 : 0;
    return fmt::format("{}:{}", file_, line_);
  }

  Element convert(const pugi::xml_node& node, int depth) {
    Element element{.name = node.name(), .place = place(node.offset_debug()), .text = node.child_value()};
    if (depth > max_nesting) element.refuse(fmt::format("elements nest more than {} deep", max_nesting));
    if (++elements_ > max_elements)
      element.refuse(fmt::format("the file has more than {} elements", max_elements));
    for (const pugi::xml_attribute& attribute : node.attributes()) {
      if (!net::is_utf8(attribute.value()))
        element.refuse("a value is not UTF-8 text; save the file as UTF-8");
      element.attributes.emplace_back(attribute.name(), attribute.value());
    }
    const bool holds_cells = element.name == "data" || element.name == "chunk";
    for (const pugi::xml_node& child : node.children()) {
      if (child.type() != pugi::node_element) continue;
      if (holds_cells && std::string_view(child.name()) == "tile") {
        element.cells.push_back(cell_of(child));
      } else {
        element.children.push_back(convert(child, depth + 1));
      }
    }
    return element;
  }

 private:
  std::uint32_t cell_of(const pugi::xml_node& tile) {
    const std::optional<double> gid = parse_number(tile.attribute("gid").as_string("0"));
    if (!gid || *gid < 0 || *gid > 0xFFFFFFFF)
      throw Error(place(tile.offset_debug()) + ": a tile's gid is not a number");
    return static_cast<std::uint32_t>(*gid);
  }

  std::string file_;
  std::vector<bool> line_breaks_;
  std::size_t counted_ = 0;
  int line_ = 1;
  std::size_t elements_ = 0;
};

}  // namespace

Element parse_xml(std::string text, const std::string& file) {
  if (std::ranges::count(text, '<') > max_tags || std::ranges::count(text, '"') > 2 * max_attributes) {
    throw Error(
        fmt::format("{}:1: the file has more than {} tags or {} attributes; save its layers as CSV or Base64",
                    file, max_tags, max_attributes));
  }
  Converter converter(text, file);
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer_inplace(text.data(), text.size());
  if (!result)
    throw Error(fmt::format("{}: this is not well-formed XML: {}", converter.place(result.offset),
                            result.description()));
  return converter.convert(document.document_element(), 0);
}

}  // namespace tilewire::content::tiled
