#include "content/review/map_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tilewire::content {
namespace {

/// A body this many tiles outside the map may be meant to be there, as the anchor of a rope or a pit's
/// sensor.
constexpr float outside_margin = 2;

bool has_tiles(const Game& game) {
  return game.map && std::ranges::any_of(game.map->layers, [](const auto& layer) { return layer.tiles > 0; });
}

bool has_tiles_in_classes(const Game* game) {
  return std::ranges::any_of(game->class_usage, [](const ClassUsage& usage) { return usage.tiles > 0; });
}

bool has_spawns(const Game* game) { return !game->spawns.empty(); }

/// Where a body is expected. Beyond a side with no edge, that reaches as far again as the map.
Rect expected_area(const sim::WorldDef& def) {
  const Rect map = def.map.bounds();
  const auto beyond = [&](std::size_t side, float size) {
    return def.edges.at(side) == sim::Edge::none ? size + outside_margin : outside_margin;
  };
  const float left = beyond(0, map.width);
  const float top = beyond(2, map.height);
  return {map.x - left, map.y - top, left + map.width + beyond(1, map.width),
          top + map.height + beyond(3, map.height)};
}

}  // namespace

void warn_of_unmatched_maps(const ConfigNode& file, std::span<const Game* const> maps,
                            std::vector<std::string>& warnings) {
  const ConfigNode* list = file.find("maps");
  if (list == nullptr) return;
  const bool any_has_classes = std::ranges::any_of(maps, has_tiles_in_classes);
  const bool any_has_spawns = std::ranges::any_of(maps, has_spawns);
  for (const Game* map : maps) {
    if (any_has_classes && has_tiles(*map) && !has_tiles_in_classes(map)) {
      warnings.push_back(fmt::format("{}: no tile class takes a tile of {}, so none of its tiles is solid",
                                     list->place, map->map_name));
    }
    if (any_has_spawns && !has_spawns(map)) {
      warnings.push_back(fmt::format("{}: no spawn matches on {}, so players start anywhere on it",
                                     list->place, map->map_name));
    }
  }
}

void warn_of_body_outside(const ConfigNode& table, const Placement& placement, const sim::WorldDef& def,
                          Game& game) {
  const sim::Kind& kind = def.kinds[placement.kind];
  const Vec2 at = placement.motion.position;
  const Rect covered{at.x + kind.outline.x, at.y + kind.outline.y, kind.outline.width, kind.outline.height};
  const bool may_move_in = kind.path || placement.motion.velocity != Vec2{};
  if (may_move_in || sim::overlap(covered, expected_area(def))) return;
  game.warnings.push_back(fmt::format("{}: {} at [{:g}, {:g}] is {}{}", table.place, kind.name, at.x, at.y,
                                      outside_the_map(def.map),
                                      def.map_title.empty() ? "" : " (with the map " + game.map_name + ")"));
}

std::string outside_the_map(const sim::Map& map) {
  return fmt::format("outside the map ({} by {}). Positions are in tiles", map.width, map.height);
}

}  // namespace tilewire::content
