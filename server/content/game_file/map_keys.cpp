#include "content/game_file/map_keys.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/io/files.hpp"

namespace tilewire::content {
namespace {

constexpr std::size_t max_maps = 64;
/// A tileset does not always state how many tiles it has, so this many gids are left free for each.
constexpr sim::Gid gids_for_a_tileset = 1 << 20;

tiled::Map empty_map(const ConfigNode& stated, const std::filesystem::path& path) {
  const Vec2 size = stated.pair({1, sim::max_map_reach});
  if (size != Vec2{std::floor(size.x), std::floor(size.y)}) stated.refuse("must be whole numbers of tiles");
  const std::size_t cells = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
  if (cells > sim::max_cells) {
    stated.refuse(fmt::format("is {} by {}, which is {} cells, and the limit is {}", size.x, size.y, cells,
                              sim::max_cells));
  }
  return {.file = path,
          .width = static_cast<int>(size.x),
          .height = static_cast<int>(size.y),
          .tile_size = {1, 1}};
}

tiled::Map read_named_map(const ConfigNode& name, const std::filesystem::path& game_file) {
  const std::filesystem::path path = resolve(game_file, name.text());
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
    name.refuse(fmt::format("names {}, and there is no such file", path.string()));
  return tiled::read_map(path);
}

std::string without_ending(const std::string& name) {
  return std::filesystem::path(name).replace_extension().string();
}

bool names_tile_of(const ConfigNode& node, const std::string& tileset) {
  if (node.is<std::string>()) return node.text().starts_with(tileset + ":");
  return std::ranges::any_of(node.items,
                             [&](const ConfigNode& item) { return names_tile_of(item, tileset); });
}

/// A tile such as "people:3" must mean the same on a map that does not use that tileset itself.
void add_named_tilesets(const ConfigNode& file, tiled::Map& map) {
  for (const tiled::Map* other : map.others) {
    for (const tiled::Tileset& set : other->tilesets) {
      const sim::Gid first = map.tilesets.empty() ? 1 : map.tilesets.back().first_gid + gids_for_a_tileset;
      if (std::ranges::count(map.tilesets, set.name, &tiled::Tileset::name) == 0 &&
          first < sim::gid_bits - gids_for_a_tileset && names_tile_of(file, set.name))
        map.tilesets.emplace_back(set).first_gid = first;
    }
  }
}

/// Takes the key `map` out of a spawn or a body. Returns whether that holds for this map.
bool take_map_key(ConfigNode& table, const std::string& map, const std::vector<std::string>& all) {
  const ConfigNode* stated = table.find("map");
  if (stated == nullptr) return true;
  bool holds = false;
  for (const ConfigNode& name : stated->one_or_many()) {
    const auto bare = std::ranges::find(all, name.text(), without_ending);
    if ((bare != all.end() ? *bare : all[name.name_in("map", all)]) == map) holds = true;
  }
  std::erase_if(table.items, [](const ConfigNode& entry) { return entry.key == "map"; });
  return holds;
}

ConfigNode file_for_map(ConfigNode file, const std::string& map, const std::vector<std::string>& all) {
  for (ConfigNode& list : file.items) {
    if ((list.key != "spawns" && list.key != "bodies") || !list.is<ConfigNode::List>()) continue;
    for (ConfigNode& table : std::exchange(list.items, {})) {
      if (take_map_key(table, map, all)) list.items.push_back(std::move(table));
    }
  }
  return file;
}

}  // namespace

std::deque<MapSource> read_map_sources(const ConfigNode& file, const std::filesystem::path& path) {
  const ConfigNode* where = file.one_of({"map", "maps", "size"});
  if (where == nullptr) file.refuse(R"(the game needs a "map", or a "size" for an empty world)");
  if (where->key == "size") return {{.map = empty_map(*where, path), .file = file_for_map(file, "", {})}};
  if (where->key == "map" && where->is<ConfigNode::List>()) where->refuse(R"(is a list, so call it "maps")");
  const std::span<const ConfigNode> listed = where->one_or_many();
  if (listed.empty() || listed.size() > max_maps)
    where->refuse(fmt::format("must list from 1 to {} maps, not {}", max_maps, listed.size()));

  std::deque<MapSource> sources;
  std::vector<std::string> names;
  for (const ConfigNode& name : listed) {
    if (std::ranges::count(names, without_ending(name.text()), without_ending) > 0)
      name.refuse(fmt::format("has \"{}\" twice", without_ending(name.text())));
    names.push_back(name.text());
    sources.push_back({name.text(), read_named_map(name, path)});
  }
  for (MapSource& source : sources) {
    source.file = file_for_map(file, source.name, names);
    for (const MapSource& other : sources) {
      if (&other != &source) source.map.others.push_back(&other.map);
    }
    add_named_tilesets(file, source.map);
  }
  return sources;
}

ConfigNode without_keys_for_other_maps(ConfigNode kind, const tiled::Map& map) {
  const auto is_elsewhere = [&](const std::string& name) {
    const auto has_it = [&](const tiled::Map* each) {
      return std::ranges::count(each->objects, name, &tiled::Object::name) > 0;
    };
    return std::ranges::any_of(map.others, has_it) && !has_it(&map);
  };
  const auto names_object = [&](const ConfigNode& table, std::string_view key) {
    const ConfigNode* name = table.is<ConfigNode::Table>() ? table.find(key) : &table;
    return name != nullptr && name->is<std::string>() && is_elsewhere(name->text());
  };
  std::erase_if(kind.items, [&](const ConfigNode& entry) {
    if (entry.key == "path") return names_object(entry, "polyline");
    return entry.key == "joints" && std::ranges::any_of(entry.one_or_many(), [&](const ConfigNode& joint) {
             return names_object(joint, "to");
           });
  });
  return kind;
}

}  // namespace tilewire::content
