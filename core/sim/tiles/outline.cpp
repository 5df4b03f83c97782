#include "sim/tiles/outline.hpp"

#include <algorithm>

#include "sim/math/clipper_grid.hpp"
#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

namespace clipper = ClipperLib;

/// Shapes are grown by this and then shrunk again. That closes tiny gaps between hand-drawn shapes, and
/// Clipper merges overlapping shapes more reliably than shapes that only touch.
constexpr double closing = 0.01 * clipper_scale;
constexpr double miter_limit = 20;
constexpr double shortest_edge = 0.006 * clipper_scale;
constexpr float shortest_split = 0.05F;
constexpr float probe_depth = 0.005F;
constexpr int circle_sides = 16;
constexpr float line_half_width = 0.01F;

clipper::Path path_of(const Convex& shape) {
  clipper::Path path;
  if (shape.count == 1) {
    for (int i = 0; i < circle_sides; ++i) {
      path.push_back(to_clipper(shape.storage[0] +
                                direction(360.0F * static_cast<float>(i) / circle_sides) * shape.radius));
    }
  } else if (shape.count == 2) {
    const Vec2 aside = turned(unit(shape.storage[1] - shape.storage[0])) * line_half_width;
    const auto [a, b] = std::pair{shape.storage[0], shape.storage[1]};
    path = {to_clipper(a - aside), to_clipper(b - aside), to_clipper(b + aside), to_clipper(a + aside)};
  } else {
    for (const Vec2 point : shape.points()) path.push_back(to_clipper(point));
  }
  return path;
}

clipper::Paths offset(const clipper::Paths& paths, double by) {
  clipper::ClipperOffset offsetter(miter_limit);
  offsetter.AddPaths(paths, clipper::jtMiter, clipper::etClosedPolygon);
  clipper::Paths result;
  offsetter.Execute(result, by);
  return result;
}

/// Lengthens the last rectangle if this one continues its row, which leaves Clipper far less to do.
bool extend_row(clipper::Paths& paths, const clipper::Path& next) {
  const auto upright = [](const clipper::Path& p) {
    return p.size() == 4 && p[0].Y == p[1].Y && p[1].X == p[2].X && p[2].Y == p[3].Y && p[3].X == p[0].X;
  };
  if (paths.empty() || !upright(next) || !upright(paths.back())) return false;
  clipper::Path& row = paths.back();
  if (row[1] != next[0] || row[2] != next[3]) return false;
  row[1] = next[1];
  row[2] = next[2];
  return true;
}

clipper::Paths merged(const std::vector<TilePiece>& pieces) {
  clipper::Paths paths;
  for (const TilePiece& piece : pieces) {
    clipper::Path path = path_of(piece.shape);
    if (!extend_row(paths, path)) paths.push_back(std::move(path));
  }
  return offset(offset(paths, closing), -closing);
}

/// The ring's corners, and a point wherever a side crosses into another cell.
std::vector<Vec2> split_by_cell(const clipper::Path& ring, float cell_height) {
  std::vector<Vec2> points;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 from = on_grid(from_clipper(ring[i]));
    const Vec2 to = on_grid(from_clipper(ring[(i + 1) % ring.size()]));
    if (from == to) continue;
    points.push_back(from);
    const bool wide = std::abs(to.x - from.x) >= std::abs(to.y - from.y);
    const float pitch = wide ? 1 : cell_height / std::ceil(cell_height);
    const float start = wide ? from.x : from.y;
    const float end = wide ? to.x : to.y;
    const std::size_t first_split = points.size();
    for (int line = nearest(std::ceil((std::min(start, end) + shortest_split) / pitch));
         static_cast<float>(line) * pitch < std::max(start, end) - shortest_split; ++line) {
      points.push_back(on_grid(lerp(from, to, (static_cast<float>(line) * pitch - start) / (end - start))));
    }
    if (end < start) std::reverse(points.begin() + static_cast<std::ptrdiff_t>(first_split), points.end());
  }
  return points;
}

bool owns(const Rect& area, Vec2 point) {
  return point.x >= area.x && point.x < area.right() && point.y >= area.y && point.y < area.bottom();
}

/// The class of the piece nearest to a point. If two pieces contain the point, the later layer wins.
ClassIndex class_near(const TileMap& tiles, Vec2 point, ClassSet classes) {
  ClassIndex found = no_class;
  float least = outline_margin;
  const auto& pieces = tiles.pieces(Rect::around(point, {0.1F, 0.1F}), classes);
  if (pieces.size() == 1) return pieces.front().tile_class;
  for (const TilePiece& piece : pieces) {
    const float away = std::max(0.0F, gap(piece.shape, Convex::circle(point, 0)).distance + skin);
    if (away <= least) found = piece.tile_class;
    least = std::min(least, away);
  }
  return found;
}

void append_edges(const TileMap& tiles, clipper::Path ring, const Rect& area, ClassSet classes,
                  std::vector<OutlineEdge>& edges) {
  clipper::CleanPolygon(ring, shortest_edge);
  const std::vector<Vec2> points = split_by_cell(ring, tiles.def().map.cell_height);
  const std::size_t count = points.size();
  const std::size_t first = edges.size();
  for (std::size_t i = 0; count >= 3 && i < count; ++i) {
    OutlineEdge edge{points[(i + count - 1) % count], points[i], points[(i + 1) % count],
                     points[(i + 2) % count]};
    const Vec2 inside = lerp(edge.from, edge.to, 0.5F) - edge.normal() * probe_depth;
    if (!owns(area, inside)) continue;
    edge.tile_class = class_near(tiles, inside, classes);
    if (edge.tile_class == no_class) continue;
    OutlineEdge* last = edges.size() > first ? &edges.back() : nullptr;
    if (last != nullptr && last->to == edge.from && last->tile_class == edge.tile_class &&
        length(last->normal() - edge.normal()) < 0.001F) {
      last->to = edge.to;
      last->after = edge.after;
    } else {
      edges.push_back(edge);
    }
  }
}

}  // namespace

std::vector<OutlineEdge> trace_outline(const TileMap& tiles, const Rect& area, ClassSet classes) {
  std::vector<OutlineEdge> edges;
  for (const clipper::Path& ring : merged(tiles.pieces(grown(area, outline_margin), classes))) {
    append_edges(tiles, ring, area, classes, edges);
  }
  return edges;
}

std::vector<OutlineEdge> trace_each_tile(const TileMap& tiles, const Rect& area, ClassSet classes) {
  std::vector<OutlineEdge> edges;
  const std::vector<TilePiece> pieces = tiles.pieces(grown(area, outline_margin), classes);
  for (const TilePiece& piece : pieces) append_edges(tiles, path_of(piece.shape), area, classes, edges);
  return edges;
}

}  // namespace tilewire::sim
