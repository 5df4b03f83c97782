#include "content/game_file/placements.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/game_file/filter_keys.hpp"
#include "content/game_file/joint_keys.hpp"
#include "content/game_file/kind_keys.hpp"
#include "content/game_file/map_keys.hpp"
#include "content/game_file/overrides.hpp"
#include "content/game_file/presentation_keys.hpp"
#include "content/game_file/weapon_keys.hpp"
#include "content/object_shapes.hpp"
#include "content/review/map_warnings.hpp"
#include "content/selectors.hpp"
#include "sim/bodies/body_ids.hpp"
#include "sim/math/units.hpp"

namespace tilewire::content {
namespace {

constexpr std::array<std::string_view, 5> placement_keys{"kind", "at", "velocity", "angle", "tag"};
constexpr std::array<std::string_view, 1> selector_key{"objects"};
/// A new variant of a kind is compared with this many of the latest variants, to find a duplicate.
constexpr std::size_t variants_compared = 32;

/// Throws the error that the kind's controller or veto would cause when the whole world is compiled.
void try_extensions(sim::Kind kind, const KindContext& context, const Extensions& extensions) {
  const sim::WorldDef& def = *context.def;
  kind.weapons.clear();
  kind.sprite_choices.clear();
  kind.sounds = {};
  const sim::CompiledWorld trial({.tick_rate = def.tick_rate,
                                  .snapshot_rate = def.snapshot_rate,
                                  .gravity = def.gravity,
                                  .teams = def.teams,
                                  .buttons = def.buttons,
                                  .categories = def.categories,
                                  .kinds = {std::move(kind)},
                                  .map = {.width = 1, .height = 1},
                                  .scripts = context.assets->scripts()},
                                 extensions);
}

std::vector<std::size_t> objects_of_kind(const ConfigNode& kind, const tiled::Map& map) {
  const ConfigNode* selector = kind.find("objects");
  return selector != nullptr ? select_objects(*selector, map) : objects_of_class(kind.key, map);
}

/// The geometry of the first of these objects that suits a kind.
std::optional<ObjectGeometry> first_geometry(const ConfigNode& kind, const tiled::Map& map,
                                             const std::vector<std::size_t>& objects) {
  for (const std::size_t index : objects) {
    const tiled::Object& object = map.objects[index];
    ObjectGeometry geometry{shape_of_object(map, object).shape,
                            object.points.size() >= 2 ? &object : nullptr};
    if (has_own_shape(kind) || !geometry.shape.empty()) return geometry;
  }
  return std::nullopt;
}

/// The body of a Tiled object, before it is added to the game.
struct ObjectBody {
  sim::Kind kind{};
  Placement placement{};
  /// Whether it may share its kind with other objects.
  bool plain = false;
};

class PlacementReader {
 public:
  PlacementReader(const ConfigNode& file, const tiled::Map& map, const Extensions& extensions, Assets& assets,
                  sim::WorldDef& def, Game& game)
      : file_(&file),
        kinds_(entries_of(file, "kinds")),
        context_{&def, &map, &assets},
        extensions_(&extensions),
        def_(&def),
        game_(&game) {}

  /// Returns for each object whether it is claimed.
  std::vector<bool> read() {
    for (const tiled::Object& object : map().objects) {
      if (object.id != 0) game_->object_indices.try_emplace(object.id, game_->objects.size());
      game_->objects.push_back(describe_object(map(), object));
    }
    claimed_.resize(map().objects.size());
    name_kinds();
    if (const ConfigNode* player = file_->find("player")) {
      for (const ConfigNode& name : player->one_or_many()) game_->player_kinds.push_back(kind_named(name));
    }
    for (const ConfigNode& spawn : list_of(*file_, "spawns")) read_spawn(spawn);
    for (const std::size_t index : claim_objects(objects_of_class("spawn", map()))) add_spawn(index, {});

    std::vector<std::vector<std::size_t>> objects;
    for (const ConfigNode& table : kinds_) {
      objects.push_back(claim_objects(objects_of_kind(table, map())));
      declare(table, objects.back());
    }
    game_->declared_kinds = kinds_.size();
    for (const ConfigNode& body : list_of(*file_, "bodies")) read_body(body);
    for (sim::KindIndex kind = 0; kind < kinds_.size(); ++kind) {
      for (const std::size_t index : objects[kind]) read_object(kind, index);
    }
    check_body_count();
    check_joints(*def_, *game_);
    give_knockback_to_shots(*def_);
    std::ranges::copy(overrides_.warnings(), std::back_inserter(game_->warnings));
    warn_of_mistyped_classes();
    return claimed_;
  }

 private:
  const tiled::Map& map() const { return *context_.map; }
  sim::KindIndex kind_named(const ConfigNode& name) const {
    return static_cast<sim::KindIndex>(name.name_in("kind", context_.kind_names));
  }

  void name_kinds() {
    for (const ConfigNode& table : kinds_) {
      table.allow({filter_keys, material_keys, kind_keys, selector_key});
      context_.kind_names.push_back(table.key);
      if (table.find("move") == nullptr) continue;
      for (const ConfigNode& weapon : list_of(table, "weapons")) {
        if (const ConfigNode* spawns = weapon.find("spawns")) context_.fired.push_back(spawns->text());
      }
    }
  }

  /// Claims and returns those of the objects that are still unclaimed. An object belongs to the first spawn
  /// or kind that selects it.
  std::vector<std::size_t> claim_objects(std::vector<std::size_t> indices) {
    std::erase_if(indices, [&](std::size_t index) { return claimed_[index]; });
    for (const std::size_t index : indices) claimed_[index] = true;
    return indices;
  }

  void check_body_count() const {
    if (game_->placements.size() <= sim::max_bodies) return;
    const std::size_t listed = list_of(*file_, "bodies").size();
    const ConfigNode* bodies = file_->find("bodies");
    throw Error(fmt::format(
        "{}: the game starts with {} bodies ({} from this file and {} from the map), and the limit is {}",
        (bodies != nullptr ? bodies : file_)->place, game_->placements.size(), listed,
        game_->placements.size() - listed, sim::max_bodies));
  }

  void warn_of_mistyped_classes() {
    std::vector<std::string> known{"spawn"};
    for (const ConfigNode& table : kinds_) {
      if (table.find("objects") == nullptr) known.push_back(table.key);
    }
    UnusedClasses unused;
    for (std::size_t i = 0; i < claimed_.size(); ++i) {
      const tiled::Object& object = map().objects[i];
      if (!claimed_[i] && !sim::index_of(context_.kind_names, object.type))
        unused.try_emplace(object.type, object.place);
    }
    warn_of_near_misses(unused, known, "object", game_->warnings);
  }

  /// Adds a declared kind. If the kind leaves something to its objects, such as its shape, that is taken from
  /// the first suitable object, which may be on another map.
  void declare(const ConfigNode& table, const std::vector<std::size_t>& objects) {
    std::optional<ObjectGeometry> geometry = first_geometry(table, map(), objects);
    for (const tiled::Map* other : map().others) {
      if (!geometry) geometry = first_geometry(table, *other, objects_of_kind(table, *other));
    }
    ConfigNode whole = without_keys_for_other_maps(table, map());
    const auto places_it = [&](const ConfigNode& body) { return body.at("kind").text() == table.key; };
    if (has_path_without_route(table) && (!objects.empty() || !map().others.empty() ||
                                          std::ranges::any_of(list_of(*file_, "bodies"), places_it))) {
      std::erase_if(whole.items, [](const ConfigNode& entry) { return entry.key == "path"; });
    }
    def_->kinds.push_back(read_kind(whole, context_, geometry.value_or(ObjectGeometry{})).kind);
  }

  Spawn with_team_and_angle(Spawn spawn, const ConfigNode& table) const {
    if (const ConfigNode* team = table.find("team")) spawn.team = read_team(*team, *def_);
    if (const ConfigNode* angle = table.find("angle")) spawn.angle = read_angle(*angle);
    return spawn;
  }

  void read_spawn(const ConfigNode& table) {
    table.allow_keys({"at", "area", "objects", "tiles", "team", "angle"});
    Spawn spawn = with_team_and_angle({.area = def_->map.bounds(), .place = table.place}, table);
    const ConfigNode* where = table.one_of({"at", "area", "objects", "tiles"});
    if (where != nullptr && where->key == "tiles") {
      const std::vector<Rect> areas = select_tile_areas(*where, map(), *def_);
      if (areas.empty()) game_->unused.push_back(where->place + ": the spawn selects no tile of the map");
      for (const Rect& area : areas) game_->spawns.emplace_back(spawn).area = area;
      return;
    }
    if (where != nullptr && where->key == "objects") {
      for (const std::size_t index : claim_objects(select_objects(*where, map()))) add_spawn(index, spawn);
      return;
    }
    if (where != nullptr) spawn.area = where->key == "at" ? Rect::around(where->point(), {}) : where->rect();
    if (!sim::overlap(spawn.area, def_->map.bounds())) table.refuse("lies " + outside_the_map(def_->map));
    game_->spawns.push_back(std::move(spawn));
  }

  void add_spawn(std::size_t index, Spawn spawn) {
    const tiled::Object& object = map().objects[index];
    spawn.area = game_->objects[index].bounds;
    spawn.place = object.place;
    if (!sim::in_world(spawn.area)) throw Error(object.place + ": the spawn point is out of all range");
    overrides_.read(object, spawn_overrides(object),
                    [&](const ConfigNode& table) { spawn = with_team_and_angle(spawn, table); });
    game_->spawns.push_back(std::move(spawn));
  }

  sim::KindIndex add_variant(sim::Kind kind) {
    def_->kinds.push_back(std::move(kind));
    return static_cast<sim::KindIndex>(def_->kinds.size() - 1);
  }

  void read_body(const ConfigNode& table) {
    table.allow({placement_keys, filter_keys, material_keys, kind_keys});
    const sim::KindIndex declared = kind_named(table.at("kind"));
    ParsedKind read = read_kind(overridden(kinds_[declared], table), context_, {def_->kinds[declared].shape});
    Placement placement{.kind = declared};
    if (std::ranges::any_of(table.items, is_kind_key, &ConfigNode::key))
      placement.kind = add_variant(std::move(read.kind));
    placement.motion.position =
        table.find("at") == nullptr && read.path_start ? *read.path_start : table.at("at").point();
    if (const ConfigNode* angle = table.find("angle")) placement.motion.angle = read_angle(*angle);
    if (const ConfigNode* tag = table.find("tag")) placement.tag = tag->integer();
    placement.motion.velocity = read_start_velocity(table, def_->kinds[placement.kind], *def_);
    if (!sim::in_world(placement.motion.position)) table.refuse("is out of all range");
    warn_of_body_outside(table, placement, *def_, *game_);
    game_->placements.push_back(placement);
  }

  void read_object(sim::KindIndex declared, std::size_t index) {
    const tiled::Object& object = map().objects[index];
    if (std::ranges::find(game_->player_kinds, declared) != game_->player_kinds.end()) {
      add_spawn(index, {});
      return;
    }
    const PosedShape posed = shape_of_object(map(), object);
    std::optional<ObjectBody> body;
    overrides_.read(
        object, body_overrides(object, kinds_[declared], game_->format),
        [&](const ConfigNode& overrides) { body = body_of(object, posed, kinds_[declared], overrides); });
    if (!body) {
      game_->warnings.push_back(fmt::format("{}: the object has no size, so it makes no \"{}\"", object.place,
                                            kinds_[declared].key));
      return;
    }
    body->placement.kind =
        body->plain ? shared_variant(declared, std::move(body->kind)) : add_variant(std::move(body->kind));
    body->placement.object = index;
    game_->placements.push_back(body->placement);
  }

  /// Returns nothing if the body would have no shape.
  std::optional<ObjectBody> body_of(const tiled::Object& object, const PosedShape& posed,
                                    const ConfigNode& kind, const ConfigNode& overrides) const {
    if (const ConfigNode* sprite = overrides.find("sprite"); sprite != nullptr && game_->format < 2)
      require_sprite_gids(*sprite);
    ConfigNode table = overridden(kind, overrides);
    table.place = object.place;
    const bool own_shape = has_own_shape(table);
    if (!own_shape && posed.shape.empty()) return std::nullopt;
    const tiled::Object* line = own_shape && object.points.size() >= 2 ? &object : nullptr;
    // An object whose `path` refers to nothing has no path, even if its kind expects one.
    const bool has_reference =
        object.properties.contains("path") || object.properties.contains("path.polyline");
    if (has_reference && line == nullptr && has_path_without_route(table))
      std::erase_if(table.items, [](const ConfigNode& entry) { return entry.key == "path"; });

    ParsedKind read = read_kind(table, context_, {posed.shape, line});
    if (object.form == tiled::Form::tile && read.kind.sprites.empty()) {
      read.kind.sprites = {object.gid};
      if (read.kind.sprite_size == Vec2{}) read.kind.sprite_size = posed.picture_size;
    }
    if (overrides.find("move") != nullptr || overrides.find("veto") != nullptr)
      try_extensions(read.kind, context_, *extensions_);
    Placement placement{.motion = line != nullptr && read.path_start
                                      ? sim::Motion{.position = *read.path_start}
                                      : sim::Motion{.position = posed.centre, .angle = posed.angle}};
    if (const ConfigNode* tag = overrides.find("tag")) placement.tag = tag->integer();
    placement.motion.velocity = read_start_velocity(overrides, read.kind, *def_);
    if (!sim::in_world(placement.motion.position)) table.refuse("is out of all range");
    const bool plain = overrides.items.empty() && !read.kind.path;
    return ObjectBody{std::move(read.kind), placement, plain};
  }

  /// Reuses an identical variant if there is one, so that a hundred coins of the same size share one kind.
  sim::KindIndex shared_variant(sim::KindIndex declared, sim::Kind kind) {
    std::vector<sim::KindIndex>& known = plain_variants_.try_emplace(declared, 1, declared).first->second;
    for (const sim::KindIndex index : std::span(known).last(std::min(known.size(), variants_compared))) {
      const sim::Kind& other = def_->kinds[index];
      if (other.shape == kind.shape && other.sprites == kind.sprites && other.sprite_size == kind.sprite_size)
        return index;
    }
    return known.emplace_back(add_variant(std::move(kind)));
  }

  const ConfigNode* file_;
  std::span<const ConfigNode> kinds_;
  KindContext context_;
  const Extensions* extensions_;
  sim::WorldDef* def_;
  Game* game_;
  std::vector<bool> claimed_;
  OverrideReader overrides_;
  std::map<sim::KindIndex, std::vector<sim::KindIndex>> plain_variants_;
};

}  // namespace

std::vector<bool> read_kinds_and_placements(const ConfigNode& file, const tiled::Map& map,
                                            const Extensions& extensions, Assets& assets, sim::WorldDef& def,
                                            Game& game) {
  return PlacementReader(file, map, extensions, assets, def, game).read();
}

}  // namespace tilewire::content
