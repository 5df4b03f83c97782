#include "tank_nav_grid.hpp"

#include <algorithm>
#include <queue>

namespace tilewire::bot {
namespace {

/// How far from the tank the map is read, which bounds the work on a huge map.
constexpr float map_range = 96;
constexpr int longest_shot = 16;
/// Walls this near to the bot's own king protect it, so the bot does not plan to shoot them.
constexpr int king_wall_depth = 2;

// The unit of cost is the time that it takes to drive one tile.
constexpr float wall_cost = 3;
constexpr float range_cost = 0.4F;
constexpr float enemy_cost = 6;
constexpr float max_random_route_cost = 1.5F;
constexpr float region_size = 6;
constexpr float tank_width = 2;

Vec2 across(Vec2 heading) { return {-heading.y, heading.x}; }

/// A pseudo-random cost that is constant over a region, so that it varies the route without making it zigzag.
float random_route_cost(Vec2 node, std::uint64_t route_seed) {
  std::uint64_t mixed = route_seed;
  for (const float axis : {node.x, node.y}) {
    mixed = (mixed + static_cast<std::uint64_t>(std::lround(axis / region_size))) * 0x9E3779B97F4A7C15U;
    mixed ^= mixed >> 32;
  }
  return max_random_route_cost * static_cast<float>(mixed % 256) / 256;
}

/// The node at the centre of a king, given its cells from the top left. A king is 2 by 2 tiles, like a tank.
std::optional<Vec2> king_at(const std::vector<Vec2>& cells) {
  if (cells.empty()) return std::nullopt;
  return cells.front() + Vec2{0.5F, 0.5F};
}

}  // namespace

TankNavGrid::TankNavGrid(const MatchView& view, const BodyView& tank) {
  const Level level = view.level();
  const Rect map = level.bounds();
  const Vec2 centre = node_at(tank.position);
  first_ = level.cell_at({std::max(map.x, centre.x - map_range), std::max(map.y, centre.y - map_range)});
  width_ = std::max(0, static_cast<int>(std::min(map.right(), centre.x + map_range)) - first_.x);
  height_ = std::max(0, static_cast<int>(std::min(map.bottom(), centre.y + map_range)) - first_.y);

  const std::string team(level.name(tank.team));
  const std::string own_class = team + "_king";
  const bool defends = text_in(view.values(), "defender") == team;
  std::vector<Vec2> own_cells;
  std::vector<Vec2> enemy_cells;
  for (int y = first_.y; y < first_.y + height_; ++y) {
    for (int x = first_.x; x < first_.x + width_; ++x) {
      Ground& ground = ground_.emplace_back(Ground::open);
      const std::vector<std::string_view> classes = level.classes({x, y});
      if (classes.empty()) continue;
      const Rect core = Rect::around(level.area_of({x, y}).centre(), {0.5F, 0.5F});
      if (level.blocked(core, tank.kind, tank.team))
        ground = level.blocked(core, "shell", tank.team) ? Ground::solid : Ground::river;
      for (const std::string_view name : classes) {
        if (name == "wall" && ground == Ground::solid) ground = Ground::wall;
        if (name != "king" && !name.ends_with("_king")) continue;
        const bool own = name == "king" ? defends : name == own_class;
        (own ? own_cells : enemy_cells).push_back(core.centre());
      }
    }
  }
  own_king_ = king_at(own_cells);
  enemy_king_ = king_at(enemy_cells);
  protect_walls_around(own_cells);
}

void TankNavGrid::protect_walls_around(const std::vector<Vec2>& cells) {
  for (const Vec2 cell : cells) {
    for (int y = -king_wall_depth; y <= king_wall_depth; ++y) {
      for (int x = -king_wall_depth; x <= king_wall_depth; ++x) {
        const auto near = index(cell + Vec2{static_cast<float>(x), static_cast<float>(y)});
        if (near && ground_[*near] == Ground::wall) ground_[*near] = Ground::solid;
      }
    }
  }
}

std::optional<std::size_t> TankNavGrid::index(Vec2 point) const {
  const int x = static_cast<int>(std::floor(point.x)) - first_.x;
  const int y = static_cast<int>(std::floor(point.y)) - first_.y;
  if (x < 0 || y < 0 || x >= width_ || y >= height_) return std::nullopt;
  return static_cast<std::size_t>(y * width_ + x);
}

Ground TankNavGrid::at(Vec2 point) const {
  const std::optional<std::size_t> found = index(point);
  return found ? ground_[*found] : Ground::solid;
}

Ground TankNavGrid::ahead(Vec2 node, Vec2 heading) const {
  const Vec2 front = node + heading * 1.5F;
  return std::max(at(front + across(heading) / 2), at(front - across(heading) / 2));
}

bool TankNavGrid::passable(Vec2 node) const {
  return std::ranges::all_of(headings, [&](Vec2 heading) {
    const Ground ground = at(node + (heading + across(heading)) / 2);
    return ground == Ground::open || ground == Ground::wall;
  });
}

bool TankNavGrid::clear_shot(Vec2 from, Vec2 heading, float distance) const {
  for (int flown = 1; static_cast<float>(flown) < distance; ++flown) {
    if (at(from + heading * static_cast<float>(flown)) >= Ground::wall) return false;
  }
  return true;
}

void TankNavGrid::plan(Vec2 target, const std::vector<Vec2>& enemies, std::uint64_t route_seed) {
  steps_.assign(ground_.size(), {});
  using Open = std::pair<float, Vec2>;
  const auto costlier = [](const Open& a, const Open& b) { return a.first > b.first; };
  std::priority_queue<Open, std::vector<Open>, decltype(costlier)> open;
  const auto offer = [&](Vec2 node, float cost, Order order) {
    const std::optional<std::size_t> found = index(node);
    if (!found || cost >= steps_[*found].cost) return;
    if (!passable(node)) return;
    steps_[*found] = {cost, order};
    open.emplace(cost, node);
  };

  for (const Vec2 heading : headings) {
    float cost = 0;
    Vec2 node = node_at(target);
    for (int range = 1; range < longest_shot && ahead(node, heading) != Ground::solid; ++range) {
      cost += range_cost + (ahead(node, heading) == Ground::wall ? wall_cost : 0);
      node += heading;
      offer(node + heading, cost, {-heading, true});
    }
  }

  while (!open.empty()) {
    const Open next = open.top();
    open.pop();
    const Vec2 node = next.second;
    if (next.first > steps_[index(node).value_or(0)].cost) continue;
    const bool taken = std::ranges::any_of(enemies, [&](Vec2 enemy) {
      return std::max(std::abs(enemy.x - node.x), std::abs(enemy.y - node.y)) < tank_width;
    });
    const float cost = next.first + 1 + random_route_cost(node, route_seed) + (taken ? enemy_cost : 0);
    for (const Vec2 heading : headings) {
      const Vec2 from = node - heading;
      offer(from, cost + (ahead(from, heading) == Ground::wall ? wall_cost : 0), {heading});
    }
  }
}

std::optional<TankNavGrid::Order> TankNavGrid::order_at(Vec2 node) const {
  const std::optional<std::size_t> found = index(node);
  if (!found || steps_.empty() || std::isinf(steps_[*found].cost)) return std::nullopt;
  return steps_[*found].order;
}

}  // namespace tilewire::bot
