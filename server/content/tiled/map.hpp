// A Tiled map as its files state it, in pixels, with tilesets, templates and groups resolved.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/def/definition.hpp"

namespace tilewire::content::tiled {

inline constexpr std::size_t max_objects = 50'000;
inline constexpr std::size_t max_tilesets = 1024;
inline constexpr std::size_t max_layer_cells = std::size_t{1} << 24;

using Property = std::variant<double, std::string, bool>;
/// A member of a class is named "outer.inner".
using Properties = std::map<std::string, Property, std::less<>>;

/// Whether the property is there and true: as a bool, a number that is not 0, or the text "true".
bool is_set(const Properties& properties, std::string_view name);

enum class Form : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, text, tile };

struct Object {
  std::string place{};
  std::int64_t id = 0;
  std::string name{};
  std::string type{};
  /// Its layer's name, and then those of the groups round that.
  std::vector<std::string> layers{};
  Form form = Form::rectangle;
  /// With the offsets of its layer and groups.
  Vec2 origin{};
  Vec2 size{};
  float rotation = 0;
  sim::Gid gid = 0;
  std::vector<Vec2> points{};
  /// Its own, over its template's, over its tile's.
  Properties properties{};
};

struct Image {
  std::filesystem::path path{};
  Vec2 size{};
};

struct Tile {
  std::string type{};
  Properties properties{};
  std::vector<Object> shapes{};
  std::optional<Image> image{};
  /// The part of its own image that it shows.
  Rect source{};
};

struct Tileset {
  std::string name{};
  std::filesystem::path file{};
  sim::Gid first_gid = 1;
  Vec2 tile_size{};
  Vec2 offset{};
  /// The point of a tile object that its origin marks, as shares of its size.
  Vec2 anchor{0, 1};
  int margin = 0;
  int spacing = 0;
  int columns = 0;
  std::optional<Image> image{};
  Properties properties{};
  std::map<std::uint32_t, Tile> tiles{};
};

struct Chunk {
  Cell origin{};
  int width = 0;
  std::vector<sim::Gid> gids{};

  Cell cell_of(std::size_t index) const {
    return {origin.x + static_cast<int>(index) % width, origin.y + static_cast<int>(index) / width};
  }
};

struct Layer {
  std::string place{};
  /// Its own name, and then those of the groups round it.
  std::vector<std::string> names{};
  Vec2 offset{};
  float opacity = 1;
  /// Its own, over its groups'.
  Properties properties{};
  std::vector<Chunk> chunks{};
};

struct Map {
  std::filesystem::path file{};
  bool infinite = false;
  int width = 0;
  int height = 0;
  Vec2 tile_size{};
  std::uint32_t background = 0;
  /// By rising `first_gid`.
  std::vector<Tileset> tilesets{};
  std::vector<Layer> layers{};
  std::vector<Object> objects{};

  const Tileset* tileset_of(sim::Gid gid) const { return sim::tileset_among(tilesets, gid); }
  /// Null unless the tileset says something of this tile.
  const Tile* tile_of(sim::Gid gid) const;
  /// In pixels.
  Vec2 size_of(sim::Gid gid) const;
};

/// Throws an `Error` with the file and the place.
Map read_map(const std::filesystem::path& path);

}  // namespace tilewire::content::tiled
