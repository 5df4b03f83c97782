#include "battlefield.hpp"

#include <algorithm>
#include <queue>

namespace tilewire::bot {
namespace {

/// How far from the tank the map is read, which bounds the work on a huge one.
constexpr float map_range = 96;
constexpr int longest_shot = 16;
/// Walls this near to the own king are its shelter.
constexpr int shelter_depth = 2;

// Costs are in the time that it takes to drive one tile.
constexpr float wall_cost = 3;
constexpr float range_cost = 0.4F;
constexpr float enemy_cost = 6;
constexpr float most_distaste = 1.5F;
constexpr float district_size = 6;
constexpr float tank_width = 2;

Vec2 across(Vec2 heading) { return {-heading.y, heading.x}; }

/// The same all over a district, so that it changes the route and does not make it zigzag.
float distaste(Vec2 stop, std::uint64_t taste) {
  std::uint64_t mixed = taste;
  for (const float axis : {stop.x, stop.y}) {
    mixed = (mixed + static_cast<std::uint64_t>(std::lround(axis / district_size))) * 0x9E3779B97F4A7C15U;
    mixed ^= mixed >> 32;
  }
  return most_distaste * static_cast<float>(mixed % 256) / 256;
}

/// The stop in the midst of the first of these cells and its neighbours. A king is a tank's size.
std::optional<Vec2> king_at(const std::vector<Vec2>& cells) {
  if (cells.empty()) return std::nullopt;
  return cells.front() + Vec2{0.5F, 0.5F};
}

}  // namespace

Battlefield::Battlefield(const MatchView& view, const BodyView& tank) {
  const Level level = view.level();
  const Rect map = level.bounds();
  const Vec2 centre = stop_at(tank.position);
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
  spare_walls_round(own_cells);
}

void Battlefield::spare_walls_round(const std::vector<Vec2>& cells) {
  for (const Vec2 cell : cells) {
    for (int y = -shelter_depth; y <= shelter_depth; ++y) {
      for (int x = -shelter_depth; x <= shelter_depth; ++x) {
        const auto near = index(cell + Vec2{static_cast<float>(x), static_cast<float>(y)});
        if (near && ground_[*near] == Ground::wall) ground_[*near] = Ground::solid;
      }
    }
  }
}

std::optional<std::size_t> Battlefield::index(Vec2 point) const {
  const int x = static_cast<int>(std::floor(point.x)) - first_.x;
  const int y = static_cast<int>(std::floor(point.y)) - first_.y;
  if (x < 0 || y < 0 || x >= width_ || y >= height_) return std::nullopt;
  return static_cast<std::size_t>(y * width_ + x);
}

Ground Battlefield::at(Vec2 point) const {
  const std::optional<std::size_t> found = index(point);
  return found ? ground_[*found] : Ground::solid;
}

Ground Battlefield::ahead(Vec2 stop, Vec2 heading) const {
  const Vec2 front = stop + heading * 1.5F;
  return std::max(at(front + across(heading) / 2), at(front - across(heading) / 2));
}

bool Battlefield::passable(Vec2 stop) const {
  return std::ranges::all_of(headings, [&](Vec2 heading) {
    const Ground ground = at(stop + (heading + across(heading)) / 2);
    return ground == Ground::open || ground == Ground::wall;
  });
}

bool Battlefield::clear_shot(Vec2 from, Vec2 heading, float distance) const {
  for (int flown = 1; static_cast<float>(flown) < distance; ++flown) {
    if (at(from + heading * static_cast<float>(flown)) >= Ground::wall) return false;
  }
  return true;
}

void Battlefield::plan(Vec2 target, const std::vector<Vec2>& enemies, std::uint64_t taste) {
  steps_.assign(ground_.size(), {});
  using Open = std::pair<float, Vec2>;
  const auto dearer = [](const Open& a, const Open& b) { return a.first > b.first; };
  std::priority_queue<Open, std::vector<Open>, decltype(dearer)> open;
  const auto offer = [&](Vec2 stop, float cost, Order order) {
    const std::optional<std::size_t> found = index(stop);
    if (!found || cost >= steps_[*found].cost) return;
    if (!passable(stop)) return;
    steps_[*found] = {cost, order};
    open.emplace(cost, stop);
  };

  for (const Vec2 heading : headings) {
    float cost = 0;
    Vec2 stop = stop_at(target);
    for (int range = 1; range < longest_shot && ahead(stop, heading) != Ground::solid; ++range) {
      cost += range_cost + (ahead(stop, heading) == Ground::wall ? wall_cost : 0);
      stop += heading;
      offer(stop + heading, cost, {-heading, true});
    }
  }

  while (!open.empty()) {
    const Open next = open.top();
    open.pop();
    const Vec2 stop = next.second;
    if (next.first > steps_[index(stop).value_or(0)].cost) continue;
    const bool taken = std::ranges::any_of(enemies, [&](Vec2 enemy) {
      return std::max(std::abs(enemy.x - stop.x), std::abs(enemy.y - stop.y)) < tank_width;
    });
    const float cost = next.first + 1 + distaste(stop, taste) + (taken ? enemy_cost : 0);
    for (const Vec2 heading : headings) {
      const Vec2 from = stop - heading;
      offer(from, cost + (ahead(from, heading) == Ground::wall ? wall_cost : 0), {heading});
    }
  }
}

std::optional<Battlefield::Order> Battlefield::order_at(Vec2 stop) const {
  const std::optional<std::size_t> found = index(stop);
  if (!found || steps_.empty() || std::isinf(steps_[*found].cost)) return std::nullopt;
  return steps_[*found].order;
}

}  // namespace tilewire::bot
