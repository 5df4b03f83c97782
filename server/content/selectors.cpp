#include "content/selectors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>
#include <unordered_map>

namespace tilewire::content {
namespace {

std::vector<sim::Gid> read_gids(const ConfigNode& list) {
  std::vector<sim::Gid> gids;
  for (const ConfigNode& gid : list.one_or_many())
    gids.push_back(static_cast<sim::Gid>(gid.integer(1, sim::gid_bits)));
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
    if (const ConfigNode* list = table.find("gids")) gids = read_gids(*list);
    if (const ConfigNode* list = table.find("layers")) layers = read_tile_layers(*list, source);
    if (const ConfigNode* word = table.find("property")) property = word->text();
    if (const ConfigNode* flag = table.find("shapes")) shapes = flag->flag();
    if (const ConfigNode* area = table.find("region")) region = area->rect();
  }

  /// Tests every condition except the region, which is the only one that depends on the cell.
  bool matches(sim::Gid gid, const tiled::Layer& layer, const tiled::Map& source, const sim::Map& map) const {
    const tiled::Tile* tile = source.tile_of(gid);
    if (!gids && !layers && !property && !shapes && !region) return tile != nullptr && tile->type == name;
    const auto compiled = map.tiles.find(gid);
    const bool has_shapes = compiled != map.tiles.end() && !compiled->second.shape.empty();
    return allows(gids, gid) && (!layers || any_among(layer.names, *layers)) &&
           (!shapes || *shapes == has_shapes) && (!property || has_property(*property, gid, layer, source));
  }

  bool covers(Vec2 point) const { return !region || sim::contains(*region, {point.x, point.y, 0, 0}); }
};

using Overlaps = std::map<std::pair<std::size_t, std::size_t>, std::size_t>;

void assign_layer(const std::vector<TileSelector>& selectors, const tiled::Map& source, std::uint32_t index,
                  sim::Map& map, Game& game, Overlaps& overlaps) {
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

}  // namespace

bool any_among(std::span<const std::string> names, std::span<const std::string> wanted) {
  return std::ranges::find_first_of(names, wanted) != names.end();
}

std::vector<std::string> read_tile_layers(const ConfigNode& list, const tiled::Map& source) {
  std::set<std::string> known;
  for (const tiled::Layer& layer : source.layers) known.insert(layer.names.begin(), layer.names.end());
  return read_known(list, "tile layer", known);
}

void assign_tile_classes(std::span<const ConfigNode> classes, const tiled::Map& source, sim::Map& map,
                         Game& game) {
  std::vector<TileSelector> selectors;
  for (const ConfigNode& table : classes) selectors.emplace_back(table, source);
  game.class_usage.resize(classes.size());
  Overlaps overlaps;
  for (std::uint32_t index = 0; index < source.layers.size(); ++index)
    assign_layer(selectors, source, index, map, game, overlaps);

  for (const auto& [pair, count] : overlaps) {
    game.warnings.push_back(
        fmt::format(R"({}: the tile classes "{}" and "{}" overlap on {} tiles, which go to the first)",
                    classes[pair.second].place, classes[pair.first].key, classes[pair.second].key, count));
  }
  for (std::size_t c = 0; c < classes.size(); ++c) {
    if (game.class_usage[c].tiles > 0) continue;
    game.class_usage[c].gid = unplaced_gid(selectors[c], source);
    game.warnings.push_back(
        fmt::format("{}: the tile class \"{}\" takes no tile of the map", classes[c].place, classes[c].key));
  }
}

std::vector<std::size_t> select_objects(const ConfigNode& selector, const tiled::Map& source) {
  selector.allow_keys({"names", "layers", "gids", "classes"});
  if (selector.items.empty()) selector.refuse("needs names, layers, gids or classes");
  std::set<std::string> all_names;
  std::set<std::string> all_layers;
  std::set<std::string> all_classes;
  for (const tiled::Object& object : source.objects) {
    all_names.insert(object.name);
    all_layers.insert(object.layers.begin(), object.layers.end());
    all_classes.insert(object.type);
  }
  const auto known = [&](std::string_view key, std::string_view what, const std::set<std::string>& all) {
    const ConfigNode* list = selector.find(key);
    return list != nullptr ? std::optional(read_known(*list, what, all)) : std::nullopt;
  };
  const auto names = known("names", "object", all_names);
  const auto layers = known("layers", "object layer", all_layers);
  const auto classes = known("classes", "object class", all_classes);
  const auto gids =
      selector.find("gids") != nullptr ? std::optional(read_gids(selector.at("gids"))) : std::nullopt;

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
