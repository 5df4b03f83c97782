#include "content/tiled/parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "content/io/files.hpp"
#include "content/shapes/polygon.hpp"

namespace tilewire::content::tiled {
namespace {

std::vector<Vec2> read_points(const Element& element) {
  std::vector<Vec2> points;
  std::istringstream list(element.get("points"));
  for (std::string pair; list >> pair;) {
    const std::size_t comma = pair.find(',');
    const Element point{
        element.name,
        element.place,
        {{"x", pair.substr(0, comma)}, {"y", comma == std::string::npos ? "" : pair.substr(comma + 1)}}};
    points.push_back(read_pair(point, "x", "y"));
    if (points.size() > max_outline_points)
      element.refuse(fmt::format("there are over {} points", max_outline_points));
  }
  return points;
}

}  // namespace

std::string read_type(const Element& element) {
  return element.get("class").empty() ? element.get("type") : element.get("class");
}

Vec2 read_pair(const Element& element, std::string_view x, std::string_view y) {
  return {static_cast<float>(element.number(x, 0)), static_cast<float>(element.number(y, 0))};
}

std::uint32_t read_colour(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  std::uint32_t colour = 0;
  std::from_chars(text.data(), text.data() + text.size(), colour, 16);
  return text.size() == 6 ? colour | 0xFF000000 : colour;
}

std::optional<Image> read_image_source(const Element& owner, const std::filesystem::path& file) {
  const Element* element = owner.child("image");
  if (element == nullptr) return std::nullopt;
  Image image{.place = element->place};
  if (const std::string colour = element->get("trans"); !colour.empty())
    image.transparent_colour = read_colour(colour) | 0xFF000000;
  const std::string source = element->get("source");
  if (source.starts_with("data:")) {
    // A data URL, such as "data:image/png;base64,iVBOR...".
    image.embedded = source.substr(source.find(',') + 1);
  } else if (!source.empty()) {
    image.path = resolve(file, source);
  } else if (const Element* data = element->child("data")) {
    image.embedded = data->text;
  }
  return image;
}

Object read_object(const Element& element) {
  Object object{.place = element.place,
                .id = element.integer("id", 0, 0, 0xFFFFFFFF),
                .name = element.get("name"),
                .type = read_type(element),
                .origin = read_pair(element, "x", "y"),
                .size = read_pair(element, "width", "height"),
                .rotation = static_cast<float>(element.number("rotation", 0)),
                .gid = static_cast<sim::Gid>(element.integer("gid", 0, 0, 0xFFFFFFFF))};
  constexpr std::array<std::pair<std::string_view, Form>, 6> forms{{{"ellipse", Form::ellipse},
                                                                    {"capsule", Form::capsule},
                                                                    {"point", Form::point},
                                                                    {"polygon", Form::polygon},
                                                                    {"polyline", Form::polyline},
                                                                    {"text", Form::text}}};
  // An instance's children come after its template's, so the last one wins.
  for (const Element& child : element.children) {
    const auto* const form = std::ranges::find(forms, child.name, &std::pair<std::string_view, Form>::first);
    if (form == forms.end()) continue;
    object.form = form->second;
    object.points = read_points(child);
  }
  if ((object.gid & sim::gid_bits) != 0) object.form = Form::tile;
  return object;
}

Element read_reference(const Element& from, const std::filesystem::path& path, std::string_view root) {
  try {
    require_plain_file(path);
    return read_document(path, root);
  } catch (const Error& failure) {
    throw Error(fmt::format("{} (the {} that {} names)", failure.what(), root, from.place));
  }
}

}  // namespace tilewire::content::tiled
