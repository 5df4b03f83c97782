#include "sim/def/tile_shape.hpp"

#include <algorithm>
#include <bit>

namespace tilewire::sim {
namespace {

const Tile* tile_of(const Map& map, Gid gid) {
  const auto found = map.tiles.find(gid & gid_bits);
  return found == map.tiles.end() ? nullptr : &found->second;
}

Vec2 size_of(const Map& map, Gid gid) {
  if (const Tile* tile = tile_of(map, gid)) return tile->size;
  const Tileset* set = map.tileset_of(gid);
  return set != nullptr && (gid & gid_bits) != 0 ? set->size : Vec2{1, map.cell_height};
}

Vec2 swapped_if_diagonal(Vec2 v, Gid gid) { return (gid & flipped_diagonally) != 0 ? Vec2{v.y, v.x} : v; }

}  // namespace

Rect tile_area(const Map& map, Gid gid) {
  const Vec2 size = swapped_if_diagonal(size_of(map, gid), gid);
  const Tileset* set = map.tileset_of(gid);
  Vec2 offset = set != nullptr ? set->offset : Vec2{};
  if (set != nullptr && (gid & flipped_diagonally) != 0) offset += set->diagonal_shift;
  return {offset.x, offset.y + map.cell_height - size.y, size.x, size.y};
}

Convex flipped(Convex part, Gid gid, Vec2 size) {
  size = swapped_if_diagonal(size, gid);
  for (Vec2& point : part.points()) {
    point = swapped_if_diagonal(point, gid);
    if ((gid & flipped_x) != 0) point.x = size.x - point.x;
    if ((gid & flipped_y) != 0) point.y = size.y - point.y;
  }
  const bool mirrored = std::popcount(gid & (flipped_x | flipped_y | flipped_diagonally)) % 2 == 1;
  if (mirrored) std::ranges::reverse(part.points());
  return part;
}

void append_tile_shape(const Map& map, Gid gid, Vec2 corner, Shape& out) {
  const Rect area = moved(tile_area(map, gid), corner);
  const Tile* tile = tile_of(map, gid);
  if (tile == nullptr || tile->shape.empty()) {
    if (area.width > skin && area.height > skin) out.push_back(Convex::box(area));
    return;
  }
  for (const Convex& part : tile->shape)
    out.push_back(placed(flipped(part, gid, tile->size), {area.x, area.y}, 0));
}

Rect reach_of_tiles(const Map& map) {
  Rect reach = map.area_of({});
  Shape parts;
  const auto include = [&](Gid gid) {
    for (Gid flips = 0; flips < 8; ++flips) {
      parts.clear();
      append_tile_shape(map, gid | flips * flipped_diagonally, {}, parts);
      reach = joined(reach, joined(bounds(parts), tile_area(map, gid | flips * flipped_diagonally)));
    }
  };
  for (const auto& entry : map.tiles) include(entry.first);
  for (const Tileset& set : map.tilesets) {
    const float side = std::max(set.size.x, set.size.y);
    const Rect square{set.offset.x, set.offset.y + map.cell_height - side, side, side};
    reach = joined(reach, joined(square, moved(square, set.diagonal_shift)));
  }
  return reach;
}

}  // namespace tilewire::sim
