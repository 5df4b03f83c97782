#include "content/tiled/map.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/parse_integer.hpp"
#include "content/io/files.hpp"
#include "content/tiled/layer_data.hpp"
#include "content/tiled/parts.hpp"
#include "content/tiled/project.hpp"
#include "content/tiled/templates.hpp"
#include "content/tiled/tileset.hpp"
#include "sim/math/units.hpp"

namespace tilewire::content::tiled {
namespace {

/// A tileset that only a template uses gets gids from here up, so that they do not clash with the map's own.
constexpr sim::Gid first_template_gid = 0x08000000;
constexpr sim::Gid gids_per_template_tileset = 0x10000;
constexpr std::int64_t max_tile_pixels = 1 << 16;

/// What a layer inherits from the groups that contain it.
struct Inherited {
  std::vector<std::string> names{};
  Appearance appearance{};
  Properties properties{};
};

float read_opacity(const Element& element) {
  return element.flag("visible", true)
             ? static_cast<float>(std::clamp(element.number("opacity", 1), 0.0, 1.0))
             : 0;
}

/// Multiplies two colours, channel by channel.
std::uint32_t multiplied(std::uint32_t a, std::uint32_t b) {
  std::uint32_t product = 0;
  for (int shift = 0; shift < 32; shift += 8)
    product |= ((a >> shift & 0xFF) * (b >> shift & 0xFF) + 127) / 255 << shift;
  return product;
}

std::uint32_t read_tint(const Element& layer) {
  const std::string text = layer.get("tintcolor");
  if (text.empty()) return sim::no_tint;
  const std::string_view digits = std::string_view(text).substr(text.starts_with('#') ? 1 : 0);
  if ((digits.size() != 6 && digits.size() != 8) || !parse_integer<std::uint32_t>(digits, 16))
    layer.refuse(R"("tintcolor" is not a colour such as "#ff8000")");
  return read_colour(digits);
}

Vec2 read_parallax(const Element& layer, Vec2 outer) {
  const Vec2 factor{outer.x * static_cast<float>(layer.number("parallaxx", 1)),
                    outer.y * static_cast<float>(layer.number("parallaxy", 1))};
  if (std::max(std::abs(factor.x), std::abs(factor.y)) > sim::max_parallax)
    layer.refuse(fmt::format("the parallax factor is over {}", sim::max_parallax));
  return factor;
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
    read_view_settings(root);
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
  void read_view_settings(const Element& root) {
    const std::string order = root.get("renderorder");
    map_.render_order =
        (order.ends_with("up") ? sim::renders_up : 0) | (order.starts_with("left") ? sim::renders_left : 0);
    read_or_warn(map_.warnings, [&] {
      const Vec2 origin = read_pair(root, "parallaxoriginx", "parallaxoriginy");
      if (!sim::in_world(origin / map_.tile_size.x)) root.refuse("the parallax origin is out of all range");
      map_.parallax_origin = origin;
    });
  }

  Inherited inherit(const Element& layer, const Inherited& outer) {
    Inherited inner{{layer.get("name")}, outer.appearance};
    Appearance& look = inner.appearance;
    look.offset += read_pair(layer, "offsetx", "offsety");
    look.opacity *= read_opacity(layer);
    read_or_warn(map_.warnings, [&] { look.tint = multiplied(look.tint, read_tint(layer)); });
    read_or_warn(map_.warnings, [&] { look.parallax = read_parallax(layer, look.parallax); });
    inner.properties = properties_.resolve(properties_.read(layer), read_type(layer), "layer");
    inner.properties.insert(outer.properties.begin(), outer.properties.end());
    inner.names.insert(inner.names.end(), outer.names.begin(), outer.names.end());
    return inner;
  }

  void add_tileset(const Element& from, Tileset set) {
    if (map_.tilesets.size() == max_tilesets)
      from.refuse(fmt::format("the map has more than {} tilesets", max_tilesets));
    // If two tilesets have the same first gid, the earlier one is empty, so lookups must find the later one.
    map_.tilesets.insert(std::ranges::upper_bound(map_.tilesets, set.first_gid, {}, &Tileset::first_gid),
                         std::move(set));
  }

  void read_group(const Element& group, const Inherited& outer) {
    for (const Element& child : group.children) {
      if (child.name == "group") read_group(child, inherit(child, outer));
      if (child.name == "layer") read_layer(child, inherit(child, outer));
      if (child.name == "objectgroup") read_objects(child, inherit(child, outer));
      if (child.name == "imagelayer")
        read_or_warn(map_.warnings, [&] { read_image_layer(child, inherit(child, outer)); });
    }
  }

  void read_layer(const Element& element, Inherited own) {
    if (map_.layers.size() == sim::max_layers)
      element.refuse(fmt::format("the map has more than {} tile layers", sim::max_layers));
    Layer layer{element.place, std::move(own.names), own.appearance, std::move(own.properties)};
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

  void read_image_layer(const Element& element, Inherited own) {
    std::optional<Image> image = read_image_source(element, map_.file);
    if (!image || (image->path.empty() && image->embedded.empty())) return;
    if (++image_layers_ > max_image_layers)
      element.refuse(fmt::format("this image layer is over the limit of {}", max_image_layers));
    // Before Tiled 0.15, an image layer had a position in place of an offset.
    if (element.find("offsetx") == nullptr) own.appearance.offset += read_pair(element, "x", "y");
    map_.scenery_layers.push_back({element.place, std::move(own.names), own.appearance, map_.layers.size(),
                                   std::move(image), element.flag("repeatx", false),
                                   element.flag("repeaty", false)});
  }

  void read_objects(const Element& group, const Inherited& own) {
    SceneryLayer layer{group.place, own.names, own.appearance, map_.layers.size()};
    for (const Element& element : group.children) {
      if (element.name != "object") continue;
      if (map_.objects.size() == max_objects)
        element.refuse(fmt::format("the map has more than {} objects", max_objects));
      Object object =
          read_placed_object(element.find("template") != nullptr ? with_template(element) : element);
      object.layers = own.names;
      object.origin += own.appearance.offset;
      if (object.form == Form::tile && object.size == Vec2{}) object.size = map_.size_of(object.gid);
      if (object.form == Form::tile) layer.objects.push_back(map_.objects.size());
      map_.objects.push_back(std::move(object));
    }
    if (group.get("draworder") != "index")
      std::ranges::stable_sort(layer.objects, {}, [&](std::size_t i) { return map_.objects[i].origin.y; });
    if (!layer.objects.empty()) map_.scenery_layers.push_back(std::move(layer));
  }

  /// Reads an object, with the class and the properties that it inherits from its tile.
  Object read_placed_object(const Element& element) {
    Object object = read_object(element);
    read_or_warn(map_.warnings, [&] { object.opacity = read_opacity(element); });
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
  std::size_t image_layers_ = 0;
  std::map<std::filesystem::path, Element> templates_;
};

}  // namespace

Vec2 Tileset::scale_into(Vec2 frame, Vec2 native) const {
  const Vec2 scale{frame.x / native.x, frame.y / native.y};
  const float least = std::min(scale.x, scale.y);
  return keeps_aspect ? Vec2{least, least} : scale;
}

bool Tileset::may_have(std::uint32_t id) const {
  if (!image) return tiles.contains(id);
  if (std::min({image->size.x, image->size.y, tile_size.x, tile_size.y}) <= 0) return true;
  const auto fitting = [&](double whole, double tile) {
    return std::floor((whole - margin + spacing) / (tile + spacing));
  };
  return id < fitting(image->size.x, tile_size.x) * fitting(image->size.y, tile_size.y);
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
