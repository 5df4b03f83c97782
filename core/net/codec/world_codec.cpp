#include "net/codec/world_codec.hpp"

#include <algorithm>
#include <limits>

#include "net/codec/compression.hpp"
#include "net/codec/parser.hpp"
#include "net/codec/too_large.hpp"
#include "net/codec/value_codec.hpp"
#include "net/codec/world_size.hpp"

namespace tilewire::net {
namespace {

/// While a world is parsed, its lists grow by doubling, and so take up to this many times their final size.
constexpr std::size_t parsing_overhead = 3;
/// Map objects and bodies can each add a variant of a kind. This limit is higher than their greatest number.
constexpr int max_kinds = 1 << 18;

using net::decode;
using net::encode;

template <class T>
std::optional<T> when(bool present, T value) {
  return present ? std::optional<T>(std::move(value)) : std::nullopt;
}

void encode(const Rect& rect, v1::Rect& out) {
  out.set_x(rect.x);
  out.set_y(rect.y);
  out.set_width(rect.width);
  out.set_height(rect.height);
}

Rect decode(const v1::Rect& rect) { return {rect.x(), rect.y(), rect.width(), rect.height()}; }

void encode(const sim::Material& surface, v1::Surface& out) {
  out.set_friction(surface.friction);
  out.set_restitution(surface.restitution);
  out.set_one_way(surface.one_way);
  if (surface.spring) encode(*surface.spring, *out.mutable_spring());
}

sim::Material decode(const v1::Surface& surface) {
  return {surface.friction(), surface.restitution(), surface.one_way(),
          when(surface.has_spring(), decode(surface.spring()))};
}

void encode(const sim::Shape& shape, Repeated<v1::Convex>& out) {
  for (const sim::Convex& part : shape) {
    v1::Convex& convex = *out.Add();
    convex.set_radius(part.radius);
    for (const Vec2 point : part.points()) {
      convex.add_points(point.x);
      convex.add_points(point.y);
    }
  }
}

sim::Shape decode(const Repeated<v1::Convex>& parts) {
  sim::Shape shape;
  for (const v1::Convex& convex : parts) {
    require(convex.points_size() <= 2 * static_cast<int>(sim::max_convex_points), "shape");
    sim::Convex& part = shape.emplace_back(sim::Convex{.radius = convex.radius()});
    for (int i = 0; i + 1 < convex.points_size(); i += 2)
      part.storage[part.count++] = {convex.points(i), convex.points(i + 1)};
  }
  return shape;
}

void encode(const sim::Move& move, v1::Move& out) {
  out.set_type(move.type);
  if (move.script) out.set_script(*move.script);
  for (const Settings::Entry& entry : move.settings) {
    v1::Value& value = *out.add_settings();
    value.set_name(entry.key);
    if (const auto* flag = std::get_if<bool>(&entry.value)) value.set_flag(*flag);
    if (const auto* text = std::get_if<std::string>(&entry.value)) value.set_text(*text);
    if (const auto* amount = std::get_if<double>(&entry.value)) value.set_number(*amount);
  }
}

sim::Move decode(const v1::Move& move) {
  sim::Move result{.type = move.type(), .script = when(move.has_script(), move.script())};
  for (const v1::Value& value : move.settings()) {
    Settings::Entry& entry =
        result.settings.emplace_back(Settings::Entry{value.name(), value.flag(), "the server's game"});
    if (value.has_text()) entry.value = value.text();
    if (value.has_number()) entry.value = value.number();
  }
  return result;
}

void encode(const sim::Weapon& weapon, v1::Weapon& out) {
  out.set_button(weapon.button);
  out.set_cooldown(weapon.cooldown);
  if (weapon.spawns) out.set_spawns(*weapon.spawns);
  out.set_speed(weapon.speed);
  out.set_ray(weapon.ray);
  if (weapon.hits) encode(*weapon.hits, *out.mutable_hits());
}

sim::Weapon decode(const v1::Weapon& weapon) {
  return {weapon.button(), weapon.cooldown(), when(weapon.has_spawns(), weapon.spawns()),
          weapon.speed(),  weapon.ray(),      when(weapon.has_hits(), decode(weapon.hits()))};
}

void encode_presentation(const sim::Kind& kind, v1::Kind& out) {
  for (const sim::SpriteChoice& choice : kind.sprite_choices) {
    v1::SpriteChoice& to = *out.add_sprite_choices();
    to.set_gid(choice.gid);
    if (choice.image) to.set_image(*choice.image);
    to.set_team(number(choice.team));
    if (choice.when) encode("", *choice.when, *to.mutable_when());
  }
  out.set_sprite_by(kind.sprite_by);
  out.set_z(kind.z);
  if (kind.sounds.spawn) out.set_spawn_sound(*kind.sounds.spawn);
  if (kind.sounds.remove) out.set_remove_sound(*kind.sounds.remove);
  if (kind.sounds.ray) out.set_ray_sound(*kind.sounds.ray);
}

void decode_presentation(const v1::Kind& kind, sim::Kind& out) {
  for (const v1::SpriteChoice& choice : kind.sprite_choices()) {
    out.sprite_choices.push_back({choice.gid(), when(choice.has_image(), choice.image()),
                                  decode_team(choice.team(), sim::max_teams), decode(choice.when())});
  }
  out.sprite_by = kind.sprite_by();
  out.z = kind.z();
  out.sounds = {when(kind.has_spawn_sound(), kind.spawn_sound()),
                when(kind.has_remove_sound(), kind.remove_sound()),
                when(kind.has_ray_sound(), kind.ray_sound())};
}

void encode(const sim::Kind& kind, v1::Kind& out) {
  out.set_name(kind.name);
  encode(kind.filter, *out.mutable_filter());
  encode(kind.material, *out.mutable_surface());
  encode(kind.shape, *out.mutable_shape());
  encode(kind.outline, *out.mutable_outline());
  out.set_type(static_cast<v1::BodyType>(kind.type));
  out.set_mass(kind.mass);
  out.set_fixed_rotation(kind.fixed_rotation);
  out.set_damping(kind.damping);
  out.set_gravity_scale(kind.gravity_scale);
  out.set_bullet(kind.bullet);
  if (kind.path) {
    for (const Vec2 point : kind.path->points) encode(point, *out.mutable_path()->add_points());
    out.mutable_path()->set_speed(kind.path->speed);
    out.mutable_path()->set_loops(kind.path->loops);
  }
  if (kind.move) encode(*kind.move, *out.mutable_move());
  for (const sim::Weapon& weapon : kind.weapons) encode(weapon, *out.add_weapons());
  if (kind.lifetime) out.set_lifetime(*kind.lifetime);
  if (kind.hits_owner_after) out.set_hits_owner_after(*kind.hits_owner_after);
  out.set_veto(kind.veto);
  if (kind.veto_script) out.set_veto_script(*kind.veto_script);
  for (const auto& value : kind.values) add_value(value, kind.booleans, *out.mutable_values());
  out.set_predict_always(kind.predict_always);
  out.mutable_sprites()->Assign(kind.sprites.begin(), kind.sprites.end());
  encode(kind.sprite_size, *out.mutable_sprite_size());
  encode_presentation(kind, out);
}

sim::Kind decode(const v1::Kind& kind) {
  sim::Path path{.speed = kind.path().speed(), .loops = kind.path().loops()};
  for (const v1::Vec2& point : kind.path().points()) path.points.push_back(decode(point));
  sim::Kind result{.name = kind.name(),
                   .filter = decode(kind.filter()),
                   .material = decode(kind.surface()),
                   .shape = decode(kind.shape()),
                   .outline = decode(kind.outline()),
                   .type = decode(kind.type()),
                   .mass = kind.mass(),
                   .fixed_rotation = kind.fixed_rotation(),
                   .damping = kind.damping(),
                   .gravity_scale = kind.gravity_scale(),
                   .bullet = kind.bullet(),
                   .path = when(kind.has_path(), path),
                   .move = when(kind.has_move(), decode(kind.move())),
                   .lifetime = when(kind.has_lifetime(), kind.lifetime()),
                   .hits_owner_after = when(kind.has_hits_owner_after(), kind.hits_owner_after()),
                   .veto = kind.veto(),
                   .veto_script = when(kind.has_veto_script(), kind.veto_script()),
                   .values = decode(kind.values()),
                   .booleans = decode_booleans(kind.values()),
                   .predict_always = kind.predict_always(),
                   .sprites = {kind.sprites().begin(), kind.sprites().end()},
                   .sprite_size = decode(kind.sprite_size())};
  for (const v1::Weapon& weapon : kind.weapons()) result.weapons.push_back(decode(weapon));
  decode_presentation(kind, result);
  return result;
}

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
