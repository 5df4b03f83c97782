// Selects from a map the tiles of a class or a spawn, and the objects of a kind or a spawn.
#pragma once

#include <array>
#include <map>

#include "content/config/config_node.hpp"
#include "content/game.hpp"
#include "content/tiled/map.hpp"

namespace tilewire::content {

inline constexpr std::array<std::string_view, 5> tile_selector_keys{"gids", "layers", "property", "shapes",
                                                                    "region"};

/// Assigns each tile to the first of `classes` that matches it, and fills in the game's `class_usage`.
void assign_tile_classes(std::span<const ConfigNode> classes, const tiled::Map& source, sim::Map& map,
                         Game& game);

/// The areas that are covered by the cells that a spawn's `tiles` selects. Neighbouring cells are joined into
/// rectangles. The tiles of `def` must already have their classes.
std::vector<Rect> select_tile_areas(const ConfigNode& selector, const tiled::Map& source,
                                    const sim::WorldDef& def);

/// The Tiled classes that the game makes no use of, each with the place of its first tile or object.
using UnusedClasses = std::map<std::string, std::string>;
/// Warns of each class that looks like a typing mistake for a known name. `what` is "tile" or "object".
void warn_of_near_misses(const UnusedClasses& unused, sim::Names known, std::string_view what,
                         std::vector<std::string>& warnings);

/// Whether a placed tile has a property that is true. The tile's own property has priority, then its
/// tileset's, then its layer's.
bool has_property(const std::string& key, sim::Gid gid, const tiled::Layer& layer, const tiled::Map& source);

/// The indices of the objects that match every condition in an `objects` table.
std::vector<std::size_t> select_objects(const ConfigNode& selector, const tiled::Map& source);
std::vector<std::size_t> objects_of_class(std::string_view name, const tiled::Map& source);

/// Reads a list of names of tile layers or layer groups. Throws for a name that the map does not have.
std::vector<std::string> read_tile_layers(const ConfigNode& list, const tiled::Map& source);
/// The same, but image layers and layers with tile objects count too.
std::vector<std::string> read_drawn_layers(const ConfigNode& list, const tiled::Map& source);
/// Reads "tileset:id" as a gid.
sim::Gid read_tile_name(const ConfigNode& name, const tiled::Map& source);
bool any_among(std::span<const std::string> names, std::span<const std::string> wanted);

}  // namespace tilewire::content
