// On random maps, a top-down body gets to every target that a flood fill reaches, and is told of the others.
#include <fmt/core.h>

#include <array>

#include "navigation/trip.hpp"
#include "sim/math/random.hpp"

namespace tilewire::test {
namespace {

constexpr int room_width = 22;
constexpr int room_height = 16;

/// The oracle. It tries the body's shape at every eighth of a tile, with the geometry of the real step.
class Flood {
 public:
  static constexpr int per_tile = 8;

  Flood(const sim::BodyStore& store, const sim::Body& body, float growth, Vec2 start)
      : store_(&store), body_(&body), growth_(growth) {
    std::vector<Cell> open{{static_cast<int>(start.x * per_tile), static_cast<int>(start.y * per_tile)}};
    while (!open.empty()) {
      const Cell cell = open.back();
      open.pop_back();
      char& mark = marks_[index_of(cell)];
      if (mark != 0) continue;
      mark = fits(point_of(cell)) ? 'y' : 'n';
      if (mark == 'n') continue;
      for (const Cell step : {Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
        open.push_back({cell.x + step.x, cell.y + step.y});
    }
  }

  static Vec2 point_of(Cell cell) {
    return Vec2{static_cast<float>(cell.x), static_cast<float>(cell.y)} / per_tile;
  }
  bool reaches(Cell cell) const { return marks_[index_of(cell)] == 'y'; }
  /// Whether the body gets to a place where its bounding box is near the cell.
  bool comes_near(Cell cell, float half_size) const {
    const int range = static_cast<int>((half_size + 0.3F) * per_tile);
    for (int y = std::max(0, cell.y - range); y <= std::min(room_height * per_tile, cell.y + range); ++y) {
      for (int x = std::max(0, cell.x - range); x <= std::min(room_width * per_tile, cell.x + range); ++x) {
        if (reaches({x, y})) return true;
      }
    }
    return false;
  }

  static bool fits(const sim::BodyStore& store, const sim::Body& body, Vec2 place, float growth) {
    const Rect box = sim::grown(sim::moved(sim::bounds(body.kind->shape), place), growth);
    const sim::Convex shape =
        body.kind->is_round() ? sim::Convex::circle(place, box.width / 2) : sim::Convex::box(box);
    if (!sim::contains(store.def().map.bounds(), box) ||
        store.tiles().touches(shape, store.tiles().stopping(body.properties.filter)))
      return false;
    return std::ranges::none_of(store.bodies(), [&](const sim::Body* other) {
      return other != &body && sim::overlap(other->bounds(), box) &&
             sim::intersect(shape, other->piece(other->kind->shape[0]));
    });
  }

 private:
  static std::size_t index_of(Cell cell) {
    return static_cast<std::size_t>(cell.y * (room_width * per_tile + 1) + cell.x);
  }
  bool fits(Vec2 place) const { return fits(*store_, *body_, place, growth_); }

  const sim::BodyStore* store_;
  const sim::Body* body_;
  float growth_;
  std::string marks_ = std::string(index_of({0, room_height* per_tile + 1}), 0);
};

Rows random_room(sim::Random& random, double density) {
  Rows rows(room_height, std::string(room_width, ' '));
  const auto paint = [&](char tile, std::size_t length) {
    const bool across = random.chance(0.5);
    for (std::size_t x = random.index(room_width), y = random.index(room_height);
         length > 0 && x < room_width && y < room_height; --length, ++(across ? x : y))
      rows[y][x] = tile;
  };
  for (int patch = 0; patch < 30; ++patch) paint(patch % 3 == 0 ? 'o' : '"', 6);
  for (int wall = 0; wall < density * 80; ++wall) {
    const char tile = std::string_view("####%~/\\")[random.index(8)];
    paint(tile, tile == '/' || tile == '\\' ? 1 : 1 + random.index(8));
  }
  return rows;
}

TEST(TopDownWays, LeadToEveryReachableTargetOnRandomMapsAndToNoOther) {
  const std::array shapes{"box = [1, 1]", "circle = 0.4",     "box = [0.6, 0.6]", "box = [1.8, 1.8]",
                          "circle = 0.7", "box = [0.8, 1.6]", "circle = 0.2"};
  const std::array moves{"speed = 6",
                         "speed = 6, directions = 4",
                         "speed = 9, directions = 8",
                         "speed = 8, acceleration = 12, drag = 4",
                         "speed = 5, acceleration = 20, drag = 20, directions = 4",
                         "speed = 20"};
  int reachable = 0;
  int unreachable = 0;
  for (std::uint64_t seed = 0; seed < map_count(84); ++seed) {
    sim::Random random(seed);
    const std::string shape = shapes[seed % shapes.size()];
    const std::string move = moves[seed % moves.size()];
    const Rows rows =
        random_room(random, shape.find("1.") != std::string::npos ? 0.25 : random.between(0.3, 0.8));
    // The river stops only the blue team. Grass is ice, and coins are mud.
    MatchFixture table(fmt::format(R"(
      tick_rate = {}
      teams = ["red", "blue"]
      tiles.wall = {{}}
      tiles.steel = {{}}
      tiles.river = {{ team = "red", collides = ["enemy:walker"] }}
      tiles.grass = {{ sensor = true, surface = {{ grip = 0.1 }} }}
      tiles.coin = {{ sensor = true, surface = {{ speed = 0.5 }} }}
      kinds.pillar = {{ circle = 0.6, body = "static" }}
      kinds.beam = {{ box = [3, 0.3], body = "static" }}
      kinds.walker = {{ {}, move = {{ type = "top-down", {} }} }})",
                                   seed % 5 == 4 ? 30 : 60, shape, move),
                       rows);
    SCOPED_TRACE(fmt::format("seed {}: {}, {}{}", seed, shape, move, picture_of(rows)));
    const auto random_cell = [&] {
      return Cell{static_cast<int>(random.index(room_width * Flood::per_tile)),
                  static_cast<int>(random.index(room_height * Flood::per_tile))};
    };
    for (const char* kind : {"pillar", "pillar", "beam", "beam"}) {
      table.match().spawn({.kind = kind,
                           .at = Flood::point_of(random_cell()),
                           .angle = 30 * static_cast<float>(random.index(6))});
    }
    const Team team = table.match().level().team(random.chance(0.5) ? "red" : "blue");
    const Body walker = table.match().spawn({.kind = "walker", .team = team});
    const sim::BodyStore& store = table.state.world().store();
    const sim::Body& body = *store.find(walker.id());
    const auto free_cell = [&] {
      Cell cell = random_cell();
      while (!Flood::fits(store, body, Flood::point_of(cell), 0.02F)) cell = random_cell();
      return cell;
    };
    const Vec2 start = Flood::point_of(free_cell());
    // A slightly larger body surely gets to these places, and a smaller one to all that the real one can.
    const Flood surely(store, body, 0.015F, start);
    const Flood possibly(store, body, -0.1F, start);
    walker.teleport(start);
    for (int trip = 0; trip < 8; ++trip) {
      const Cell cell = free_cell();
      const Vec2 target = Flood::point_of(cell);
      if (surely.reaches(cell)) {
        ++reachable;
        EXPECT_TRUE(gets_to(table, walker, target));
      } else if (!possibly.comes_near(cell, std::max(walker.bounds().width, walker.bounds().height) / 2)) {
        ++unreachable;
        EXPECT_EQ(travel(table, walker, target, 1), WayStatus::unreachable) << walker.position() << target;
      }
    }
  }
  EXPECT_GT(reachable, 300);
  EXPECT_GT(unreachable, 60);
  RecordProperty("reachable", reachable);
  RecordProperty("unreachable", unreachable);
}

}  // namespace
}  // namespace tilewire::test
