#include "content/tiled/parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "content/io/files.hpp"
#include "content/shapes/polygon.hpp"

namespace tilewire::content::tiled {
namespace {

constexpr std::int64_t max_pixels = 1 << 20;

void add_properties(const Element& element, const std::string& prefix, Properties& out) {
  const Element* list = element.child("properties");
  if (list == nullptr) return;
  for (const Element& property : list->children) {
    const std::string name = prefix + property.get("name");
    const std::string type = property.get("type");
    const std::string text = property.find("value") != nullptr ? property.get("value") : property.text;
    const bool numeric = type == "int" || type == "float" || type == "object";
    if (property.child("properties") != nullptr) {
      add_properties(property, name + ".", out);
    } else if (type == "bool") {
      out[name] = text == "true" || text == "1";
    } else if (const std::optional<double> number = parse_number(text); numeric && number) {
      out[name] = *number;
    } else {
      out[name] = text;
    }
  }
}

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

Vec2 read_size(const Element& element, std::string_view width, std::string_view height) {
  return {static_cast<float>(element.integer(width, 0, 0, max_pixels)),
          static_cast<float>(element.integer(height, 0, 0, max_pixels))};
}

std::optional<Image> read_image(const Element& owner, const std::filesystem::path& file) {
  const Element* image = owner.child("image");
  if (image == nullptr) return std::nullopt;
  return Image{resolve(file, image->get("source")), read_size(*image, "width", "height")};
}

void read_tile(const Element& element, const std::filesystem::path& file, Tile& tile) {
  tile.properties = read_properties(element, std::move(tile.properties));
  if (std::string type = read_type(element); !type.empty()) tile.type = std::move(type);
  if (std::optional<Image> image = read_image(element, file)) {
    const Vec2 corner = read_size(element, "x", "y");
    const Vec2 size = element.find("width") != nullptr ? read_size(element, "width", "height") : image->size;
    tile.source = {corner.x, corner.y, size.x, size.y};
    tile.image = std::move(image);
  }
  if (const Element* group = element.child("objectgroup")) {
    for (const Element& child : group->children) {
      if (child.name == "object") tile.shapes.push_back(read_object(child));
    }
  }
}

Vec2 read_anchor(const Element& tileset) {
  const std::string alignment = tileset.get("objectalignment");
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  const auto share = [](bool first, bool last) { return 0.5F - (first ? 0.5F : 0) + (last ? 0.5F : 0); };
  return {share(alignment.ends_with("left"), alignment.ends_with("right")),
          share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

Tileset read_embedded(const Element& element, const std::filesystem::path& file) {
  Tileset set{.name = element.get("name"),
              .tile_size = read_size(element, "tilewidth", "tileheight"),
              .anchor = read_anchor(element),
              .margin = static_cast<int>(element.integer("margin", 0, 0, max_pixels)),
              .spacing = static_cast<int>(element.integer("spacing", 0, 0, max_pixels)),
              .columns = static_cast<int>(element.integer("columns", 0, 0, max_pixels)),
              .image = read_image(element, file),
              .properties = read_properties(element)};
  if (const Element* offset = element.child("tileoffset")) set.offset = read_pair(*offset, "x", "y");
  for (const Element& child : element.children) {
    if (child.name == "tile")
      read_tile(child, file, set.tiles[static_cast<std::uint32_t>(child.integer("id", 0, 0, sim::gid_bits))]);
  }
  return set;
}

}  // namespace

bool is_set(const Properties& properties, std::string_view name) {
  const auto found = properties.find(name);
  if (found == properties.end()) return false;
  if (const auto* text = std::get_if<std::string>(&found->second))
    return lower_case(*text) == "true" || *text == "1";
  return found->second != Property(false) && found->second != Property(0.0);
}

Properties read_properties(const Element& element, Properties inherited) {
  add_properties(element, "", inherited);
  return inherited;
}

std::string read_type(const Element& element) {
  return element.get("class").empty() ? element.get("type") : element.get("class");
}

Vec2 read_pair(const Element& element, std::string_view x, std::string_view y) {
  return {static_cast<float>(element.number(x, 0)), static_cast<float>(element.number(y, 0))};
}

Object read_object(const Element& element) {
  Object object{.place = element.place,
                .id = element.integer("id", 0, 0, 0xFFFFFFFF),
                .name = element.get("name"),
                .type = read_type(element),
                .origin = read_pair(element, "x", "y"),
                .size = read_pair(element, "width", "height"),
                .rotation = static_cast<float>(element.number("rotation", 0)),
                .gid = static_cast<sim::Gid>(element.integer("gid", 0, 0, 0xFFFFFFFF)),
                .properties = read_properties(element)};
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

Tileset read_tileset(const Element& element, const std::filesystem::path& file) {
  Tileset set;
  if (element.find("source") == nullptr) {
    set = read_embedded(element, file);
  } else {
    const std::filesystem::path path = resolve(file, element.get("source"));
    set = read_embedded(read_reference(element, path, "tileset"), path);
    set.file = path;
  }
  set.first_gid = static_cast<sim::Gid>(element.integer("firstgid", 1, 1, sim::gid_bits));
  return set;
}

}  // namespace tilewire::content::tiled
