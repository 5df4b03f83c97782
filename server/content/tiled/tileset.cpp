#include "content/tiled/tileset.hpp"

#include <fmt/core.h>

#include "content/io/files.hpp"
#include "content/tiled/parts.hpp"
#include "content/tiled/templates.hpp"

namespace tilewire::content::tiled {
namespace {

constexpr std::int64_t max_pixels = 1 << 20;

Vec2 read_size(const Element& element, std::string_view width, std::string_view height) {
  return {static_cast<float>(element.integer(width, 0, 0, max_pixels)),
          static_cast<float>(element.integer(height, 0, 0, max_pixels))};
}

std::optional<Image> read_image(const Element& owner, const std::filesystem::path& file) {
  std::optional<Image> image = read_image_source(owner, file);
  if (image) image->size = read_size(*owner.child("image"), "width", "height");
  return image;
}

std::vector<Frame> read_animation(const Element& animation) {
  std::vector<Frame> frames;
  for (const Element& frame : animation.children) {
    if (frame.name != "frame") continue;
    frames.push_back({static_cast<std::uint32_t>(frame.integer("tileid", 0, 0, sim::gid_bits)),
                      static_cast<std::uint32_t>(frame.integer("duration", 0, 0, INT32_MAX))});
  }
  return frames;
}

Vec2 read_anchor(const Element& tileset) {
  const std::string alignment = tileset.get("objectalignment");
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  const auto share = [](bool first, bool last) { return 0.5F - (first ? 0.5F : 0) + (last ? 0.5F : 0); };
  return {share(alignment.ends_with("left"), alignment.ends_with("right")),
          share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

}  // namespace

Tileset TilesetReader::read(const Element& element, const std::filesystem::path& file) {
  Tileset set;
  if (element.find("source") == nullptr) {
    set = read_contents(element, file);
  } else {
    const std::filesystem::path path = resolve(file, element.get("source"));
    set = read_contents(read_reference(element, path, "tileset"), path);
    set.file = path;
  }
  set.first_gid = static_cast<sim::Gid>(element.integer("firstgid", 1, 1, sim::gid_bits));
  return set;
}

Tileset TilesetReader::read_contents(const Element& element, const std::filesystem::path& file) {
  Tileset set{.name = element.get("name"),
              .tile_size = read_size(element, "tilewidth", "tileheight"),
              .anchor = read_anchor(element),
              .grid_sized = element.get("tilerendersize") == "grid",
              .keeps_aspect = element.get("fillmode") == "preserve-aspect-fit",
              .margin = static_cast<int>(element.integer("margin", 0, 0, max_pixels)),
              .spacing = static_cast<int>(element.integer("spacing", 0, 0, max_pixels)),
              .columns = static_cast<int>(element.integer("columns", 0, 0, max_pixels)),
              .image = read_image(element, file),
              .properties = properties_->resolve(properties_->read(element), read_type(element), "tileset")};
  if (const Element* offset = element.child("tileoffset")) set.offset = read_pair(*offset, "x", "y");
  for (const Element& child : element.children) {
    if (child.name == "tile")
      read_tile(child, file, set.tiles[static_cast<std::uint32_t>(child.integer("id", 0, 0, sim::gid_bits))]);
  }
  for (auto& [id, tile] : set.tiles) tile.properties = properties_->resolve(tile.own, tile.type, "tile");
  return set;
}

// Old JSON files describe a tile in two places, so this adds to what the tile already has.
void TilesetReader::read_tile(const Element& element, const std::filesystem::path& file, Tile& tile) {
  OwnProperties own = properties_->read(element);
  own.stated.merge(tile.own.stated);
  own.defaults.merge(tile.own.defaults);
  tile.own = std::move(own);
  if (std::string type = read_type(element); !type.empty()) tile.type = std::move(type);
  if (std::optional<Image> image = read_image(element, file)) {
    const Vec2 corner = read_size(element, "x", "y");
    const Vec2 size = element.find("width") != nullptr ? read_size(element, "width", "height") : image->size;
    tile.source = {corner.x, corner.y, size.x, size.y};
    tile.image = std::move(image);
  }
  if (const Element* animation = element.child("animation"))
    read_or_warn(*warnings_, [&] { tile.animation = read_animation(*animation); });
  if (const Element* group = element.child("objectgroup")) {
    for (const Element& child : group->children) {
      if (child.name == "object") tile.shapes.push_back(read_collision_shape(child, file));
    }
  }
}

Object TilesetReader::read_collision_shape(const Element& element, const std::filesystem::path& file) {
  if (element.find("template") == nullptr) return read_object(element);
  const std::filesystem::path path = resolve(file, element.get("template"));
  const auto [entry, is_new] = templates_.try_emplace(path);
  try {
    if (is_new) entry->second = object_of_template(read_reference(element, path, "template"));
  } catch (const Error& failure) {
    // A tileset is shared between maps, and this map may not use the tile at all.
    warnings_->push_back(
        fmt::format("{}, so the collision shapes of tiles are read without this template", failure.what()));
  }
  return read_object(entry->second.name.empty() ? element : instance_of(entry->second, element));
}

}  // namespace tilewire::content::tiled
