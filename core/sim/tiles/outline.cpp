#include "sim/tiles/outline.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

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

clipper::Paths merged(std::span<const TilePiece> pieces) {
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

/// The edges around a ring of points. They have no class yet.
std::vector<OutlineEdge> edges_of(const std::vector<Vec2>& points) {
  std::vector<OutlineEdge> edges;
  const std::size_t count = points.size();
  for (std::size_t i = 0; count >= 3 && i < count; ++i)
    edges.push_back(
        {points[(i + count - 1) % count], points[i], points[(i + 1) % count], points[(i + 2) % count]});
  return edges;
}

/// The point that decides which area and which tile an edge belongs to.
Vec2 just_inside(const OutlineEdge& edge) {
  return lerp(edge.from, edge.to, 0.5F) - edge.normal() * probe_depth;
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

/// Lengthens an edge if the next one continues it in a straight line.
bool extend(OutlineEdge& edge, const OutlineEdge& next) {
  if (edge.to != next.from || edge.tile_class != next.tile_class ||
      length(edge.normal() - next.normal()) >= 0.001F)
    return false;
  edge.to = next.to;
  edge.after = next.after;
  return true;
}

void append_edges(const TileMap& tiles, clipper::Path ring, const Rect& area, ClassSet classes,
                  std::vector<OutlineEdge>& edges) {
  clipper::CleanPolygon(ring, shortest_edge);
  const std::size_t first = edges.size();
  for (OutlineEdge edge : edges_of(split_by_cell(ring, tiles.def().map.cell_height))) {
    const Vec2 inside = just_inside(edge);
    if (!owns(area, inside)) continue;
    edge.tile_class = class_near(tiles, inside, classes);
    if (edge.tile_class == no_class) continue;
    if (edges.size() == first || !extend(edges.back(), edge)) edges.push_back(edge);
  }
}

/// Tops run from left to right, so a top comes before those that continue it.
auto start_of(const OutlineEdge& edge) { return std::pair{edge.from.x, edge.from.y}; }

/// The tops of the tiles near an area, each on its own, sorted by `start_of`.
std::vector<OutlineEdge> separate_tops(const TileMap& tiles, const Rect& area, ClassSet classes) {
  std::vector<OutlineEdge> tops;
  const std::vector<TilePiece>& pieces = tiles.pieces(area, classes);
  for (auto first = pieces.begin(); first != pieces.end();) {
    const auto last = std::find_if(first, pieces.end(), [&](const TilePiece& piece) {
      return piece.cell != first->cell || piece.layer != first->layer;
    });
    for (clipper::Path ring : merged({first, last})) {
      clipper::CleanPolygon(ring, shortest_edge);
      for (OutlineEdge edge : edges_of(split_by_cell(ring, tiles.def().map.cell_height))) {
        edge.tile_class = first->tile_class;
        if (faces_up(edge.normal())) tops.push_back(edge);
      }
    }
    first = last;
  }
  std::ranges::stable_sort(tops, {}, start_of);
  return tops;
}

/// Where one top ends at the start of another, each gets its ghost vertex from the other.
void link_tops(std::vector<OutlineEdge>& tops) {
  for (OutlineEdge& top : tops) {
    const auto next = std::ranges::equal_range(tops, std::pair{top.to.x, top.to.y}, {}, start_of);
    if (next.empty()) continue;
    // At a fork, a walker stays on the higher branch.
    top.after = std::ranges::min(next, {}, [](const OutlineEdge& edge) { return edge.normal().x; }).to;
    for (OutlineEdge& edge : next) edge.before = top.from;
  }
}

}  // namespace

std::vector<OutlineEdge> trace_outline(const TileMap& tiles, const Rect& area, ClassSet classes) {
  std::vector<OutlineEdge> edges;
  for (const clipper::Path& ring : merged(tiles.pieces(grown(area, outline_margin), classes))) {
    append_edges(tiles, ring, area, classes, edges);
  }
  // Clipper's order depends on the standard library, and Box2D's results depend on the order of the edges.
  std::ranges::sort(edges, {}, [](const OutlineEdge& edge) {
    return std::tuple(edge.from.y, edge.from.x, edge.to.y, edge.to.x);
  });
  return edges;
}

std::vector<OutlineEdge> trace_tops(const TileMap& tiles, const Rect& area, ClassSet classes) {
  std::vector<OutlineEdge> tops = separate_tops(tiles, grown(area, outline_margin), classes);
  link_tops(tops);
  std::vector<OutlineEdge> edges;
  // The index of each edge, by the point where it ends so far.
  std::multimap<std::pair<float, float>, std::size_t> ends;
  for (const OutlineEdge& top : tops) {
    if (!owns(area, just_inside(top))) continue;
    auto [entry, last] = ends.equal_range(start_of(top));
    while (entry != last && !extend(edges[entry->second], top)) ++entry;
    const std::size_t index = entry != last ? entry->second : edges.size();
    if (entry == last) edges.push_back(top);
    ends.emplace(std::pair{top.to.x, top.to.y}, index);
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
