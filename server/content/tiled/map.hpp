// A Tiled map as its files state it, in pixels, with tilesets, templates and groups resolved.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "content/tiled/properties.hpp"
#include "sim/def/definition.hpp"

namespace tilewire::content::tiled {

inline constexpr std::size_t max_objects = 50'000;
inline constexpr std::size_t max_tilesets = 1024;
inline constexpr std::size_t max_image_layers = 1024;
inline constexpr std::size_t max_layer_cells = std::size_t{1} << 24;

enum class Form : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, text, tile };

struct Object {
  std::string place{};
  std::int64_t id = 0;
  std::string name{};
  std::string type{};
  /// The name of its layer, followed by the names of the groups that contain that layer.
  std::vector<std::string> layers{};
  Form form = Form::rectangle;
  /// Includes the offsets of its layer and groups.
  Vec2 origin{};
  Vec2 size{};
  float rotation = 0;
  sim::Gid gid = 0;
  std::vector<Vec2> points{};
  /// Its own properties override its template's, which override its tile's, and then its class's.
  Properties properties{};
  /// Without that of its layer. 0 if the object is hidden.
  float opacity = 1;
};

struct Image {
  /// Empty for an image that is embedded in its tileset.
  std::filesystem::path path{};
  Vec2 size{};
  /// The bytes of an embedded image, in Base64.
  std::string embedded{};
  std::string place{};
  /// 0xFFRRGGBB for a colour that is not drawn, or 0.
  std::uint32_t transparent_colour = 0;
};

struct Frame {
  std::uint32_t tile = 0;
  std::uint32_t milliseconds = 0;
};

struct Tile {
  std::string type{};
  /// What a tile object inherits. The object may have another class than its tile.
  OwnProperties own{};
  /// With the members of its class.
  Properties properties{};
  std::vector<Object> shapes{};
  std::optional<Image> image{};
  /// The part of its own image that it shows.
  Rect source{};
  std::vector<Frame> animation{};
};

struct Tileset {
  std::string name{};
  std::filesystem::path file{};
  sim::Gid first_gid = 1;
  Vec2 tile_size{};
  Vec2 offset{};
  /// The point of a tile object that its origin refers to, as fractions of its size.
  Vec2 anchor{0, 1};
  /// Whether a tile layer draws its tiles at the size of the map's cells, and not at their own size.
  bool grid_sized = false;
  /// Whether a tile that is drawn at another size keeps its aspect ratio, and is centred.
  bool keeps_aspect = false;
  int margin = 0;
  int spacing = 0;
  int columns = 0;
  std::optional<Image> image{};
  Properties properties{};
  std::map<std::uint32_t, Tile> tiles{};

  /// The factors by which a tile of the size `native` is scaled, to be drawn in an area of the size `frame`.
  Vec2 scale_into(Vec2 frame, Vec2 native) const;
  /// False if there is surely no such tile. The number of tiles is not known without the size of the image.
  bool may_have(std::uint32_t id) const;
};

struct Chunk {
  Cell origin{};
  int width = 0;
  std::vector<sim::Gid> gids{};

  Cell cell_of(std::size_t index) const {
    return {origin.x + static_cast<int>(index) % width, origin.y + static_cast<int>(index) / width};
  }
};

/// How a layer is drawn. It includes what the groups that contain the layer add.
struct Appearance {
  Vec2 offset{};
  /// 0 if the layer is hidden.
  float opacity = 1;
  std::uint32_t tint = sim::no_tint;
  Vec2 parallax{1, 1};
};

struct Layer {
  std::string place{};
  /// Its own name, followed by the names of the groups that contain it.
  std::vector<std::string> names{};
  Appearance appearance{};
  /// Its own properties override those of its groups.
  Properties properties{};
  std::vector<Chunk> chunks{};
};

/// An image layer, or a layer that has tile objects.
struct SceneryLayer {
  std::string place{};
  /// Its own name, followed by the names of the groups that contain it.
  std::vector<std::string> names{};
  Appearance appearance{};
  /// The number of tile layers that are behind it.
  std::size_t before_layer = 0;
  std::optional<Image> image{};
  bool repeat_x = false;
  bool repeat_y = false;
  /// The indices of its tile objects among the map's objects, from back to front.
  std::vector<std::size_t> objects{};
};

struct Map {
  std::filesystem::path file{};
  bool infinite = false;
  int width = 0;
  int height = 0;
  Vec2 tile_size{};
  std::uint32_t background = 0;
  Vec2 parallax_origin{};
  /// A set of `sim::renders_up` and `sim::renders_left`.
  std::uint32_t render_order = 0;
  /// Sorted by `first_gid`, ascending.
  std::vector<Tileset> tilesets{};
  std::vector<Layer> layers{};
  /// From back to front.
  std::vector<SceneryLayer> scenery_layers{};
  std::vector<Object> objects{};
  /// The project that supplied the members of the classes, or empty.
  std::filesystem::path project{};
  std::vector<std::string> warnings{};
  /// The game's other maps. A name in the game file is no mistake if only one of those has it.
  std::vector<const Map*> others{};

  /// This map, and then the others.
  std::vector<const Map*> with_others() const {
    std::vector<const Map*> all{this};
    all.insert(all.end(), others.begin(), others.end());
    return all;
  }
  const Tileset* tileset_of(sim::Gid gid) const { return sim::tileset_among(tilesets, gid); }
  /// Null unless the tileset has an entry for this tile.
  const Tile* tile_of(sim::Gid gid) const;
  /// The size of the tile's own picture, in pixels.
  Vec2 size_of(sim::Gid gid) const;
};

/// Throws an `Error` with the file and the location in it.
Map read_map(const std::filesystem::path& path);

}  // namespace tilewire::content::tiled
