#include "sim/def/validation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

constexpr float shortest_side = 0.006F;
constexpr float thinnest = 0.002F;

bool within(double value, Settings::Range range) {
  // Values have been converted to float since the game file was checked, so allow for the rounding.
  const auto slack = [](double end) { return std::abs(end) * 1e-6; };
  return value >= range.least - slack(range.least) && value <= range.most + slack(range.most);
}
bool within(Vec2 v, Settings::Range range) { return within(v.x, range) && within(v.y, range); }

bool is_index(std::optional<std::uint32_t> index, std::size_t size) { return !index || *index < size; }

void require(bool holds, std::string_view owner, std::string_view what) {
  if (!holds) throw Error(fmt::format("{} has an invalid {}", owner, what));
}

void validate(const Shape& shape, std::string_view owner) {
  require(shape.size() <= limits::shape_parts && std::ranges::all_of(shape, is_sound), owner, "shape");
}

void validate(const Material& material, const Filter& filter, const WorldDef& def, std::string_view owner) {
  require(within(material.friction, limits::friction), owner, "friction");
  require(within(material.restitution, limits::restitution), owner, "restitution");
  require(within(material.spring.value_or(Vec2{}), limits::impulse), owner, "spring");
  const Surface& surface = material.surface;
  require(within(surface.speed, limits::surface_speed) && within(surface.grip, limits::grip) &&
              within(length(surface.push), {0, def.max_speed()}),
          owner, "surface");
  require(number(filter.team) <= def.teams.size(), owner, "team");
}

bool is_valid(const Weapon& weapon, const WorldDef& def) {
  const Settings::Range impulse{0, limits::impulse.most};
  return weapon.cooldown > 0 && weapon.count >= 1 && weapon.count <= max_pellets &&
         within(weapon.spread, limits::arc) && within(weapon.arc, limits::arc) &&
         within(weapon.recoil, limits::impulse) && within(weapon.knockback, impulse) &&
         weapon.ammo.size() <= max_label_bytes &&
         (weapon.spawns ? *weapon.spawns < def.kinds.size() && within(weapon.speed, {0, def.max_speed()})
                        : within(weapon.ray, limits::ray));
}

void validate_parts(const Kind& kind, const WorldDef& def, std::string_view owner) {
  require(kind.parts.size() <= max_parts, owner, "list of parts");
  for (const Part& part : kind.parts) {
    validate(part.material, part.filter, def, owner);
    validate(part.shape, owner);
    require(!part.shape.empty() && part.name.size() <= max_label_bytes, owner, "part");
  }
}

void validate(const Kind& kind, const WorldDef& def) {
  const std::string owner = fmt::format("the kind \"{}\"", kind.name);
  const Settings::Range speed{0, def.max_speed()};
  validate(kind.material, kind.filter, def, owner);
  validate(kind.shape, owner);
  require(
      !kind.shape.empty() && in_world(kind.outline) && contains(grown(bounds(kind.shape), 1), kind.outline),
      owner, "shape");
  require(kind.type <= BodyType::fixed, owner, "body");
  require(within(kind.mass, limits::mass), owner, "mass");
  require(within(kind.damping, limits::damping), owner, "damping");
  require(within(kind.gravity_scale, limits::gravity_scale), owner, "gravity_scale");
  require(value_bytes(kind.values) <= limits::value_bytes && kind.booleans.size() <= kind.values.size(),
          owner, "list of values");
  if (kind.path) {
    const auto& points = kind.path->points;
    require(points.size() >= 2 && points.size() <= limits::path_points && within(kind.path->speed, speed) &&
                std::ranges::all_of(points, [](Vec2 point) { return in_world(point); }),
            owner, "path");
  }
  require(is_index(kind.veto_script, def.scripts.size()) &&
              is_index(kind.move ? kind.move->script : std::nullopt, def.scripts.size()),
          owner, "script");
  require(kind.weapons.size() <= max_weapons, owner, "list of weapons");
  for (const Weapon& weapon : kind.weapons) require(is_valid(weapon, def), owner, "weapon");
  require(within(kind.knockback, {0, limits::impulse.most}), owner, "knockback");
  validate_parts(kind, def, owner);
}

void validate_tiles(const Map& map) {
  const Settings::Range size{0, max_tile_reach};
  const Settings::Range reach{-max_tile_reach, max_tile_reach};
  const auto has_image = [&](std::optional<std::uint32_t> image) {
    return !image || *image < map.images.size();
  };
  require(std::ranges::is_sorted(map.tilesets, {}, &Tileset::first_gid), "the map", "order of tilesets");
  for (const Tileset& set : map.tilesets) {
    require(within(set.size, size) && within(set.offset, reach) && within(set.diagonal_shift, reach) &&
                has_image(set.image),
            "the map", "tileset");
  }
  for (const auto& [gid, tile] : map.tiles) {
    const std::string owner = fmt::format("the tile {}", gid);
    validate(tile.shape, owner);
    require(within(tile.size, size) && has_image(tile.image), owner, "size");
    require(contains(grown({}, max_tile_reach), bounds(tile.shape)), owner, "shape");
  }
}

void validate(const Map& map, std::size_t classes) {
  const Settings::Range reach{-max_map_reach, max_map_reach};
  require(map.width > 0 && map.height > 0 && within(map.origin.x, reach) && within(map.origin.y, reach) &&
              within(double{1} * map.origin.x + map.width, reach) &&
              within(double{1} * map.origin.y + map.height, reach),
          "the map", "size");
  require(within(map.cell_height, {1.0 / 16, 16}) && in_world(map.bounds()), "the map", "tile height");
  require(map.layers.size() <= max_layers, "the map", "number of layers");
  std::size_t cells = 0;
  for (const TileLayer& layer : map.layers) {
    require((cells += layer.gids.size()) <= max_cells, "the map", "number of cells");
    require(within(layer.opacity, {0, 1}), "the map", "opacity");
    const bool whole = layer.gids.size() == layer.classes.size() &&
                       (layer.gids.empty() || layer.gids.size() == map.cell_count());
    const auto known = [&](ClassIndex index) { return index == no_class || index < classes; };
    require(whole && in_world(layer.offset) && std::ranges::all_of(layer.classes, known), "the map", "layer");
  }
  validate_tiles(map);
}

bool is_parallax(Vec2 factor) { return within(factor, {-max_parallax, max_parallax}); }

bool are_labels(const std::vector<std::string>& texts, std::size_t most) {
  return texts.size() <= most &&
         std::ranges::all_of(texts, [](const std::string& text) { return text.size() <= max_label_bytes; });
}

void validate_presentation(const Map& map) {
  require(map.tile_pixels == Vec2{} || within(map.tile_pixels, {1, 1 << 16}), "the map", "size of tiles");
  require(in_world(map.parallax_origin) && map.render_order <= (renders_up | renders_left) &&
              map.transparent_colours.size() <= map.images.size(),
          "the map", "look");
  for (const TileLayer& layer : map.layers) require(is_parallax(layer.parallax), "the map", "layer");
  for (const auto& [gid, animation] : map.animations) {
    require(gid != 0 && gid <= gid_bits && !animation.ends.empty() &&
                animation.frames.size() == animation.ends.size() && std::ranges::is_sorted(animation.ends) &&
                (animation.holds || animation.ends.back() > 0),
            "the map", "animation");
  }
  require(map.scenery.size() <= max_scenery, "the map", "amount of scenery");
  std::uint32_t layer = 0;
  for (const Scenery& each : map.scenery) {
    require(is_index(each.image, map.images.size()) && in_world(each.area) && std::abs(each.angle) <= 360 &&
                within(each.opacity, {0, 1}) && is_parallax(each.parallax) && each.before_layer >= layer &&
                each.before_layer <= map.layers.size(),
            "the map", "piece of scenery");
    layer = each.before_layer;
  }
}

void validate_presentation(const WorldDef& def) {
  require(def.title.size() <= max_label_bytes, "the game", "title");
  require(def.map_title.size() <= max_label_bytes, "the game", "name of the map");
  require(are_labels(def.hud, max_hud_values), "the game", "hud");
  require(def.controls.size() <= def.buttons.size(), "the game", "number of controls");
  for (const Control& control : def.controls) {
    require(control.button < def.buttons.size() && are_labels(control.keys, max_keys_of_button), "the game",
            "control");
  }
  const std::size_t sounds = def.sounds.size();
  require(sounds <= max_sounds, "the game", "number of sounds");
  for (const Sound& sound : def.sounds)
    require(sound.name.size() <= max_label_bytes && sound.bytes.size() <= max_sound_bytes, "the game",
            "sound");
  for (const Kind& kind : def.kinds) {
    require(is_index(kind.sounds.spawn, sounds) && is_index(kind.sounds.remove, sounds) &&
                is_index(kind.sounds.ray, sounds),
            "a kind", "sound");
    require(std::abs(kind.z) <= max_z, "a kind", "z");
    require(std::isfinite(kind.sprite_size.x + kind.sprite_size.y), "a kind", "size of its sprite");
    if (const std::optional<Line>& line = kind.line)
      require(are_labels({line->to_x, line->to_y, line->when}, 3), "a kind", "line");
    require(kind.sprite_choices.size() <= max_sprite_choices, "a kind", "number of sprites");
    for (const SpriteChoice& choice : kind.sprite_choices)
      require(is_index(choice.image, def.map.images.size()), "a kind", "sprite");
  }
  validate_presentation(def.map);
}

}  // namespace

bool is_sound(const Convex& part) {
  if (part.count == 0 || part.count > max_convex_points) return false;
  if (!std::ranges::all_of(part.points(), [](Vec2 point) { return in_world(point); })) return false;
  if (part.count == 1) return within(part.radius, limits::radius);
  if (part.radius != skin) return false;
  for (std::size_t i = 0; i < part.count; ++i) {
    const Vec2 side = part.storage[(i + 1) % part.count] - part.storage[i];
    if (length(side) < shortest_side) return false;
    float depth = 0;
    for (const Vec2 point : part.points()) {
      const float inside = cross(unit(side), point - part.storage[i]);
      if (inside < -thinnest / 4) return false;
      depth = std::max(depth, inside);
    }
    if (part.count > 2 && depth < std::max(thinnest, length(side) * 1e-5F)) return false;
  }
  return true;
}

std::size_t value_bytes(const Values& values) {
  constexpr std::size_t framing = 16;
  std::size_t total = 0;
  for (const auto& [name, value] : values) {
    const auto* text = std::get_if<std::string>(&value);
    total += framing + name.size() + (text != nullptr ? text->size() : 0);
  }
  return total;
}

void validate(const WorldDef& def) {
  require(def.tick_rate >= 1 && def.tick_rate <= max_tick_rate, "the game", "tick_rate");
  require(def.snapshot_rate >= 1 && def.snapshot_rate <= def.tick_rate, "the game", "snapshot_rate");
  require(within(def.gravity, limits::gravity), "the game", "gravity");
  require(std::ranges::max(def.edges) <= Edge::none, "the game", "edge");
  require(def.teams.size() <= max_teams, "the game", "number of teams");
  require(def.buttons.size() <= max_buttons, "the game", "number of buttons");
  require(def.categories.size() <= max_categories, "the game", "number of categories");
  require(def.classes.size() <= max_tile_classes, "the game", "number of tile classes");
  for (const TileClass& tile_class : def.classes) {
    validate(tile_class.material, tile_class.filter, def,
             fmt::format("the tile class \"{}\"", tile_class.name));
  }
  require(def.scripts.size() <= max_scripts, "the game", "number of scripts");
  for (const Script& script : def.scripts) {
    require(script.name.size() <= max_script_name_bytes && script.source.size() <= max_script_bytes,
            "the game", "script");
  }
  for (const Kind& kind : def.kinds) validate(kind, def);
  validate(def.map, def.classes.size());
  validate_presentation(def);
}

}  // namespace tilewire::sim
