#include "net/world/world_codec.hpp"

#include <algorithm>
#include <limits>

#include "net/codec/compression.hpp"
#include "net/codec/parser.hpp"
#include "net/codec/too_large.hpp"
#include "net/codec/value_codec.hpp"
#include "net/world/kind_codec.hpp"
#include "net/world/world_size.hpp"

namespace tilewire::net {
namespace {

/// While a world is parsed, its lists grow by doubling, and so take up to this many times their final size.
constexpr std::size_t parsing_overhead = 3;
/// Map objects and bodies can each add a variant of a kind. This limit is higher than their greatest number.
constexpr int max_kinds = 1 << 18;

using net::decode;
using net::encode;

void encode_art(const sim::Map& map, v1::Map& out) {
  for (const sim::Tileset& set : map.tilesets) {
    v1::Tileset& to = *out.add_tilesets();
    to.set_first_gid(set.first_gid);
    encode(set.size, *to.mutable_size());
    encode(set.offset, *to.mutable_offset());
    if (set.image) to.set_image(*set.image);
    encode(set.pixels, *to.mutable_pixels());
    to.set_margin(set.margin);
    to.set_spacing(set.spacing);
    to.set_columns(set.columns);
    if (set.diagonal_shift != Vec2{}) encode(set.diagonal_shift, *to.mutable_diagonal_shift());
  }
  for (const auto& [gid, tile] : map.tiles) {
    v1::Tile& to = *out.add_tiles();
    to.set_gid(gid);
    encode(tile.size, *to.mutable_size());
    encode(tile.shape, *to.mutable_shape());
    if (tile.image) to.set_image(*tile.image);
    encode(tile.source, *to.mutable_source());
  }
  out.mutable_images()->Assign(map.images.begin(), map.images.end());
  out.set_background(map.background);
}

void encode(const sim::Scenery& scenery, v1::Scenery& out) {
  out.set_gid(scenery.gid);
  if (scenery.image) out.set_image(*scenery.image);
  encode(scenery.area, *out.mutable_area());
  out.set_angle(scenery.angle);
  out.set_opacity(scenery.opacity);
  out.set_tint(scenery.tint);
  encode(scenery.parallax, *out.mutable_parallax());
  out.set_repeat_x(scenery.repeat_x);
  out.set_repeat_y(scenery.repeat_y);
  out.set_before_layer(scenery.before_layer);
  out.set_overhead(scenery.overhead);
}

sim::Scenery decode(const v1::Scenery& scenery) {
  return {.gid = scenery.gid(),
          .image = when(scenery.has_image(), scenery.image()),
          .area = decode(scenery.area()),
          .angle = scenery.angle(),
          .opacity = scenery.opacity(),
          .tint = scenery.tint(),
          .parallax = decode(scenery.parallax()),
          .repeat_x = scenery.repeat_x(),
          .repeat_y = scenery.repeat_y(),
          .before_layer = scenery.before_layer(),
          .overhead = scenery.overhead()};
}

void encode_presentation(const sim::Map& map, v1::Map& out) {
  if (map.tile_pixels != Vec2{}) encode(map.tile_pixels, *out.mutable_tile_pixels());
  if (map.parallax_origin != Vec2{}) encode(map.parallax_origin, *out.mutable_parallax_origin());
  out.set_render_order(map.render_order);
  out.mutable_transparent_colours()->Assign(map.transparent_colours.begin(), map.transparent_colours.end());
  for (const auto& [gid, animation] : map.animations) {
    v1::Animation& to = *out.add_animations();
    to.set_gid(gid);
    to.mutable_frames()->Assign(animation.frames.begin(), animation.frames.end());
    to.mutable_ends()->Assign(animation.ends.begin(), animation.ends.end());
    to.set_holds(animation.holds);
  }
  for (const sim::Scenery& scenery : map.scenery) encode(scenery, *out.add_scenery());
}

void decode_presentation(const v1::Map& map, sim::Map& out) {
  out.tile_pixels = decode(map.tile_pixels());
  out.parallax_origin = decode(map.parallax_origin());
  out.render_order = map.render_order();
  out.transparent_colours = {map.transparent_colours().begin(), map.transparent_colours().end()};
  for (const v1::Animation& each : map.animations()) {
    out.animations[each.gid()] = {
        {each.frames().begin(), each.frames().end()}, {each.ends().begin(), each.ends().end()}, each.holds()};
  }
  for (const v1::Scenery& scenery : map.scenery()) out.scenery.push_back(decode(scenery));
}

void encode(const sim::Map& map, v1::Map& out) {
  out.set_origin_x(map.origin.x);
  out.set_origin_y(map.origin.y);
  out.set_width(map.width);
  out.set_height(map.height);
  out.set_cell_height(map.cell_height);
  for (const sim::TileLayer& layer : map.layers) {
    v1::TileLayer& to = *out.add_layers();
    to.set_name(layer.name);
    encode(layer.offset, *to.mutable_offset());
    to.set_opacity(layer.opacity);
    to.set_overhead(layer.overhead);
    to.mutable_gids()->Assign(layer.gids.begin(), layer.gids.end());
    to.mutable_classes()->assign(layer.classes.begin(), layer.classes.end());
    if (layer.tint != sim::no_tint) to.set_tint(layer.tint);
    if (layer.parallax != Vec2{1, 1}) encode(layer.parallax, *to.mutable_parallax());
  }
  encode_art(map, out);
  encode_presentation(map, out);
}

sim::Map decode(const v1::Map& map) {
  sim::Map result{.origin = {map.origin_x(), map.origin_y()},
                  .width = map.width(),
                  .height = map.height(),
                  .cell_height = map.cell_height(),
                  .images = {map.images().begin(), map.images().end()},
                  .background = map.background()};
  for (const v1::TileLayer& layer : map.layers()) {
    result.layers.push_back({layer.name(),
                             decode(layer.offset()),
                             layer.opacity(),
                             layer.overhead(),
                             {layer.gids().begin(), layer.gids().end()},
                             {layer.classes().begin(), layer.classes().end()},
                             layer.has_tint() ? layer.tint() : sim::no_tint,
                             layer.has_parallax() ? decode(layer.parallax()) : Vec2{1, 1}});
  }
  for (const v1::Tileset& set : map.tilesets()) {
    result.tilesets.push_back({set.first_gid(), decode(set.size()), decode(set.offset()),
                               when(set.has_image(), set.image()), decode(set.pixels()), set.margin(),
                               set.spacing(), set.columns(), decode(set.diagonal_shift())});
  }
  for (const v1::Tile& tile : map.tiles()) {
    result.tiles[tile.gid()] = {decode(tile.size()), decode(tile.shape()),
                                when(tile.has_image(), tile.image()), decode(tile.source())};
  }
  decode_presentation(map, result);
  return result;
}

void encode_presentation(const sim::WorldDef& def, v1::WorldDef& out) {
  out.set_title(def.title);
  out.set_map_title(def.map_title);
  out.set_chat(def.chat);
  for (const Team team : def.mode_teams) out.add_mode_teams(number(team));
  out.mutable_hud()->Assign(def.hud.begin(), def.hud.end());
  for (const sim::Control& control : def.controls) {
    v1::Control& to = *out.add_controls();
    to.set_button(control.button);
    to.mutable_keys()->Assign(control.keys.begin(), control.keys.end());
  }
  for (const sim::Sound& sound : def.sounds) {
    v1::Sound& to = *out.add_sounds();
    to.set_name(sound.name);
    to.set_file(sound.bytes);
  }
}

void decode_presentation(const v1::WorldDef& world, sim::WorldDef& out) {
  out.title = world.title();
  out.map_title = world.map_title();
  out.chat = world.chat();
  require(world.mode_teams_size() <= world.teams_size(), "team");
  for (const std::uint32_t team : world.mode_teams())
    out.mode_teams.push_back(decode_team(team, out.teams.size()));
  out.hud = {world.hud().begin(), world.hud().end()};
  for (const v1::Control& control : world.controls())
    out.controls.push_back({control.button(), {control.keys().begin(), control.keys().end()}});
  for (const v1::Sound& sound : world.sounds()) out.sounds.push_back({sound.name(), sound.file()});
}

const v1::WorldDef& parse_world(std::string_view packed, std::size_t max_bytes, Parser& parser) {
  try {
    const auto& world = parser.parse<v1::WorldDef>(decompress_or_throw(packed, max_bytes, "world"), "world");
    if (decoded_bytes(world) <= max_bytes) return world;
  } catch (const TooLarge&) {
    // The parser's error names its own budget, which the caller does not know.
    throw TooLarge("world", max_bytes);
  }
  throw TooLarge("world", max_bytes);
}

}  // namespace

std::string pack_world(const sim::WorldDef& def) {
  v1::WorldDef out;
  out.set_tick_rate(def.tick_rate);
  out.set_snapshot_rate(def.snapshot_rate);
  encode(def.gravity, *out.mutable_gravity());
  for (const sim::Edge edge : def.edges) out.add_edges(static_cast<v1::Edge>(edge));
  out.mutable_teams()->Assign(def.teams.begin(), def.teams.end());
  out.mutable_buttons()->Assign(def.buttons.begin(), def.buttons.end());
  out.mutable_categories()->Assign(def.categories.begin(), def.categories.end());
  for (const sim::TileClass& tile_class : def.classes) {
    v1::TileClass& to = *out.add_classes();
    to.set_name(tile_class.name);
    encode(tile_class.filter, *to.mutable_filter());
    encode(tile_class.material, *to.mutable_surface());
    to.set_per_cell(tile_class.per_cell);
    to.set_conceals(tile_class.conceals);
  }
  for (const sim::Kind& kind : def.kinds) encode(kind, *out.add_kinds());
  encode(def.map, *out.mutable_map());
  encode_presentation(def, out);
  for (const sim::Script& script : def.scripts) {
    v1::Script& to = *out.add_scripts();
    to.set_name(script.name);
    to.set_source(script.source);
  }
  return compress(out.SerializeAsString());
}

std::vector<std::string*> files_of(sim::WorldDef& def) {
  std::vector<std::string*> files;
  files.reserve(def.map.images.size() + def.sounds.size());
  for (std::string& image : def.map.images) files.push_back(&image);
  for (sim::Sound& sound : def.sounds) files.push_back(&sound.bytes);
  return files;
}

sim::WorldDef unpack_world(std::string_view packed, std::size_t max_bytes) {
  Parser parser(parsing_overhead *
                std::min(max_bytes, std::numeric_limits<std::size_t>::max() / parsing_overhead));
  const v1::WorldDef& in = parse_world(packed, max_bytes, parser);
  require(in.edges_size() == 4 && in.kinds_size() <= max_kinds, "world");
  sim::WorldDef def{.tick_rate = in.tick_rate(),
                    .snapshot_rate = in.snapshot_rate(),
                    .gravity = decode(in.gravity()),
                    .teams = {in.teams().begin(), in.teams().end()},
                    .buttons = {in.buttons().begin(), in.buttons().end()},
                    .categories = {in.categories().begin(), in.categories().end()},
                    .map = decode(in.map())};
  for (std::size_t side = 0; side < def.edges.size(); ++side)
    def.edges[side] = static_cast<sim::Edge>(in.edges(static_cast<int>(side)));
  for (const v1::TileClass& each : in.classes()) {
    def.classes.push_back(
        {each.name(), decode(each.filter()), decode(each.surface()), each.per_cell(), each.conceals()});
  }
  for (const v1::Kind& kind : in.kinds()) def.kinds.push_back(decode(kind));
  decode_presentation(in, def);
  for (const v1::Script& script : in.scripts()) def.scripts.push_back({script.name(), script.source()});
  return def;
}

}  // namespace tilewire::net
