#include "content/tiled/map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "content/io/files.hpp"
#include "content/tiled/layer_data.hpp"
#include "content/tiled/parts.hpp"
#include "content/tiled/project.hpp"
#include "content/tiled/templates.hpp"
#include "content/tiled/tileset.hpp"

namespace tilewire::content::tiled {
namespace {

/// A tileset that only a template uses gets gids from here up, so that they do not clash with the map's own.
constexpr sim::Gid first_template_gid = 0x08000000;
constexpr sim::Gid gids_per_template_tileset = 0x10000;
constexpr std::int64_t max_tile_pixels = 1 << 16;

/// What a layer inherits from the groups that contain it.
struct Inherited {
  std::vector<std::string> names{};
  Vec2 offset{};
  float opacity = 1;
  Properties properties{};

  Inherited into(const Element& layer, PropertyReader& reader) const {
    Inherited inner{{layer.get("name")},
                    offset + read_pair(layer, "offsetx", "offsety"),
                    layer.flag("visible", true)
                        ? opacity * static_cast<float>(std::clamp(layer.number("opacity", 1), 0.0, 1.0))
                        : 0,
                    reader.resolve(reader.read(layer), read_type(layer), "layer")};
    inner.properties.insert(properties.begin(), properties.end());
    inner.names.insert(inner.names.end(), names.begin(), names.end());
    return inner;
  }
};

std::uint32_t read_colour(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  std::uint32_t colour = 0;
  std::from_chars(text.data(), text.data() + text.size(), colour, 16);
  return text.size() == 6 ? colour | 0xFF000000 : colour;
}

class Reader {
 public:
  Map read(const std::filesystem::path& path) {
    const Element root = read_document(path, "map");
    const std::string orientation = root.get("orientation");
    if (orientation != "orthogonal") {
      root.refuse(
          orientation.empty()
              ? "there is no orientation"
              : fmt::format("the orientation is {}, and only orthogonal maps are supported", orientation));
    }
    map_.file = path;
    map_.infinite = root.flag("infinite", false);
    if (!map_.infinite) {
      map_.width = static_cast<int>(root.integer("width", 0, 1, sim::max_map_reach));
      map_.height = static_cast<int>(root.integer("height", 0, 1, sim::max_map_reach));
    }
    map_.tile_size = {static_cast<float>(root.integer("tilewidth", 0, 1, max_tile_pixels)),
                      static_cast<float>(root.integer("tileheight", 0, 1, max_tile_pixels))};
    map_.background = read_colour(root.get("backgroundcolor"));
    Project project = read_project(path, map_.warnings);
    map_.project = project.file;
    properties_ = PropertyReader(std::move(project.root));
    for (const Element& child : root.children) {
      if (child.name == "tileset") add_tileset(child, tilesets_.read(child, path));
    }
    read_group(root, {});
    return std::move(map_);
  }

 private:
  void add_tileset(const Element& from, Tileset set) {
    if (map_.tilesets.size() == max_tilesets)
      from.refuse(fmt::format("the map has more than {} tilesets", max_tilesets));
    // If two tilesets have the same first gid, the earlier one is empty, so lookups must find the later one.
    map_.tilesets.insert(std::ranges::upper_bound(map_.tilesets, set.first_gid, {}, &Tileset::first_gid),
                         std::move(set));
  }

  void read_group(const Element& group, const Inherited& outer) {
    for (const Element& child : group.children) {
      if (child.name == "group") read_group(child, outer.into(child, properties_));
      if (child.name == "layer") read_layer(child, outer.into(child, properties_));
      if (child.name == "objectgroup") read_objects(child, outer.into(child, properties_));
    }
  }

  void read_layer(const Element& element, Inherited own) {
    if (map_.layers.size() == sim::max_layers)
      element.refuse(fmt::format("the map has more than {} tile layers", sim::max_layers));
    Layer layer{element.place, std::move(own.names), own.offset, own.opacity, std::move(own.properties)};
    const Element* data = element.child("data");
    if (data == nullptr) element.refuse("there is no <data>");
    for (const Element& chunk : data->children) {
      if (chunk.name == "chunk") layer.chunks.push_back(read_chunk(*data, chunk, chunk));
    }
    const bool whole = !map_.infinite || !data->cells.empty() ||
                       data->text.find_first_not_of(" \t\r\n") != std::string::npos;
    if (layer.chunks.empty() && whole) layer.chunks.push_back(read_chunk(*data, *data, element));
    map_.layers.push_back(std::move(layer));
  }

  Chunk read_chunk(const Element& data, const Element& holder, const Element& frame) {
    const auto coordinate = [&](std::string_view name) {
      return static_cast<int>(frame.integer(name, 0, -sim::max_map_reach, sim::max_map_reach));
    };
    const std::int64_t width = frame.integer("width", map_.width, 1, sim::max_map_reach);
    const auto count =
        static_cast<std::size_t>(width * frame.integer("height", map_.height, 1, sim::max_map_reach));
    cells_ += count;
    if (count > max_layer_cells || cells_ > sim::max_cells) {
      frame.refuse(fmt::format(
          "the map is over the limit of {} cells in a layer and {} in all: it has {} here, and {} so far",
          max_layer_cells, sim::max_cells, count, cells_));
    }
    return {{coordinate("x"), coordinate("y")}, static_cast<int>(width), read_cells(data, holder, count)};
  }

  void read_objects(const Element& group, const Inherited& own) {
    for (const Element& element : group.children) {
      if (element.name != "object") continue;
      if (map_.objects.size() == max_objects)
        element.refuse(fmt::format("the map has more than {} objects", max_objects));
      Object object =
          read_placed_object(element.find("template") != nullptr ? with_template(element) : element);
      object.layers = own.names;
      object.origin += own.offset;
      if (object.form == Form::tile && object.size == Vec2{}) object.size = map_.size_of(object.gid);
      map_.objects.push_back(std::move(object));
    }
  }

  /// Reads an object, with the class and the properties that it inherits from its tile.
  Object read_placed_object(const Element& element) {
    Object object = read_object(element);
    OwnProperties own = properties_.read(element);
    bool has_class_of_tile = false;
    if (const Tile* tile = map_.tile_of(object.gid)) {
      has_class_of_tile = object.type.empty() && !properties_.has_class(tile->type, "object");
      if (object.type.empty()) object.type = tile->type;
      own.inherit(tile->own);
    }
    object.properties =
        properties_.resolve(std::move(own), object.type, has_class_of_tile ? "tile" : "object");
    return object;
  }

  Element with_template(const Element& instance) {
    const std::filesystem::path path = resolve(map_.file, instance.get("template"));
    if (!templates_.contains(path)) templates_[path] = read_template(instance, path);
    return instance_of(templates_[path], instance);
  }

  Element read_template(const Element& from, const std::filesystem::path& path) {
    const Element document = read_reference(from, path, "template");
    Element object = object_of_template(document);
    const auto gid = static_cast<sim::Gid>(object.integer("gid", 0, 0, 0xFFFFFFFF));
    if (const Element* reference = document.child("tileset"); reference != nullptr && gid != 0) {
      Tileset set = tilesets_.read(*reference, path);
      const sim::Gid index = (gid & sim::gid_bits) - std::min(set.first_gid, gid & sim::gid_bits);
      object.set("gid",
                 std::to_string((gid & ~sim::gid_bits) |
                                ((first_gid_in_map(*reference, std::move(set)) + index) & sim::gid_bits)));
    }
    return object;
  }

  /// A template's gid refers to the template's own tileset, which the map may number differently or not have.
  sim::Gid first_gid_in_map(const Element& from, Tileset set) {
    for (const Tileset& known : map_.tilesets) {
      std::error_code ignored;
      if (std::filesystem::equivalent(known.file, set.file, ignored)) return known.first_gid;
    }
    const sim::Gid first = set.first_gid =
        first_template_gid + static_cast<sim::Gid>(map_.tilesets.size()) * gids_per_template_tileset;
    add_tileset(from, std::move(set));
    return first;
  }

  Map map_;
  PropertyReader properties_{Element{}};
  TilesetReader tilesets_{properties_, map_.warnings};
  std::size_t cells_ = 0;
  std::map<std::filesystem::path, Element> templates_;
};

}  // namespace

Vec2 Tileset::scale_into(Vec2 frame, Vec2 native) const {
  const Vec2 scale{frame.x / native.x, frame.y / native.y};
  const float least = std::min(scale.x, scale.y);
  return keeps_aspect ? Vec2{least, least} : scale;
}

const Tile* Map::tile_of(sim::Gid gid) const {
  const Tileset* set = tileset_of(gid);
  if (set == nullptr) return nullptr;
  const auto found = set->tiles.find((gid & sim::gid_bits) - set->first_gid);
  return found == set->tiles.end() ? nullptr : &found->second;
}

Vec2 Map::size_of(sim::Gid gid) const {
  if (const Tile* tile = tile_of(gid); tile != nullptr && tile->source.width > 0 && tile->source.height > 0) {
    return {tile->source.width, tile->source.height};
  }
  const Tileset* set = tileset_of(gid);
  return set != nullptr && set->tile_size.x > 0 && set->tile_size.y > 0 ? set->tile_size : tile_size;
}

Map read_map(const std::filesystem::path& path) { return Reader().read(path); }

}  // namespace tilewire::content::tiled
