#include "content/selectors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>
#include <unordered_map>

#include "base/parse_integer.hpp"
#include "sim/math/units.hpp"

namespace tilewire::content {
namespace {

constexpr std::size_t max_spawn_areas = 4096;
constexpr std::size_t max_classes_compared = 1024;

std::vector<sim::Gid> read_gids(const ConfigNode& list, const tiled::Map& source) {
  std::vector<sim::Gid> gids;
  for (const ConfigNode& gid : list.one_or_many()) {
    gids.push_back(gid.is<std::string>() ? read_tile_name(gid, source)
                                         : static_cast<sim::Gid>(gid.integer(1, sim::gid_bits)));
  }
  return gids;
}

std::vector<std::string> read_known(const ConfigNode& list, std::string_view what,
                                    const std::set<std::string>& known) {
  const std::vector<std::string> names(known.begin(), known.end());
  for (const ConfigNode& name : list.one_or_many()) name.name_in(what, names);
  return list.words();
}

template <class T>
bool allows(const std::optional<std::vector<T>>& wanted, const T& value) {
  return !wanted || std::ranges::find(*wanted, value) != wanted->end();
}

struct TileSelector {
  std::string name{};
  std::optional<std::vector<sim::Gid>> gids{};
  std::optional<std::vector<std::string>> layers{};
  std::optional<std::string> property{};
  std::optional<bool> shapes{};
  std::optional<Rect> region{};

  TileSelector(const ConfigNode& table, const tiled::Map& source) : name(table.key) {
    if (const ConfigNode* list = table.find("gids")) gids = read_gids(*list, source);
    if (const ConfigNode* list = table.find("layers")) layers = read_tile_layers(*list, source);
    if (const ConfigNode* word = table.find("property")) property = word->text();
    if (const ConfigNode* flag = table.find("shapes")) shapes = flag->flag();
    if (const ConfigNode* area = table.find("region")) region = area->rect();
  }

  bool has_conditions() const { return gids || layers || property || shapes || region; }

  /// Tests every condition except the region, which is the only one that depends on the cell.
  bool matches(sim::Gid gid, const tiled::Layer& layer, const tiled::Map& source, const sim::Map& map) const {
    const tiled::Tile* tile = source.tile_of(gid);
    if (!has_conditions()) return tile != nullptr && tile->type == name;
    const auto compiled = map.tiles.find(gid);
    const bool has_shapes = compiled != map.tiles.end() && !compiled->second.shape.empty();
    return allows(gids, gid) && (!layers || any_among(layer.names, *layers)) &&
           (!shapes || *shapes == has_shapes) && (!property || has_property(*property, gid, layer, source));
  }

  bool covers(Vec2 point) const { return !region || sim::contains(*region, {point.x, point.y, 0, 0}); }
};

using Overlaps = std::map<std::pair<std::size_t, std::size_t>, std::size_t>;

void assign_layer(const std::vector<TileSelector>& selectors, const tiled::Map& source, std::uint32_t index,
                  sim::Map& map, Game& game, Overlaps& overlaps, UnusedClasses& unused) {
  sim::TileLayer& layer = map.layers[index];
  std::unordered_map<sim::Gid, sim::ClassSet> matching_classes;
  for (std::size_t i = 0; i < layer.gids.size(); ++i) {
    const sim::Gid gid = layer.gids[i] & sim::gid_bits;
    if (gid == 0) continue;
    const auto [entry, is_new] = matching_classes.try_emplace(gid);
    for (std::size_t c = 0; is_new && c < selectors.size(); ++c) {
      if (selectors[c].matches(gid, source.layers[index], source, map))
        entry->second |= sim::ClassSet{1} << c;
    }
    if (const tiled::Tile* tile = is_new && entry->second == 0 ? source.tile_of(gid) : nullptr)
      unused.try_emplace(tile->type, source.layers[index].place);
    for (sim::ClassSet rest = entry->second; rest != 0; rest &= rest - 1) {
      const auto c = static_cast<sim::ClassIndex>(std::countr_zero(rest));
      if (!selectors[c].covers(map.area_of(map.cell_of(i)).centre())) continue;
      if (layer.classes[i] != sim::no_class) {
        ++overlaps[{layer.classes[i], c}];
        continue;
      }
      layer.classes[i] = c;
      if (game.class_usage[c].tiles++ == 0) game.class_usage[c] = {1, gid, index};
    }
  }
}

/// A gid for a class that has no tile on the map, in case a mode places one.
sim::Gid unplaced_gid(const TileSelector& selector, const tiled::Map& source) {
  if (selector.gids && !selector.gids->empty()) return selector.gids->front();
  for (const tiled::Tileset& set : source.tilesets) {
    for (const auto& [id, tile] : set.tiles) {
      if (tile.type == selector.name) return set.first_gid + id;
    }
  }
  return 0;
}

/// The `tiles` of a spawn: the names of classes, or a table of `classes` and the selectors of a tile class.
class SpawnSelector {
 public:
  SpawnSelector(const ConfigNode& node, const tiled::Map& source, const sim::WorldDef& def)
      : source_(&source),
        def_(&def),
        conditions_(node.is<ConfigNode::Table>() ? node : ConfigNode{}, source) {
    const ConfigNode* list = &node;
    if (node.is<ConfigNode::Table>()) {
      node.allow({tile_selector_keys, std::array<std::string_view, 1>{"classes"}});
      if (node.items.empty()) node.refuse("needs classes, gids, layers, property, shapes or region");
      list = node.find("classes");
    }
    if (list == nullptr) return;
    std::set<std::string> known;
    for (const sim::TileClass& tile_class : def.classes) known.insert(tile_class.name);
    for (const tiled::Map* each : source.with_others()) {
      for (const tiled::Tileset& set : each->tilesets) {
        for (const auto& [id, tile] : set.tiles) known.insert(tile.type);
      }
    }
    classes_ = read_known(*list, "tile class", known);
  }

  bool selects(std::size_t layer, Cell cell) const {
    const sim::Map& map = def_->map;
    const sim::Gid gid = map.layers[layer].gids[map.index_of(cell)] & sim::gid_bits;
    if (gid == 0) return false;
    const sim::ClassIndex in_game = map.layers[layer].classes[map.index_of(cell)];
    const tiled::Tile* tile = source_->tile_of(gid);
    const bool has_class = !classes_ || (tile != nullptr && allows(classes_, tile->type)) ||
                           (in_game != sim::no_class && allows(classes_, def_->classes[in_game].name));
    return has_class && conditions_.covers(map.area_of(cell).centre()) &&
           (!conditions_.has_conditions() || conditions_.matches(gid, source_->layers[layer], *source_, map));
  }

 private:
  const tiled::Map* source_;
  const sim::WorldDef* def_;
  TileSelector conditions_;
  std::optional<std::vector<std::string>> classes_;
};

/// Adds a rectangle for each run of selected cells in a row, or extends the same run of the row above.
void add_tile_areas(const SpawnSelector& selector, const sim::Map& map, std::size_t layer,
                    std::vector<Rect>& areas) {
  // The index in `areas` of each run, by its first column and its end.
  using Runs = std::map<std::pair<int, int>, std::size_t>;
  Runs above;
  const int end = map.origin.x + map.width;
  for (int y = map.origin.y; y < map.origin.y + map.height && areas.size() <= max_spawn_areas; ++y) {
    Runs runs;
    for (int x = map.origin.x; x < end; ++x) {
      const int first = x;
      while (x < end && selector.selects(layer, {x, y})) ++x;
      if (x == first) continue;
      const Rect run =
          sim::moved(sim::joined(map.area_of({first, y}), map.area_of({x - 1, y})), map.layers[layer].offset);
      const std::size_t index = above.try_emplace({first, x}, areas.size()).first->second;
      if (index == areas.size()) areas.push_back(run);
      areas[index] = sim::joined(areas[index], run);
      runs[{first, x}] = index;
    }
    above = std::move(runs);
  }
}

}  // namespace

bool any_among(std::span<const std::string> names, std::span<const std::string> wanted) {
  return std::ranges::find_first_of(names, wanted) != names.end();
}

std::vector<std::string> read_tile_layers(const ConfigNode& list, const tiled::Map& source) {
  std::set<std::string> known;
  for (const tiled::Map* map : source.with_others()) {
    for (const tiled::Layer& layer : map->layers) known.insert(layer.names.begin(), layer.names.end());
  }
  return read_known(list, "tile layer", known);
}

std::vector<std::string> read_drawn_layers(const ConfigNode& list, const tiled::Map& source) {
  std::set<std::string> known;
  for (const tiled::Map* map : source.with_others()) {
    for (const tiled::Layer& layer : map->layers) known.insert(layer.names.begin(), layer.names.end());
    for (const tiled::SceneryLayer& layer : map->scenery_layers)
      known.insert(layer.names.begin(), layer.names.end());
  }
  return read_known(list, source.scenery_layers.empty() ? "tile layer" : "layer", known);
}

sim::Gid read_tile_name(const ConfigNode& name, const tiled::Map& source) {
  const std::string& text = name.text();
  const std::size_t colon = text.rfind(':');
  const auto parsed =
      colon == std::string::npos ? std::nullopt : parse_integer<sim::Gid>(text.substr(colon + 1));
  if (!parsed)
    name.refuse(fmt::format(R"(has "{}", which is neither a gid nor a tile such as "tileset:3")", text));
  const sim::Gid id = *parsed;
  std::vector<std::string> names(source.tilesets.size());
  std::ranges::transform(source.tilesets, names.begin(), &tiled::Tileset::name);
  const tiled::Tileset& set =
      source
          .tilesets[name.located([&] { return sim::require_name("tileset", text.substr(0, colon), names); })];
  if (std::ranges::count(names, set.name) > 1)
    name.refuse(fmt::format("names the tileset \"{}\", and the map has several of that name", set.name));
  const bool in_range = id <= sim::gid_bits - set.first_gid && source.tileset_of(set.first_gid + id) == &set;
  if (!in_range || !set.may_have(id))
    name.refuse(fmt::format("names the tile {}, which \"{}\" does not have", id, set.name));
  return set.first_gid + id;
}

void assign_tile_classes(std::span<const ConfigNode> classes, const tiled::Map& source, sim::Map& map,
                         Game& game) {
  std::vector<TileSelector> selectors;
  for (const ConfigNode& table : classes) selectors.emplace_back(table, source);
  game.class_usage.resize(classes.size());
  Overlaps overlaps;
  UnusedClasses unused;
  for (std::uint32_t index = 0; index < source.layers.size(); ++index)
    assign_layer(selectors, source, index, map, game, overlaps, unused);

  std::vector<std::string> known;
  for (const TileSelector& selector : selectors) {
    unused.erase(selector.name);
    if (!selector.has_conditions()) known.push_back(selector.name);
  }
  warn_of_near_misses(unused, known, "tile", game.warnings);
  for (const auto& [pair, count] : overlaps) {
    game.warnings.push_back(
        fmt::format(R"({}: the tile classes "{}" and "{}" overlap on {} tiles, which go to the first)",
                    classes[pair.second].place, classes[pair.first].key, classes[pair.second].key, count));
  }
  for (std::size_t c = 0; c < classes.size(); ++c) {
    if (game.class_usage[c].tiles > 0) continue;
    game.class_usage[c].gid = unplaced_gid(selectors[c], source);
    game.unused.push_back(
        fmt::format("{}: the tile class \"{}\" takes no tile of the map", classes[c].place, classes[c].key));
  }
}

std::vector<Rect> select_tile_areas(const ConfigNode& selector, const tiled::Map& source,
                                    const sim::WorldDef& def) {
  const SpawnSelector tiles(selector, source, def);
  std::vector<Rect> areas;
  for (std::size_t layer = 0; layer < source.layers.size(); ++layer) {
    if (!def.map.layers[layer].gids.empty()) add_tile_areas(tiles, def.map, layer, areas);
  }
  if (areas.size() > max_spawn_areas)
    selector.refuse(fmt::format("selects more than {} separate rectangles of tiles", max_spawn_areas));
  if (!std::ranges::all_of(areas, [](const Rect& area) { return sim::in_world(area); }))
    selector.refuse("selects tiles that are out of all range");
  return areas;
}

void warn_of_near_misses(const UnusedClasses& unused, sim::Names known, std::string_view what,
                         std::vector<std::string>& warnings) {
  std::size_t compared = 0;
  for (const auto& [name, place] : unused) {
    if (++compared > max_classes_compared) return;
    if (const std::string* meant = sim::near_miss(name, known)) {
      warnings.push_back(
          fmt::format(R"({}: the game file does not use the {} class "{}"; did you mean "{}"?)", place, what,
                      name, *meant));
    }
  }
}

std::vector<std::size_t> select_objects(const ConfigNode& selector, const tiled::Map& source) {
  selector.allow_keys({"names", "layers", "gids", "classes"});
  if (selector.items.empty()) selector.refuse("needs names, layers, gids or classes");
  std::set<std::string> all_names;
  std::set<std::string> all_layers;
  std::set<std::string> all_classes;
  for (const tiled::Map* map : source.with_others()) {
    for (const tiled::Object& object : map->objects) {
      all_names.insert(object.name);
      all_layers.insert(object.layers.begin(), object.layers.end());
      all_classes.insert(object.type);
    }
  }
  const auto known = [&](std::string_view key, std::string_view what, const std::set<std::string>& all) {
    const ConfigNode* list = selector.find(key);
    return list != nullptr ? std::optional(read_known(*list, what, all)) : std::nullopt;
  };
  const auto names = known("names", "object", all_names);
  const auto layers = known("layers", "object layer", all_layers);
  const auto classes = known("classes", "object class", all_classes);
  const auto gids =
      selector.find("gids") != nullptr ? std::optional(read_gids(selector.at("gids"), source)) : std::nullopt;

  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < source.objects.size(); ++i) {
    const tiled::Object& object = source.objects[i];
    if (allows(names, object.name) && allows(classes, object.type) &&
        allows(gids, object.gid & sim::gid_bits) && (!layers || any_among(object.layers, *layers))) {
      chosen.push_back(i);
    }
  }
  return chosen;
}

std::vector<std::size_t> objects_of_class(std::string_view name, const tiled::Map& source) {
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < source.objects.size(); ++i) {
    if (source.objects[i].type == name) chosen.push_back(i);
  }
  return chosen;
}

bool has_property(const std::string& key, sim::Gid gid, const tiled::Layer& layer, const tiled::Map& source) {
  const tiled::Tile* tile = source.tile_of(gid);
  const tiled::Tileset* set = source.tileset_of(gid);
  if (tile != nullptr && tile->properties.contains(key)) return tiled::is_set(tile->properties, key);
  if (set != nullptr && set->properties.contains(key)) return tiled::is_set(set->properties, key);
  return tiled::is_set(layer.properties, key);
}

}  // namespace tilewire::content
