#include "content/map_compiler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "content/io/base64.hpp"
#include "content/io/files.hpp"
#include "content/object_shapes.hpp"
#include "sim/math/units.hpp"

namespace tilewire::content {
namespace {

/// A map may come from a third party, and may name any file as its image. To avoid leaking other files, only
/// those with an image format's signature are sent to clients.
bool is_picture(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.size() < 16) return false;
  const bool bitmap = bytes.starts_with("BM") && bytes.substr(6, 4) == "\0\0\0\0"sv;
  const bool webp = bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
  return bitmap || webp || bytes.starts_with("\x89PNG\r\n\x1a\n") || bytes.starts_with("\xFF\xD8\xFF") ||
         bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a");
}

class ImageCollector {
 public:
  ImageCollector(std::vector<std::string>& images, std::vector<std::string>& left_out)
      : images_(&images), left_out_(&left_out) {}

  std::optional<std::uint32_t> index_of(const std::optional<tiled::Image>& image) {
    if (!image) return std::nullopt;
    if (image->path.empty()) return load(*image);
    const auto [entry, is_new] = known_.try_emplace(image->path);
    if (is_new) entry->second = load(*image);
    return entry->second;
  }

 private:
  static std::string read_bytes(const tiled::Image& image, std::size_t most) {
    if (!image.path.empty()) {
      require_plain_file(image.path);
      return read_file(image.path, most);
    }
    if (image.embedded.empty()) throw Error(image.place + ": the image has neither a file nor embedded data");
    std::optional<std::string> bytes = decode_base64(image.embedded);
    if (!bytes) throw Error(image.place + ": the embedded image is not Base64");
    if (bytes->size() > most)
      throw Error(fmt::format("{}: the embedded image is over the limit of {} bytes", image.place, most));
    return std::move(*bytes);
  }

  std::optional<std::uint32_t> load(const tiled::Image& image) {
    try {
      std::string bytes = read_bytes(image, std::min(max_image_bytes, max_art_bytes - total_));
      if (!is_picture(bytes)) {
        throw Error(
            (image.path.empty() ? image.place + ": the embedded image" : image.path.string() + ": it") +
            " is not a PNG, JPEG, GIF, BMP or WebP picture");
      }
      total_ += bytes.size();
      images_->push_back(std::move(bytes));
      return static_cast<std::uint32_t>(images_->size() - 1);
    } catch (const Error& failure) {
      left_out_->emplace_back(failure.what());
      return std::nullopt;
    }
  }

  std::vector<std::string>* images_;
  std::vector<std::string>* left_out_;
  std::map<std::filesystem::path, std::optional<std::uint32_t>> known_;
  std::size_t total_ = 0;
};

template <class Visit>
void for_each_tile(const tiled::Layer& layer, Visit visit) {
  for (const tiled::Chunk& chunk : layer.chunks) {
    for (std::size_t i = 0; i < chunk.gids.size(); ++i) {
      if ((chunk.gids[i] & sim::gid_bits) != 0) visit(chunk.cell_of(i), chunk.gids[i]);
    }
  }
}

/// An infinite map's width and height do not bound its tiles, so its size is computed from the cells in use.
void fit_to_content(const tiled::Map& source, sim::Map& map) {
  Cell first{INT_MAX, INT_MAX};
  Cell last{INT_MIN, INT_MIN};
  const auto include = [&](Cell cell, sim::Gid /*gid*/ = 0) {
    first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
    last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
  };
  for (const tiled::Layer& layer : source.layers) for_each_tile(layer, include);
  const bool has_tiles = first.x <= last.x;
  for (const tiled::Object& object : source.objects) {
    const Rect area = describe_object(source, object).bounds;
    if (has_tiles || !sim::in_world(area)) continue;
    include(map.cell_at({area.x, area.y}));
    include(map.cell_at({area.right(), area.bottom()}));
  }
  if (first.x > last.x) std::tie(first, last) = std::pair{Cell{0, 0}, Cell{15, 15}};
  map.origin = first;
  map.width = last.x - first.x + 1;
  map.height = last.y - first.y + 1;
}

void check_size(const tiled::Map& source, const sim::Map& map) {
  const auto refuse = [&](std::string_view why) {
    return Error(fmt::format("{}:1: {}", source.file.string(), why));
  };
  const std::size_t layers = std::max<std::size_t>(1, source.layers.size());
  if (map.cell_count() * layers > sim::max_cells) {
    throw refuse(fmt::format("the map has {} cells ({} by {}, in {} {}), and the limit is {}",
                             map.cell_count() * layers, map.width, map.height, layers,
                             layers == 1 ? "layer" : "layers", sim::max_cells));
  }
  if (map.cell_height < 1.0F / 16 || map.cell_height > 16)
    throw refuse("a tile's sides differ by more than 16 times");
  const int reach =
      std::max({-map.origin.x, -map.origin.y, map.origin.x + map.width, map.origin.y + map.height});
  if (reach > sim::max_map_reach || !sim::in_world(map.bounds())) {
    throw refuse(fmt::format("the map reaches further than {} cells or {} tiles from its origin",
                             sim::max_map_reach, sim::world_limit));
  }
}

sim::TileLayer compile_layer(const tiled::Map& source, const tiled::Layer& layer, const sim::Map& map) {
  sim::TileLayer result{
      .name = layer.names.front(), .offset = layer.offset / source.tile_size.x, .opacity = layer.opacity};
  if (!sim::in_world(result.offset)) throw Error(layer.place + ": the layer's offset is out of all range");
  for_each_tile(layer, [&](Cell cell, sim::Gid gid) {
    if (!map.has(cell)) return;
    result.gids.resize(map.cell_count());
    result.gids[map.index_of(cell)] = gid;
  });
  result.classes.assign(result.gids.size(), sim::no_class);
  return result;
}

/// How a tile layer draws a tile. The lengths are in tiles.
struct TileDrawing {
  Vec2 scale{};
  Vec2 size{};
  Vec2 offset{};
  Vec2 diagonal_shift{};
};

/// `native` is the tile's own size in pixels. As in Tiled, the tile is centred in a frame that stands in the
/// bottom left corner of its cell, and a diagonal flip swaps the sides of both.
TileDrawing drawing_of(const tiled::Map& source, const tiled::Tileset& set, Vec2 native) {
  const float pixels = source.tile_size.x;
  const Vec2 frame = set.grid_sized ? source.tile_size : native;
  const Vec2 scale = set.scale_into(frame, native);
  const Vec2 size = set.keeps_aspect ? native * scale.x : frame;
  const Vec2 gap = (frame - size) / 2;
  return {scale, size / pixels, Vec2{set.offset.x * scale.x + gap.x, set.offset.y * scale.y - gap.y} / pixels,
          Vec2{gap.y - gap.x, gap.y - gap.x} / pixels};
}

void compile_tileset(const tiled::Map& source, const tiled::Tileset& set, ImageCollector& image_collector,
                     sim::Map& map) {
  const auto within_reach = [&](const Rect& area) {
    if (sim::contains(sim::grown({}, sim::max_tile_reach), area)) return;
    throw Error(fmt::format("{}: a tile of the tileset \"{}\" reaches more than {} tiles from its cell",
                            (set.file.empty() ? source.file : set.file).string(), set.name,
                            sim::max_tile_reach));
  };
  const Vec2 native = set.tile_size.x > 0 && set.tile_size.y > 0 ? set.tile_size : source.tile_size;
  const TileDrawing usual = drawing_of(source, set, native);
  within_reach(sim::bounds(std::array{usual.size, usual.offset}));
  map.tilesets.push_back({set.first_gid, usual.size, usual.offset, image_collector.index_of(set.image),
                          native, static_cast<std::uint32_t>(set.margin),
                          static_cast<std::uint32_t>(set.spacing), static_cast<std::uint32_t>(set.columns),
                          usual.diagonal_shift});
  for (const auto& [id, tile] : set.tiles) {
    const sim::Gid gid = set.first_gid + id;
    if (gid > sim::gid_bits || source.tileset_of(gid) != &set) continue;
    const TileDrawing own = drawing_of(source, set, source.size_of(gid));
    sim::Tile compiled{own.size, shape_of_tile(source, tile, own.scale), image_collector.index_of(tile.image),
                       tile.source};
    within_reach(sim::joined(sim::bounds(compiled.shape), sim::bounds(std::array{own.size, own.offset})));
    // Only a tileset has an offset. So in a collection of images, a tile that needs another starts a tileset.
    const sim::Tileset& last = map.tilesets.back();
    if (!set.image && (own.offset != last.offset || own.diagonal_shift != last.diagonal_shift)) {
      map.tilesets.push_back(
          {.first_gid = gid, .size = own.size, .offset = own.offset, .diagonal_shift = own.diagonal_shift});
    }
    if (tile.image || !compiled.shape.empty()) map.tiles[gid] = std::move(compiled);
  }
}

}  // namespace

MapSummary summarize(const tiled::Map& map) {
  MapSummary summary{.infinite = map.infinite,
                     .tile_size = map.tile_size,
                     .objects = map.objects.size(),
                     .project = map.project.string()};
  for (const tiled::Layer& layer : map.layers) {
    MapSummary::Layer& line = summary.layers.emplace_back(MapSummary::Layer{.name = layer.names.front()});
    for_each_tile(layer, [&](Cell /*cell*/, sim::Gid gid) {
      ++line.tiles;
      line.gid_sum += gid & sim::gid_bits;
      line.flipped += gid >= sim::flipped_diagonally ? 1 : 0;
    });
  }
  return summary;
}

sim::Map compile_map(const tiled::Map& source, std::vector<std::string>& left_out) {
  sim::Map map{.width = source.width,
               .height = source.height,
               .cell_height = source.tile_size.y / source.tile_size.x,
               .background = source.background};
  if (source.infinite) fit_to_content(source, map);
  check_size(source, map);
  for (const tiled::Layer& layer : source.layers) map.layers.push_back(compile_layer(source, layer, map));
  ImageCollector image_collector(map.images, left_out);
  for (const tiled::Tileset& set : source.tilesets) compile_tileset(source, set, image_collector, map);
  return map;
}

}  // namespace tilewire::content
