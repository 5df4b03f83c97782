// What `way_to` costs: 500 monsters chase 4 players, once by `way_to` and once steered straight. The two
// matches take turns, a few ticks at a time, so that a busy machine slows both alike.
#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "sim/math/random.hpp"
#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

constexpr std::size_t monsters = 500;
constexpr std::size_t players = 4;
constexpr std::size_t side = 96;
constexpr int seconds = 30;
constexpr int ticks_per_turn = 10;

constexpr const char* horde_game = R"(
  player = "hero"
  tiles.wall = {}
  kinds.hero = { circle = 0.4, move = { type = "top-down", speed = 6 }, collides = ["wall"] }
  kinds.monster = { circle = 0.4, move = { type = "top-down", speed = 4 } })";

double cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

/// Single tiles, scattered over a tenth of the map.
Rows pillars() {
  sim::Random random(1);
  Rows rows(side, std::string(side, ' '));
  for (std::string& row : rows) {
    for (char& cell : row) cell = random.chance(0.1) ? '#' : ' ';
  }
  return rows;
}

/// Rooms of 12 by 12 tiles, with a door 3 tiles wide in each wall.
Rows rooms() {
  constexpr std::size_t room = 12;
  sim::Random random(1);
  Rows rows(side, std::string(side, ' '));
  for (std::size_t line = room; line < side; line += room) {
    for (std::size_t start = 0; start < side; start += room) {
      const std::size_t door = 1 + random.index(room - 3);
      for (std::size_t i = 0; i < room; ++i) {
        if (i < door || i > door + 2) rows[line][start + i] = rows[start + i][line] = '#';
      }
    }
  }
  return rows;
}

class Chase {
 public:
  Chase(const Rows& rows, bool finds_ways) : table_(horde_game, rows), finds_ways_(finds_ways) {
    Match& match = table_.match();
    const auto place = [&] { return match.free_place("monster", match.level().bounds()); };
    for (std::size_t i = 0; i < players; ++i) heroes_.push_back(table_.join(place()));
    for (std::size_t i = 0; i < monsters; ++i)
      horde_.push_back(match.spawn({.kind = "monster", .at = place()}));
  }

  /// The players run at random and through the monsters, so they take the same ways in both matches.
  void run(int ticks) {
    const double start = cpu_seconds();
    for (int tick = 0; tick < ticks; ++tick) {
      for (const Body& hero : heroes_) {
        if (length(hero.velocity()) < 2 || random_.chance(1.0 / ticks_per_second))
          table_.input(hero, {.move = direction(static_cast<float>(random_.between(0, 360)))});
      }
      const double before = cpu_seconds();
      for (std::size_t i = 0; i < monsters; ++i) {
        const Body& monster = horde_[i];
        const Vec2 target = heroes_[i % players].position();
        monster.steer(finds_ways_ ? table_.match().way_to(monster, target).input
                                  : Input{.move = unit(target - monster.position())});
      }
      const double steering_time = cpu_seconds() - before;
      steering += steering_time;
      longest_steering = std::max(longest_steering, steering_time);
      table_.run(1);
    }
    total += cpu_seconds() - start;
  }

  /// The monsters that are within 12 tiles of their player.
  int close_monsters() const {
    int count = 0;
    for (std::size_t i = 0; i < monsters; ++i)
      count += length(horde_[i].position() - heroes_[i % players].position()) < 12 ? 1 : 0;
    return count;
  }

  // CPU time, in seconds.
  double total = 0;
  double steering = 0;
  double longest_steering = 0;

 private:
  MatchFixture table_;
  bool finds_ways_;
  sim::Random random_{1};
  std::vector<Body> heroes_;
  std::vector<Body> horde_;
};

void compare(const std::string& name, const Rows& rows) {
  Chase straight(rows, false);
  Chase found(rows, true);
  constexpr int ticks = seconds * ticks_per_second;
  for (int tick = 0; tick < ticks; tick += ticks_per_turn) {
    straight.run(ticks_per_turn);
    found.run(ticks_per_turn);
  }
  for (const auto& [how, chase] : {std::pair{"straight", &straight}, {"way_to", &found}}) {
    fmt::print("{:9}{:10}{:10.0f}{:10.0f}{:10.0f}{:8}{:8.2f}\n", name, how, chase->total / ticks * 1e6,
               chase->steering / ticks * 1e6, chase->longest_steering * 1e6, chase->close_monsters(),
               chase->total / straight.total);
  }
}

}  // namespace
}  // namespace tilewire::test

int main() {
  using namespace tilewire::test;
  fmt::print("{:19}{:>10}{:>10}{:>10}{:>8}{:>8}\n", "In microseconds", "a tick", "steering", "at most",
             "close", "ratio");
  compare("open", Rows(side, std::string(side, ' ')));
  compare("pillars", pillars());
  compare("rooms", rooms());
}
