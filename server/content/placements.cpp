#include "content/placements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "content/filter_keys.hpp"
#include "content/kind_keys.hpp"
#include "content/object_shapes.hpp"
#include "content/selectors.hpp"
#include "sim/math/units.hpp"

namespace tilewire::content {
namespace {

constexpr std::array<std::string_view, 5> placement_keys{"kind", "at", "velocity", "angle", "tag"};
constexpr std::array<std::string_view, 1> selector_key{"objects"};
/// A new variant of a kind is compared with this many of the latest variants, to find a duplicate.
constexpr std::size_t variants_compared = 32;

bool among(Keys keys, std::string_view key) { return std::ranges::find(keys, key) != keys.end(); }

bool is_kind_key(std::string_view key) {
  return among(filter_keys, key) || among(surface_keys, key) || among(kind_keys, key);
}

/// Converts a Tiled property. Tiled has no list type, so a string may hold any value in TOML syntax, or
/// comma-separated names.
ConfigNode node_of(const std::string& key, const tiled::Property& property, const std::string& place) {
  ConfigNode node{.key = key, .place = place};
  if (const auto* flag = std::get_if<bool>(&property)) node.value = *flag;
  if (const auto* number = std::get_if<double>(&property)) {
    node.value = *number;
    if (*number == std::floor(*number) && std::abs(*number) < 1e15)
      node.value = static_cast<std::int64_t>(*number);
  }
  const auto* text = std::get_if<std::string>(&property);
  if (text == nullptr) return node;
  node.value = *text;
  if (key == "team" || key == "veto") return node;
  if (std::optional<ConfigNode> parsed = parse_toml_value(*text, key, place)) return *parsed;
  if (text->find(',') == std::string::npos) return node;
  node.value = ConfigNode::List{};
  std::istringstream words(*text);
  for (std::string word; std::getline(words >> std::ws, word, ',');)
    node.items.push_back(node_of(key, word, place));
  return node;
}

/// The properties of an object that override keys of its kind. The other properties are left for the mode.
ConfigNode overrides_of(const tiled::Object& object, const ConfigNode& kind) {
  ConfigNode overrides{.key = kind.key, .place = object.place};
  for (const auto& [name, property] : object.properties) {
    if (property == tiled::Property(std::string())) continue;
    const ConfigNode* values = kind.find("values");
    std::string key = values != nullptr && values->find(name) != nullptr ? "values." + name : name;
    const std::string outer = key.substr(0, key.find('.'));
    if (!is_kind_key(outer) && outer != "tag" && outer != "velocity") continue;
    ConfigNode entry = node_of(key.substr(key.find('.') + 1), property, object.place);
    if (outer != key) entry = {.items = {std::move(entry)}, .key = outer, .place = object.place};
    overrides = overridden(std::move(overrides), {.items = {std::move(entry)}});
  }
  return overrides;
}

class PlacementReader {
 public:
  PlacementReader(const ConfigNode& file, const tiled::Map& map, sim::WorldDef& def, Game& game)
      : file_(&file), kinds_(entries_of(file, "kinds")), context_{&def, &map}, def_(&def), game_(&game) {}

  void read() {
    for (const tiled::Object& object : map().objects)
      game_->objects.push_back(describe_object(map(), object));
    claimed_.resize(map().objects.size());
    name_kinds();
    if (const ConfigNode* player = file_->find("player")) {
      for (const ConfigNode& name : player->one_or_many()) game_->player_kinds.push_back(kind_named(name));
    }
    for (const ConfigNode& spawn : list_of(*file_, "spawns")) read_spawn(spawn);
    for (const std::size_t index : claim_objects(objects_of_class("spawn", map()))) add_spawn(index, {});

    std::vector<std::vector<std::size_t>> objects;
    for (const ConfigNode& table : kinds_) {
      const ConfigNode* selector = table.find("objects");
      objects.push_back(claim_objects(selector != nullptr ? select_objects(*selector, map())
                                                          : objects_of_class(table.key, map())));
      declare(table, objects.back());
    }
    game_->declared_kinds = kinds_.size();
    for (const ConfigNode& body : list_of(*file_, "bodies")) read_body(body);
    for (sim::KindIndex kind = 0; kind < kinds_.size(); ++kind) {
      for (const std::size_t index : objects[kind]) read_object(kind, index);
    }
  }

 private:
  const tiled::Map& map() const { return *context_.map; }
  sim::KindIndex kind_named(const ConfigNode& name) const {
    return static_cast<sim::KindIndex>(name.name_in("kind", context_.kind_names));
  }

  void name_kinds() {
    for (const ConfigNode& table : kinds_) {
      table.allow({filter_keys, surface_keys, kind_keys, selector_key});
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

  ObjectGeometry geometry_of(std::size_t index) const {
    const tiled::Object& object = map().objects[index];
    return {shape_of_object(map(), object).shape, object.points.size() >= 2 ? &object : nullptr};
  }

  /// Adds a declared kind. If the kind leaves something to its objects, such as its shape, that is taken from
  /// the first suitable object.
  void declare(const ConfigNode& table, const std::vector<std::size_t>& objects) {
    const auto shaped = std::ranges::find_if(
        objects, [&](std::size_t i) { return has_own_shape(table) || !geometry_of(i).shape.empty(); });
    ConfigNode whole = table;
    const ConfigNode* path = table.find("path");
    const bool lacks_route =
        path != nullptr && path->is<ConfigNode::Table>() && path->one_of({"points", "polyline"}) == nullptr;
    const auto places_it = [&](const ConfigNode& body) { return body.at("kind").text() == table.key; };
    if (lacks_route && (!objects.empty() || std::ranges::any_of(list_of(*file_, "bodies"), places_it))) {
      std::erase_if(whole.items, [](const ConfigNode& entry) { return entry.key == "path"; });
    }
    def_->kinds.push_back(
        read_kind(whole, context_, shaped != objects.end() ? geometry_of(*shaped) : ObjectGeometry{}).kind);
  }

  void read_spawn(const ConfigNode& table) {
    table.allow_keys({"at", "area", "objects", "team", "angle"});
    Spawn spawn{.area = def_->map.bounds(), .place = table.place};
    if (const ConfigNode* team = table.find("team")) spawn.team = read_team(*team, *def_);
    if (const ConfigNode* angle = table.find("angle")) spawn.angle = read_angle(*angle);
    const ConfigNode* where = table.one_of({"at", "area", "objects"});
    if (where != nullptr && where->key == "objects") {
      for (const std::size_t index : claim_objects(select_objects(*where, map()))) add_spawn(index, spawn);
      return;
    }
    if (where != nullptr) spawn.area = where->key == "at" ? Rect::around(where->point(), {}) : where->rect();
    if (!sim::overlap(spawn.area, def_->map.bounds())) table.refuse("lies outside the map");
    game_->spawns.push_back(std::move(spawn));
  }

  void add_spawn(std::size_t index, Spawn spawn) {
    const tiled::Object& object = map().objects[index];
    spawn.area = game_->objects[index].bounds;
    spawn.place = object.place;
    if (!sim::in_world(spawn.area)) throw Error(object.place + ": the spawn point is out of all range");
    for (const auto& [name, property] : object.properties) {
      if (name == "team" && property != tiled::Property(std::string()))
        spawn.team = read_team(node_of(name, property, object.place), *def_);
      if (name == "angle") spawn.angle = read_angle(node_of(name, property, object.place));
    }
    game_->spawns.push_back(std::move(spawn));
  }

  void place(Placement placement, const ConfigNode& table) {
    if (const ConfigNode* tag = table.find("tag")) placement.tag = tag->integer();
    if (const ConfigNode* velocity = table.find("velocity")) {
      const sim::Kind& kind = def_->kinds[placement.kind];
      placement.motion.velocity = read_velocity(*velocity, *def_);
      const bool ineffective =
          placement.motion.velocity != Vec2{} && (kind.type == BodyType::fixed || kind.path);
      if (ineffective) velocity->refuse("has no effect on a static body, or on one with a path");
    }
    if (!sim::in_world(placement.motion.position)) table.refuse("is out of all range");
    game_->placements.push_back(placement);
  }

  sim::KindIndex add_variant(sim::Kind kind) {
    def_->kinds.push_back(std::move(kind));
    return static_cast<sim::KindIndex>(def_->kinds.size() - 1);
  }

  void read_body(const ConfigNode& table) {
    table.allow({placement_keys, filter_keys, surface_keys, kind_keys});
    const sim::KindIndex declared = kind_named(table.at("kind"));
    ParsedKind read = read_kind(overridden(kinds_[declared], table), context_, {def_->kinds[declared].shape});
    Placement placement{.kind = declared};
    if (std::ranges::any_of(table.items, is_kind_key, &ConfigNode::key))
      placement.kind = add_variant(std::move(read.kind));
    placement.motion.position =
        table.find("at") == nullptr && read.path_start ? *read.path_start : table.at("at").point();
    if (const ConfigNode* angle = table.find("angle")) placement.motion.angle = read_angle(*angle);
    place(placement, table);
  }

  void read_object(sim::KindIndex declared, std::size_t index) {
    const tiled::Object& object = map().objects[index];
    if (std::ranges::find(game_->player_kinds, declared) != game_->player_kinds.end()) {
      add_spawn(index, {});
      return;
    }
    const ConfigNode overrides = overrides_of(object, kinds_[declared]);
    ConfigNode table = overridden(kinds_[declared], overrides);
    table.place = object.place;
    const PosedShape posed = shape_of_object(map(), object);
    const bool own_shape = has_own_shape(table);
    if (!own_shape && posed.shape.empty()) {
      game_->warnings.push_back(
          fmt::format("{}: the object has no size, so it makes no \"{}\"", object.place, table.key));
      return;
    }

    ParsedKind read =
        read_kind(table, context_, own_shape ? geometry_of(index) : ObjectGeometry{posed.shape});
    if (object.form == tiled::Form::tile && read.kind.sprites.empty()) {
      read.kind.sprites = {object.gid};
      read.kind.sprite_size = object.size / map().tile_size.x;
    }
    const bool is_its_path = own_shape && read.path_start && object.points.size() >= 2;
    const sim::Motion motion = is_its_path ? sim::Motion{.position = *read.path_start}
                                           : sim::Motion{.position = posed.centre, .angle = posed.angle};
    const bool plain = overrides.items.empty() && !read.kind.path;
    place({plain ? shared_variant(declared, std::move(read.kind)) : add_variant(std::move(read.kind)),
           motion,
           {},
           index},
          overrides);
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
  sim::WorldDef* def_;
  Game* game_;
  std::vector<bool> claimed_;
  std::map<sim::KindIndex, std::vector<sim::KindIndex>> plain_variants_;
};

}  // namespace

void read_kinds_and_placements(const ConfigNode& file, const tiled::Map& map, sim::WorldDef& def,
                               Game& game) {
  PlacementReader(file, map, def, game).read();
}

}  // namespace tilewire::content
