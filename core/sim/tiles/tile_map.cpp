#include "sim/tiles/tile_map.hpp"

#include <algorithm>

#include "sim/def/tile_shape.hpp"

namespace tilewire::sim {
namespace {

/// An area that only touches a cell's border does not count as inside that cell.
constexpr float border_slack = 0.001F;
constexpr float ray_stride = 2;

}  // namespace

TileMap::TileMap(std::shared_ptr<const CompiledWorld> compiled) : compiled_(std::move(compiled)) {}

PlacedTile TileMap::original(TilePlace place) const {
  const Map& map = def().map;
  if (!place.lies_on(map)) return {};
  const TileLayer& layer = map.layers[place.layer];
  if (layer.gids.empty()) return {};
  const std::size_t index = map.index_of(place.cell);
  return {layer.gids[index], layer.classes[index]};
}

PlacedTile TileMap::at(TilePlace place) const {
  const auto changed = changes_.find(place);
  return changed != changes_.end() ? changed->second : original(place);
}

ClassSet TileMap::classes_at(Cell cell) const {
  ClassSet classes = 0;
  for (std::uint32_t layer = 0; layer < def().map.layers.size(); ++layer) {
    classes |= class_bit(at({layer, cell}).tile_class);
  }
  return classes;
}

void TileMap::set(const TileChange& change) {
  if (change.tile == original(change.place)) {
    changes_.erase(change.place);
  } else {
    changes_[change.place] = change.tile;
  }
}

Vec2 TileMap::corner_of(TilePlace place) const {
  const Rect cell = def().map.area_of(place.cell);
  return Vec2{cell.x, cell.y} + def().map.layers[place.layer].offset;
}

Rect TileMap::reach_of(TilePlace place) const { return moved(compiled_->tile_reach(), corner_of(place)); }

Shape TileMap::shape_of(const TileChange& change) const {
  Shape shape;
  append_tile_shape(def().map, change.tile.gid, corner_of(change.place), shape);
  return shape;
}

ClassSet TileMap::stopping(const Filter& filter) const {
  ClassSet classes = 0;
  for (std::size_t i = 0; i < def().classes.size(); ++i) {
    if (relate(filter, def().classes[i].filter).collides) classes |= class_bit(static_cast<ClassIndex>(i));
  }
  return classes;
}

const std::vector<TilePiece>& TileMap::pieces(const Rect& area, ClassSet classes) const {
  pieces_.clear();
  const Map& map = def().map;
  for (std::uint32_t layer = 0; classes != 0 && layer < map.layers.size(); ++layer) {
    const auto [first, last] =
        map.cells_reaching(area, moved(compiled_->tile_reach(), map.layers[layer].offset));
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        const TilePlace place{layer, {x, y}};
        const PlacedTile tile = at(place);
        if ((class_bit(tile.tile_class) & classes) == 0) continue;
        parts_.clear();
        append_tile_shape(map, tile.gid, corner_of(place), parts_);
        for (const Convex& part : parts_) {
          if (overlap(bounds(part), area)) pieces_.push_back({layer, place.cell, tile.tile_class, part});
        }
      }
    }
  }
  return pieces_;
}

bool TileMap::may_touch(const Rect& area, ClassSet classes) const {
  const Map& map = def().map;
  for (std::uint32_t layer = 0; classes != 0 && layer < map.layers.size(); ++layer) {
    const std::vector<ClassIndex>& original = map.layers[layer].classes;
    const auto [first, last] =
        map.cells_reaching(area, moved(compiled_->tile_reach(), map.layers[layer].offset));
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        const bool is_original = changes_.empty() && !original.empty();
        const ClassIndex found =
            is_original ? original[map.index_of({x, y})] : at({layer, {x, y}}).tile_class;
        if ((class_bit(found) & classes) != 0) return true;
      }
    }
  }
  return false;
}

bool TileMap::touches(const Convex& shape, ClassSet classes) const {
  return std::ranges::any_of(pieces(bounds(shape), classes),
                             [&](const TilePiece& piece) { return intersect(shape, piece.shape); });
}

bool TileMap::blocked(const Rect& area, ClassSet classes) const {
  if (!contains(grown(def().map.bounds(), border_slack), area)) return true;
  const Vec2 size{std::max(area.width, 4 * border_slack), std::max(area.height, 4 * border_slack)};
  return touches(Convex::box(Rect::around(area.centre(), size)), classes & ~compiled_->one_way());
}

bool TileMap::covered(const Rect& area, ClassSet classes) const {
  // A body that is pressed against a wall overlaps it slightly.
  const Rect inner = grown(area, -3 * skin);
  const Cell first = def().map.cell_at({inner.x, inner.y});
  const Cell last = def().map.cell_at({inner.right(), inner.bottom()});
  for (int y = first.y; y <= std::max(first.y, last.y); ++y) {
    for (int x = first.x; x <= std::max(first.x, last.x); ++x) {
      if ((classes_at({x, y}) & classes) == 0) return false;
    }
  }
  return true;
}

std::optional<TileImpact> TileMap::cast_ray(Vec2 from, Vec2 heading, float range, ClassSet classes) const {
  std::optional<TileImpact> nearest;
  for (int stride = 0; !nearest && static_cast<float>(stride) * ray_stride < range; ++stride) {
    const float start = static_cast<float>(stride) * ray_stride;
    float end = std::min(start + ray_stride, range);
    const std::array stretch{from + heading * start, from + heading * end};
    for (const TilePiece& piece : pieces(grown(bounds(stretch), skin), classes)) {
      const auto impact = sim::cast_ray(piece.shape, from, heading, end);
      if (!impact) continue;
      const bool one_way = (class_bit(piece.tile_class) & compiled_->one_way()) != 0;
      if (one_way && (impact->distance == 0 || !faces_up(impact->normal))) continue;
      nearest = {*impact, piece.cell, piece.tile_class};
      end = impact->distance;
    }
  }
  return nearest;
}

}  // namespace tilewire::sim
