#include "nav/top_down/lattice.hpp"

#include <algorithm>
#include <limits>

#include "sim/math/units.hpp"

namespace tilewire::nav {
namespace {

/// A long way is tested in stretches of twice this.
constexpr float sweep_reach = 0.75F;
/// A node that has been moved out of a wall is this far from it, where there is room.
constexpr float wall_distance = 0.018F;
constexpr int max_pushes = 6;
/// How far a node may move, as a share of the distance between two nodes.
constexpr float max_node_shift = 0.6F;
/// A body is at a point when its bounding box is this near to it.
constexpr float cover_slack = 0.1F;
/// The least distance that keeps a body from touching a crate, or what would remove it.
constexpr float contact_distance = 0.04F;
/// The distance that is kept from what would remove it, where there is room.
constexpr float safe_distance = 0.2F;
constexpr float danger_weight = 2;
constexpr float one_way_tolerance = 0.06F;
constexpr float crate_weight = 10;
constexpr float clearable_tile_weight = 0.6F;
constexpr float least_surface_speed = 0.02F;
constexpr int work_per_placing = 4;
constexpr int work_per_linking = 16;

/// A box catches on a corner that it overlaps at all. A circle slides past one.
float least_clearance(const Hull& hull) { return hull.radius > 0 ? -0.002F : 0.002F; }

bool is_wall(const Piece& piece) { return piece.role == Role::wall || piece.role == Role::deadly; }

bool holds(const Piece& piece, Vec2 point) {
  return sim::overlap(piece.bounds, Rect::around(point, {})) &&
         (piece.is_box || clearance({}, point, point, piece.shape, 0).distance <= 0);
}

}  // namespace

Lattice::Lattice(Scene& scene, const Profile& profile)
    : scene_(&scene),
      hull_(profile.mover->hull),
      clears_tiles_(profile.clearable != 0),
      pitch_{0.5F, scene.store->def().map.cell_height / 2},
      terrain_(scene, profile, sweep_reach + safe_distance) {
  for (std::size_t i = 0; i < lattice_steps.size(); ++i) {
    const Vec2 way = point_of(lattice_steps[i]);
    // A body with four directions takes a diagonal step only where it cannot do without.
    const bool is_staircase = profile.mover->directions == 4 && way.x != 0 && way.y != 0;
    step_lengths_[i] = is_staircase ? 1.2F * (pitch_.x + pitch_.y) : length(way);
  }
}

Cell Lattice::cell_at(Vec2 point) const {
  return {sim::nearest(point.x / pitch_.x), sim::nearest(point.y / pitch_.y)};
}

Vec2 Lattice::point_of(Cell cell) const {
  return {static_cast<float>(cell.x) * pitch_.x, static_cast<float>(cell.y) * pitch_.y};
}

float Lattice::least_distance(Cell a, Cell b) const {
  const auto across = static_cast<float>(std::abs(a.x - b.x));
  const auto down = static_cast<float>(std::abs(a.y - b.y));
  const float saving = std::max(0.0F, pitch_.x + pitch_.y - step_lengths_.back());
  return across * pitch_.x + down * pitch_.y - std::min(across, down) * saving;
}

bool Lattice::is_clear(const Hull& hull, Vec2 from, Vec2 to, Avoid avoid) {
  const float least = least_clearance(hull);
  const auto blocks = [&](const Piece& piece) {
    const auto comes_within = [&](float distance) {
      return clearance(hull, from, to, piece.shape, distance).distance < distance;
    };
    switch (piece.role) {
      case Role::wall: break;
      case Role::deadly:
        return comes_within(avoid == Avoid::all_that_costs ? safe_distance : contact_distance);
      case Role::one_way:
        if (to.y <= from.y || from.y + hull.extent().y > piece.bounds.y + one_way_tolerance) return false;
        break;
      case Role::clearable:
        if (avoid == Avoid::walls) return false;
        break;
      case Role::crate: return avoid >= Avoid::obstacles && comes_within(contact_distance);
      case Role::open:
        return avoid == Avoid::all_that_costs && piece.surface.speed < 1 &&
               clearance({}, from, to, piece.shape, 0).distance <= 0;
    }
    return comes_within(least);
  };
  const Vec2 way = to - from;
  const int stretches = 1 + static_cast<int>(std::max(std::abs(way.x), std::abs(way.y)) / (2 * sweep_reach));
  const Vec2 stretch = way / static_cast<float>(stretches);
  const Vec2 size = Vec2{std::abs(stretch.x), std::abs(stretch.y)} +
                    (hull.extent() + Vec2{safe_distance, safe_distance}) * 2;
  for (int i = 0; i < stretches; ++i) {
    const Vec2 middle = from + stretch * (static_cast<float>(i) + 0.5F);
    const Rect swept = Rect::around(middle, size);
    for (const Piece& piece : terrain_.around(middle)) {
      if (piece.bounds.overlaps(swept) && blocks(piece)) return false;
    }
  }
  return true;
}

std::optional<Vec2> Lattice::pushed_out(Vec2 place, Vec2 most) {
  const Vec2 start = place;
  std::optional<Clearance> last;
  for (int push = 0; push <= max_pushes; ++push) {
    const Rect own = Rect::around(place, (hull_.extent() + Vec2{contact_distance, contact_distance}) * 2);
    std::optional<Clearance> worst;
    for (const Piece& piece : terrain_.around(place)) {
      if (!is_wall(piece) || !piece.bounds.overlaps(own)) continue;
      const float least = piece.role == Role::deadly ? contact_distance : least_clearance(hull_);
      Clearance found = clearance(hull_, place, place, piece.shape, least);
      found.distance -= least;
      if (found.distance < 0 && (!worst || found.distance < worst->distance)) worst = found;
    }
    if (!worst) return place;
    // Between two walls, it goes to the middle.
    const bool is_squeezed = last && dot(last->away, worst->away) < -0.9F;
    place += worst->away * ((wall_distance - worst->distance) / (is_squeezed ? 2.0F : 1.0F));
    if (std::abs(place.x - start.x) > most.x || std::abs(place.y - start.y) > most.y) break;
    last = worst;
  }
  return std::nullopt;
}

Surface Lattice::surface_at(Vec2 point) {
  Surface found;
  if (!scene_->store->compiled().surfaces().any()) return found;
  for (const Piece& piece : terrain_.around(point)) {
    if (piece.role == Role::open && holds(piece, point)) found = piece.surface;
  }
  return found;
}

const Piece* Lattice::solid_body_at(Vec2 point) {
  for (const Piece& piece : terrain_.around(point)) {
    if (piece.is_of_body && piece.role == Role::wall && holds(piece, point)) return &piece;
  }
  return nullptr;
}

std::optional<Clearance> Lattice::way_to_touch(Vec2 place, const Piece& piece) {
  const float range = 1.5F * std::max(pitch_.x, pitch_.y);
  const Clearance way = clearance(hull_, place, place, piece.shape, range);
  if (way.distance > range) return std::nullopt;
  // A box that is off a corner would pass it.
  const Vec2 inside = place - way.away * (way.distance + wall_distance);
  if (clearance(hull_, inside, inside, piece.shape, 0).distance >= 0) return std::nullopt;
  if (way.distance > wall_distance &&
      !is_clear(place, place - way.away * (way.distance - wall_distance), Avoid::walls))
    return std::nullopt;
  return way;
}

std::vector<Cell> Lattice::nodes_beside(const Piece& piece) {
  const Vec2 reach = hull_.extent() + pitch_ * 2;
  const Rect& area = piece.bounds;
  const Rect& map = terrain_.bounds();
  const Cell first = cell_at(Vec2{std::max(area.x, map.x), std::max(area.y, map.y)} - reach);
  const Cell last =
      cell_at(Vec2{std::min(area.right(), map.right()), std::min(area.bottom(), map.bottom())} + reach);
  std::vector<Cell> cells;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (node({x, y}).weight > 0 && way_to_touch(node({x, y}).place, piece)) cells.push_back({x, y});
    }
  }
  return cells;
}

float Lattice::weight_at(Vec2 place) {
  // A fast surface is no reason for a detour, so that `least_distance` holds.
  const float speed = surface_at(place).speed;
  if (speed < least_surface_speed) return 0;
  float weight = 1 / std::min(1.0F, speed);
  for (const Piece& piece : terrain_.around(place)) {
    const auto is_within = [&](float distance) {
      return clearance(hull_, place, place, piece.shape, distance).distance < distance;
    };
    if (piece.role == Role::crate && is_within(contact_distance)) weight += crate_weight;
    if (piece.role == Role::clearable && is_within(0)) weight += clearable_tile_weight;
    if (piece.role == Role::deadly && is_within(safe_distance)) weight += danger_weight;
  }
  return weight;
}

const Lattice::Node& Lattice::node(Cell cell) {
  Node& found = nodes_[cell];
  if (found.is_placed) return found;
  found.is_placed = true;
  scene_->budget.spend(work_per_placing);
  if (!sim::overlap(terrain_.bounds(), Rect::around(point_of(cell), {}))) return found;
  if (const std::optional<Vec2> place = pushed_out(point_of(cell), pitch_ * max_node_shift)) {
    found.place = *place;
    found.weight = weight_at(*place);
  }
  return found;
}

bool Lattice::is_in_lane(Cell cell, Cell step) const {
  const auto is_aligned = [](int at, float extent, float pitch) {
    return (at & 1) == (static_cast<int>(std::ceil(extent / pitch)) & 1);
  };
  return step.x == 0 ? is_aligned(cell.x, hull_.extent().x, pitch_.x)
                     : step.y == 0 && is_aligned(cell.y, hull_.extent().y, pitch_.y);
}

void Lattice::link(Cell cell, Node& own) {
  own.is_linked = true;
  if (node(cell).weight == 0) return;
  scene_->budget.spend(work_per_linking);
  for (std::size_t i = 0; i < lattice_steps.size(); ++i) {
    const Cell step = lattice_steps[i];
    const Node& other = node({cell.x - step.x, cell.y - step.y});
    Avoid avoid = clears_tiles_ && is_in_lane(cell, step) ? Avoid::walls : Avoid::walls_and_clearable_tiles;
    // Only nodes have weights, so a diagonal step must not cut the corner of a crate for free.
    if (step.x != 0 && step.y != 0 && std::max(own.weight, other.weight) < crate_weight)
      avoid = Avoid::obstacles;
    if (other.weight == 0) continue;
    const auto bit = static_cast<std::uint8_t>(1U << i);
    if (is_clear(other.place, own.place, avoid)) {
      own.ways_in |= bit;
    } else if (find_bend(other.place, own.place)) {
      own.ways_in |= bit;
      own.bent_ways |= bit;
    }
  }
}

std::optional<Vec2> Lattice::find_bend(Vec2 from, Vec2 to) {
  scene_->budget.spend(work_per_placing);
  const std::optional<Vec2> middle = pushed_out((from + to) / 2, pitch_);
  for (const Vec2 bend : {middle.value_or(from), Vec2{from.x, to.y}, Vec2{to.x, from.y}}) {
    if (is_clear(from, bend, Avoid::obstacles) && is_clear(bend, to, Avoid::obstacles)) return bend;
  }
  return std::nullopt;
}

std::optional<Vec2> Lattice::bend_between(Cell from, Cell to) {
  const Node& end = linked_node(to);
  if (end.bent_ways == 0) return std::nullopt;
  const auto step =
      std::ranges::find(lattice_steps, Cell{to.x - from.x, to.y - from.y}) - lattice_steps.begin();
  return (end.bent_ways >> step & 1) != 0 ? find_bend(node(from).place, end.place) : std::nullopt;
}

std::optional<Vec2> Lattice::place_at(Vec2 point) {
  if (!sim::overlap(terrain_.bounds(), Rect::around(point, {}))) return std::nullopt;
  const Vec2 reach = hull_.extent() + Vec2{cover_slack, cover_slack};
  const auto sees_point = [&](Vec2 place) {
    const Rect line = sim::bounds(std::array{place, point});
    return std::ranges::none_of(terrain_.around(place), [&](const Piece& piece) {
      return is_wall(piece) && sim::overlap(piece.bounds, line) &&
             clearance({}, place, point, piece.shape, 0).distance < 0;
    });
  };
  std::optional<Vec2> best = pushed_out(point, reach);
  if (best && (best == point || sees_point(*best))) return best;

  best.reset();
  const Cell first = cell_at(point - reach);
  const Cell last = cell_at(point + reach);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const Node& near = node({x, y});
      const Vec2 way = near.place - point;
      if (near.weight == 0 || std::abs(way.x) > reach.x || std::abs(way.y) > reach.y) continue;
      if ((!best || length(way) < length(*best - point)) && sees_point(near.place)) best = near.place;
    }
  }
  return best;
}

std::optional<Cell> Lattice::node_near(Vec2 place) {
  const Cell middle = cell_at(place);
  const auto is_usable = [&](Cell cell) {
    return linked_node(cell).ways_in != 0 && is_clear(place, node(cell).place, Avoid::walls);
  };
  if (is_usable(middle)) return middle;
  std::optional<Cell> best;
  float least = std::numeric_limits<float>::infinity();
  for (int y = middle.y - 1; y <= middle.y + 1; ++y) {
    for (int x = middle.x - 1; x <= middle.x + 1; ++x) {
      if (node({x, y}).weight == 0) continue;
      const float distance =
          length(node({x, y}).place - place) + (is_usable({x, y}) ? 0 : 4 * length(pitch_));
      if (distance >= least) continue;
      least = distance;
      best = {x, y};
    }
  }
  return best;
}

Terrain::Change Lattice::refresh(const Rect& area) {
  const Terrain::Change change = terrain_.refresh(area);
  if (change == Terrain::Change::none) return change;
  const Vec2 reach = hull_.extent() + pitch_ * (3 + max_node_shift);
  const Cell first = cell_at(Vec2{area.x, area.y} - reach);
  const Cell last = cell_at(Vec2{area.right(), area.bottom()} + reach);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (Node* found = nodes_.find({x, y})) *found = {};
    }
  }
  return change;
}

}  // namespace tilewire::nav
