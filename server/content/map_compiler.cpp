#include "content/map_compiler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "content/object_shapes.hpp"
#include "content/selectors.hpp"
#include "sim/math/units.hpp"

namespace tilewire::content {
namespace {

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
  sim::TileLayer result{.name = layer.names.front(),
                        .offset = layer.appearance.offset / source.tile_size.x,
                        .opacity = layer.appearance.opacity,
                        .tint = layer.appearance.tint,
                        .parallax = layer.appearance.parallax};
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

sim::Animation compile_animation(const std::vector<tiled::Frame>& frames, sim::Gid first_gid) {
  sim::Animation animation;
  std::uint64_t time = 0;
  for (const tiled::Frame& frame : frames) {
    time += frame.milliseconds;
    animation.frames.push_back((first_gid + frame.tile) & sim::gid_bits);
    animation.ends.push_back(static_cast<std::uint32_t>(std::min<std::uint64_t>(time, UINT32_MAX)));
    // Tiled stops at a frame that has no duration.
    animation.holds = frame.milliseconds == 0;
    if (animation.holds) break;
  }
  return animation;
}

void compile_tileset(const tiled::Map& source, const tiled::Tileset& set, Assets& assets, sim::Map& map) {
  const auto within_reach = [&](const Rect& area) {
    if (sim::contains(sim::grown({}, sim::max_tile_reach), area)) return;
    throw Error(fmt::format("{}: a tile of the tileset \"{}\" reaches more than {} tiles from its cell",
                            (set.file.empty() ? source.file : set.file).string(), set.name,
                            sim::max_tile_reach));
  };
  const Vec2 native = set.tile_size.x > 0 && set.tile_size.y > 0 ? set.tile_size : source.tile_size;
  const TileDrawing usual = drawing_of(source, set, native);
  within_reach(sim::bounds(std::array{usual.size, usual.offset}));
  map.tilesets.push_back({set.first_gid, usual.size, usual.offset, assets.image_of_map(set.image), native,
                          static_cast<std::uint32_t>(set.margin), static_cast<std::uint32_t>(set.spacing),
                          static_cast<std::uint32_t>(set.columns), usual.diagonal_shift});
  for (const auto& [id, tile] : set.tiles) {
    const sim::Gid gid = set.first_gid + id;
    if (gid > sim::gid_bits || source.tileset_of(gid) != &set) continue;
    const TileDrawing own = drawing_of(source, set, source.size_of(gid));
    sim::Tile compiled{own.size, shape_of_tile(source, tile, own.scale), assets.image_of_map(tile.image),
                       tile.source};
    within_reach(sim::joined(sim::bounds(compiled.shape), sim::bounds(std::array{own.size, own.offset})));
    // Only a tileset has an offset. So in a collection of images, a tile that needs another starts a tileset.
    const sim::Tileset& last = map.tilesets.back();
    if (!set.image && (own.offset != last.offset || own.diagonal_shift != last.diagonal_shift)) {
      map.tilesets.push_back(
          {.first_gid = gid, .size = own.size, .offset = own.offset, .diagonal_shift = own.diagonal_shift});
    }
    if (tile.image || !compiled.shape.empty()) map.tiles[gid] = std::move(compiled);
    if (!tile.animation.empty()) map.animations[gid] = compile_animation(tile.animation, set.first_gid);
  }
}

/// Returns the scenery of a layer with no picture yet.
sim::Scenery scenery_of(const tiled::SceneryLayer& layer, std::span<const std::string> overhead) {
  return {.opacity = layer.appearance.opacity,
          .tint = layer.appearance.tint,
          .parallax = layer.appearance.parallax,
          .repeat_x = layer.repeat_x,
          .repeat_y = layer.repeat_y,
          .before_layer = static_cast<std::uint32_t>(layer.before_layer),
          .overhead = any_among(layer.names, overhead)};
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

sim::Map compile_map(const tiled::Map& source, Assets& assets) {
  sim::Map map{.width = source.width,
               .height = source.height,
               .cell_height = source.tile_size.y / source.tile_size.x,
               .background = source.background,
               .tile_pixels = source.tile_size,
               .parallax_origin = source.parallax_origin / source.tile_size.x,
               .render_order = source.render_order};
  if (source.infinite) fit_to_content(source, map);
  check_size(source, map);
  for (const tiled::Layer& layer : source.layers) map.layers.push_back(compile_layer(source, layer, map));
  for (const tiled::Tileset& set : source.tilesets) compile_tileset(source, set, assets, map);
  // These are loaded here too, so that `check` of a map without a game reports those that are left out.
  for (const tiled::SceneryLayer& layer : source.scenery_layers) {
    if (layer.appearance.opacity > 0) assets.image_of_map(layer.image);
  }
  return map;
}

std::vector<sim::Scenery> compile_scenery(const tiled::Map& source, const std::vector<bool>& claimed,
                                          std::span<const std::string> overhead, Assets& assets) {
  std::vector<sim::Scenery> all;
  // What is hidden, has a negative size, or is far beyond any map could never be seen.
  const auto add = [&](const sim::Scenery& scenery) {
    if (scenery.opacity > 0 && sim::in_world(scenery.area)) all.push_back(scenery);
  };
  for (const tiled::SceneryLayer& layer : source.scenery_layers) {
    if (layer.appearance.opacity == 0) continue;
    sim::Scenery scenery = scenery_of(layer, overhead);
    scenery.image = assets.image_of_map(layer.image);
    scenery.area = Rect::around(layer.appearance.offset / source.tile_size.x, {});
    if (scenery.image) add(scenery);
    for (const std::size_t index : layer.objects) {
      const tiled::Object& object = source.objects[index];
      if (claimed[index] || !object.type.empty()) continue;
      scenery.gid = object.gid;
      scenery.area = picture_area_of(source, object);
      scenery.angle = std::remainder(object.rotation, 360.0F);
      scenery.opacity = layer.appearance.opacity * object.opacity;
      add(scenery);
    }
  }
  return all;
}

}  // namespace tilewire::content
