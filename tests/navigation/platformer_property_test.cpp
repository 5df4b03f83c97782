// On random maps, a platformer gets to the places that random play has reached, and is told of those that are
// too high or walled off.
#include <fmt/core.h>

#include <array>
#include <map>
#include <set>

#include "navigation/trip.hpp"
#include "sim/math/random.hpp"

namespace tilewire::test {
namespace {

constexpr int cave_width = 28;
constexpr int cave_height = 18;
constexpr Vec2 cave_start{1.5F, cave_height - 2};
constexpr float spring_speed = 22;

struct Jumper {
  const char* shape;
  const char* move;
  float gravity;
  float jump_speed;
  int jumps;
};

constexpr std::array<Jumper, 5> jumpers{{
    {"box = [0.75, 0.9]", "max_speed = 9, acceleration = 70, drag = 70, coyote_time = 0.08, jump_cut = 0.5",
     40, 14, 2},
    {"box = [0.8, 0.9]",
     "max_speed = 6, acceleration = 50, drag = 50, coyote_time = 0.05, drop_through = true", 30, 12, 1},
    {"box = [0.7, 1.5]",
     "max_speed = 7, acceleration = 30, drag = 12, coyote_time = 0.05, drop_through = true", 35, 15.5F, 1},
    {"box = [0.6, 0.8]", "climb_speed = 5", 10, 5.2F, 2},
    {"circle = 0.4", "max_speed = 8, acceleration = 60, drag = 60, coyote_time = 0.05", 40, 16.5F, 1},
}};

/// Grass is a ladder, and a coin is the one-way top of one. The bottom is open.
Rows random_cave(sim::Random& random) {
  Rows rows(cave_height, std::string(cave_width, ' '));
  rows.back() = std::string(cave_width, '#');
  const auto paint = [&](char tile, std::size_t x, std::size_t y, std::size_t width, std::size_t height) {
    for (std::size_t row = y; row < std::min<std::size_t>(y + height, cave_height); ++row)
      rows[row].replace(x, width, std::min(width, cave_width - x), tile);
  };
  const auto column = [&] { return 3 + random.index(cave_width - 3); };
  for (int pit = 0; pit < 2; ++pit) paint(' ', column(), cave_height - 1, 1 + random.index(4), 1);
  for (int floor = 0; floor < 13; ++floor)
    paint(floor % 3 == 0 ? '=' : '#', column(), 2 + random.index(cave_height - 4), 1 + random.index(6), 1);
  for (int wall = 0; wall < 3; ++wall)
    paint('#', column(), 3 + random.index(cave_height - 3), 1, 2 + random.index(8));
  // Some maps have a wall that is too high for most bodies, or a roof with one hole.
  if (random.chance(0.3)) paint('#', cave_width - 4 - random.index(6), random.index(2), 1, cave_height);
  if (random.chance(0.3)) {
    const std::size_t y = 2 + random.index(4);
    paint('#', 0, y, cave_width, 1);
    paint(' ', column(), y, random.index(3), 1);
  }
  for (std::size_t ladders = random.index(3); ladders > 0; --ladders) {
    const std::size_t x = column();
    const std::size_t y = 2 + random.index(cave_height - 7);
    paint('"', x, y, 1, std::min(4 + random.index(7), cave_height - 1 - y));
    if (random.chance(0.5)) rows[y][x] = 'o';
  }
  for (int tries = 0; tries < 40; ++tries) {
    const std::size_t x = column();
    const std::size_t y = 1 + random.index(cave_height - 1);
    if (rows[y][x] != '#' || rows[y - 1][x] != ' ') continue;
    const char tile = std::string_view("^/\\")[random.index(3)];
    rows[tile == '^' ? y : y - 1][x] = tile;
  }
  return rows;
}

/// The oracle for reachable places: the real body plays at random, each time from a place where it has
/// already come to rest.
std::vector<Vec2> places_reached_by_play(MatchFixture& table, sim::Random& random) {
  const Buttons jump = table.match().level().button("jump");
  std::vector<Vec2> places{cave_start};
  std::set<Cell> known;
  for (int attempt = 0; attempt < 250; ++attempt) {
    const std::size_t recent = places.size() - 1 - random.index(std::min<std::size_t>(places.size(), 4));
    const Body body = table.match().spawn(
        {.kind = "jumper", .at = places[random.chance(0.5) ? recent : random.index(places.size())]});
    table.run(2);
    Input input;
    for (std::size_t moves = 1 + random.index(4); moves > 0 && body.exists(); --moves) {
      if (input.move.x == 0 || random.chance(0.4)) input.move.x = static_cast<float>(random.index(3)) - 1;
      input.move.y = random.chance(0.3) ? -1.0F : (random.chance(0.15) ? 1.0F : 0.0F);
      body.steer({.move = input.move});
      table.run(1);
      if (body.exists()) body.steer({.move = input.move, .buttons = random.chance(0.7) ? jump : 0});
      table.run(8 + static_cast<int>(random.index(25)));
    }
    int ticks_at_rest = 0;
    for (int tick = 0; tick < 150 && ticks_at_rest < 5 && body.exists(); ++tick) {
      ticks_at_rest = length(body.velocity()) < 0.01F ? ticks_at_rest + 1 : 0;
      body.steer({});
      table.run(1);
    }
    if (!body.exists()) continue;
    if (ticks_at_rest == 5 && known.insert(table.match().level().cell_at(body.position())).second)
      places.push_back(body.position());
    table.match().remove(body);
  }
  return places;
}

/// The oracle for unreachable places: the cells that a point can get to, if it flies sideways as far as it
/// likes, and rises from near a floor, a ladder or a spring by more than the body can.
std::set<Cell> cells_within_reach(const Rows& rows, const Jumper& jumper) {
  const auto tile = [&](int x, int y) {
    const bool is_inside = x >= 0 && y >= 0 && x < cave_width && y < cave_height;
    return is_inside ? rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] : '!';
  };
  const auto height_of = [&](float speed) { return speed * speed / (2 * jumper.gravity); };
  const float jumps = static_cast<float>(jumper.jumps) * height_of(jumper.jump_speed);
  std::map<Cell, int> most_rise;
  std::vector<std::pair<Cell, int>> open{{{1, cave_height - 2}, 0}};
  while (!open.empty()) {
    auto [cell, rise] = open.back();
    open.pop_back();
    if (std::string_view("#^!").find(tile(cell.x, cell.y)) != std::string_view::npos) continue;
    for (int x = cell.x - 1; x <= cell.x + 1; ++x) {
      for (const char near : {tile(x, cell.y), tile(x, cell.y + 1)}) {
        const bool is_floor = near != ' ' && near != '!' && (near != '#' || tile(x, cell.y) != '#');
        if (is_floor)
          rise = std::max(rise, 1 + static_cast<int>(jumps + (near == '^' ? height_of(spring_speed) : 0)));
      }
    }
    if (most_rise.contains(cell) && most_rise[cell] >= rise) continue;
    most_rise[cell] = rise;
    for (const Cell next : {Cell{cell.x - 1, cell.y}, {cell.x + 1, cell.y}, {cell.x, cell.y + 1}})
      open.emplace_back(next, rise);
    if (rise > 0) open.emplace_back(Cell{cell.x, cell.y - 1}, rise - 1);
  }
  std::set<Cell> cells;
  for (const auto& [cell, rise] : most_rise) cells.insert({cell, {cell.x, cell.y - 1}});
  return cells;
}

/// The usual seeds, and those of maps that each need one skill.
std::set<std::uint64_t> seeds() {
  std::set<std::uint64_t> all{
      122,   // A jump in coyote time, out from under a roof and back onto it.
      181,   // A jump in coyote time over a wide gap.
      262,   // A jump over a pit, under a low roof.
      359,   // A round body that must roll further onto a spring than a box.
      404,   // A round body that would bounce off a corner.
      526,   // A jump that only a random maneuver finds.
      1124,  // Leaving a spring after its first way off has failed.
  };
  for (std::uint64_t seed = 0; seed < map_count(20); ++seed) all.insert(seed);
  return all;
}

TEST(PlatformerWays, LeadToEveryReachableTargetOnRandomMapsAndToNoOther) {
  int reachable = 0;
  int unreachable = 0;
  for (const std::uint64_t seed : seeds()) {
    sim::Random random(seed);
    const Jumper& jumper = jumpers[seed % jumpers.size()];
    const Rows rows = random_cave(random);
    MatchFixture table(fmt::format(R"(
      tick_rate = {}
      gravity = [0, {}]
      edge = {{ bottom = "open" }}
      tiles.wall = {{}}
      tiles.ledge = {{ one_way = true }}
      tiles.spring = {{ spring = [0, -{}] }}
      tiles.grass = {{ sensor = true, surface = {{ climb = true }} }}
      tiles.coin = {{ one_way = true, surface = {{ climb = true }} }}
      kinds.jumper = {{ {}, move = {{ type = "platformer", {}, jump_speed = {}, jumps = {} }} }})",
                                   seed % 4 == 3 ? 30 : 60, jumper.gravity, spring_speed, jumper.shape,
                                   jumper.move, jumper.jump_speed, jumper.jumps),
                       rows);
    SCOPED_TRACE(fmt::format("seed {}: {}, {}{}", seed, jumper.shape, jumper.move, picture_of(rows)));

    // The places that were found last are the hardest.
    const std::vector<Vec2> places = places_reached_by_play(table, random);
    for (std::size_t back = 1; back < places.size(); back += 1 + back / 3) {
      const Body body = table.match().spawn({.kind = "jumper", .at = cave_start});
      ++reachable;
      EXPECT_TRUE(gets_to(table, body, places[places.size() - back]));
      table.match().remove(body);
    }

    const std::set<Cell> possible = cells_within_reach(rows, jumper);
    const Body body = table.match().spawn({.kind = "jumper", .at = cave_start});
    for (int tries = 0, asked = 0; tries < 200 && asked < 5; ++tries) {
      const Cell cell{static_cast<int>(random.index(cave_width)),
                      static_cast<int>(random.index(cave_height))};
      if (possible.contains(cell) || table.match().level().has(cell, "wall")) continue;
      ++asked;
      ++unreachable;
      const Vec2 target = table.match().level().area_of(cell).centre();
      EXPECT_EQ(travel(table, body, target, 10), WayStatus::unreachable) << target;
    }
  }
  EXPECT_GT(reachable, 150);
  EXPECT_GT(unreachable, 10);
  RecordProperty("reachable", reachable);
  RecordProperty("unreachable", unreachable);
}

}  // namespace
}  // namespace tilewire::test
