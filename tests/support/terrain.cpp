#include "support/terrain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/math/random.hpp"

namespace tilewire::test {
namespace {

/// The part of a cell that lies below the ground, as Tiled writes a polygon. It is empty if there is none.
std::string solid_polygon(const Segment& column, float cell_top) {
  const auto depth = [&](Vec2 corner) {
    return cell_top + corner.y - column.left.y - column.gradient() * corner.x;
  };
  const std::vector<Vec2> corners{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  std::vector<Vec2> points;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 from = corners[i];
    const Vec2 to = corners[(i + 1) % corners.size()];
    if (depth(from) >= 0) points.push_back(from);
    if (depth(from) * depth(to) < 0)
      points.push_back(from + (to - from) * (depth(from) / (depth(from) - depth(to))));
  }
  std::string text;
  for (const Vec2 point : points)
    text += fmt::format("{}{},{}", text.empty() ? "" : " ", point.x * 16, point.y * 16);
  return points.size() >= 3 ? text : "";
}

}  // namespace

Terrain Terrain::of_drops(float start, const std::vector<float>& drops) {
  Terrain terrain;
  for (const float drop : drops) {
    terrain.ground.push_back({{terrain.width(), start}, {terrain.width() + 1, start + drop}});
    start += drop;
  }
  return terrain;
}

Terrain Terrain::random(std::uint64_t seed) {
  sim::Random random(seed);
  Terrain terrain;
  float y = 28;
  const auto add = [&](float drop, std::size_t columns) {
    for (std::size_t i = 0; i < columns; ++i, y += drop)
      terrain.ground.push_back({{terrain.width(), y}, {terrain.width() + 1, y + drop}});
  };
  while (terrain.width() < 70) {
    const float down = y < 22 || (y < 32 && random.chance(0.5)) ? 1 : -1;
    switch (random.index(9)) {
      case 0:
        y += down;
        add(0, 2);
        break;
      case 1:
        add(2 * down, 1);
        add(0, 1);
        break;
      case 2:
      case 3: add(down / 2, 2 + 2 * random.index(2)); break;
      case 4:
      case 5: add(0, 1 + random.index(4)); break;
      default: add(down, 1 + random.index(4));
    }
  }

  for (int x = 3; x < 60; x += 12 + static_cast<int>(random.index(8))) {
    const int length = 3 + static_cast<int>(random.index(5));
    float top = height;
    for (int i = x - 1; i <= x + length; ++i) {
      const Segment& below = terrain.ground[static_cast<std::size_t>(i)];
      top = std::min({top, below.left.y, below.right.y});
    }
    // Each row rests on a longer one.
    const int rows = 1 + static_cast<int>(random.index(3));
    for (int row = 0; row < rows; ++row) {
      for (int i = x + row; i < x + length; ++i)
        terrain.shelves.push_back({i, static_cast<int>(top) - 1 - row});
    }
  }
  return terrain;
}

Terrain Terrain::mirrored() const {
  Terrain other;
  for (auto each = ground.rbegin(); each != ground.rend(); ++each)
    other.ground.push_back(
        {{width() - each->right.x, each->right.y}, {width() - each->left.x, each->left.y}});
  for (const Cell cell : shelves) other.shelves.push_back({static_cast<int>(width()) - 1 - cell.x, cell.y});
  return other;
}

std::vector<Segment> Terrain::surfaces() const {
  std::vector<Segment> all = ground;
  for (const Cell cell : shelves) {
    const Vec2 corner{static_cast<float>(cell.x), static_cast<float>(cell.y)};
    all.push_back({corner, corner + Vec2{1, 0}, true});
  }
  return all;
}

GamePtr Terrain::game(const std::string& hero) const {
  constexpr std::size_t shelf_gid = 1;
  std::map<std::string, std::size_t> gids;
  std::string tiles;
  std::string cells;
  for (int y = 0; y < height; ++y) {
    for (const Segment& column : ground) {
      std::size_t gid =
          std::ranges::count(shelves, Cell{static_cast<int>(column.left.x), y}) > 0 ? shelf_gid : 0;
      if (const std::string points = solid_polygon(column, static_cast<float>(y)); !points.empty()) {
        const auto [entry, is_new] = gids.try_emplace(points, gids.size() + shelf_gid + 1);
        gid = entry->second;
        if (is_new) {
          tiles += fmt::format(
              R"(<tile id="{}" type="wall"><objectgroup><object x="0" y="0"><polygon points="{}"/></object></objectgroup></tile>)",
              gid - 1, points);
        }
      }
      cells += fmt::format("{}{}", cells.empty() ? "" : ",", gid);
    }
  }
  const Scratch scratch;
  scratch.write(
      "map.tmx",
      fmt::format(
          R"(<map version="1.10" orientation="orthogonal" width="{0}" height="{1}" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="terrain" tilewidth="16" tileheight="16" tilecount="99" columns="99">
  <tile id="0" type="ledge"/>{2}
 </tileset>
 <layer name="ground" width="{0}" height="{1}"><data encoding="csv">{3}</data></layer>
</map>)",
          ground.size(), height, tiles, cells));
  return content::compile_game(fmt::format(R"(map = "map.tmx"
    player = "hero"
    gravity = [0, 30]
    tiles.wall = {{}}
    tiles.ledge = {{ one_way = true }}
    kinds.hero = {{ {} }})",
                                           hero),
                               scratch.path("game.toml"));
}

}  // namespace tilewire::test
