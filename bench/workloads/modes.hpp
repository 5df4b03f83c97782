// The rules of three workloads: idle bodies, a bullet hell and a horde. The benchmark and the tests share
// them.
#pragma once

#include <algorithm>
#include <cmath>
#include <deque>
#include <string>
#include <vector>

#include "tilewire/mode.hpp"

namespace tilewire::workloads {

/// One player among `count` bodies of the kind `kind`, on a grid, 2 tiles apart. The player touches none.
class Idle : public Mode {
 public:
  static constexpr const char* game = R"(size = [360, 360]
    player = "hero"
    kinds.hero = { circle = 0.3, move = { type = "top-down", speed = 6 }, contacts = ["coin", "crate"] }
    kinds.coin = { circle = 0.3, sensor = true, body = "static" }
    kinds.crate = { box = [0.9, 0.9], damping = 4 }
  )";

  Idle(std::string kind, int count) : kind_(std::move(kind)), count_(count) {}

  void on_start(Match& match) override {
    const int columns = static_cast<int>(std::ceil(std::sqrt(count_)));
    const int first = 90 - columns / 2;
    for (int i = 0; i < count_; ++i) {
      const Cell cell{first + i % columns, first + i / columns};
      match.spawn({.kind = kind_, .at = Vec2{static_cast<float>(cell.x), static_cast<float>(cell.y)} * 2});
    }
  }

  void on_join(Match& /*match*/, const Player& player) override { player.spawn({.at = Vec2{175, 181}}); }

  /// Up and down a lane between the bodies.
  static Vec2 walk(Tick tick) { return {number(tick) / 120 % 2 == 0 ? 1.0F : -1.0F, 0}; }

 private:
  std::string kind_;
  int count_;
};

/// A ring of 50 bullets every 6 ticks, from a new place each time. They last 4 s, so 2,000 are alive.
class BulletHell : public Mode {
 public:
  static constexpr const char* game = R"(size = [60, 60]
    player = "hero"
    kinds.hero = { circle = 0.4, move = { type = "top-down", speed = 6 } }
    kinds.bullet = { circle = 0.15, collides = [], contacts = ["hero"], lifetime = 4 }
  )";
  static constexpr const char* measured_kind = "bullet";

  void on_tick(Match& match) override {
    if (number(match.tick()) % 6 != 0) return;
    const Vec2 centre{static_cast<float>(match.random(20, 40)), static_cast<float>(match.random(20, 40))};
    const auto first = static_cast<float>(match.random(0, 360));
    for (int i = 0; i < 50; ++i) {
      const float angle = first + static_cast<float>(i) * 360 / 50;
      match.spawn({.kind = measured_kind, .at = centre, .velocity = direction(angle) * 6, .angle = angle});
    }
  }

  void on_join(Match& match, const Player& player) override {
    player.spawn({.at = match.free_place("hero", {20, 20, 20, 20})});
  }
};

/// Enemies that walk at the nearest player, and block each other. In each second, the 20 oldest are replaced.
class Horde : public Mode {
 public:
  static constexpr const char* game = R"(size = [60, 60]
    player = "hero"
    kinds.hero = { circle = 0.4, move = { type = "top-down", speed = 6 } }
    kinds.enemy = { circle = 0.3, move = { type = "top-down", speed = 3 } }
  )";
  static constexpr const char* measured_kind = "enemy";

  explicit Horde(int count) : count_(count) {}

  void on_start(Match& match) override {
    for (int i = 0; i < count_; ++i) add_enemy(match);
  }

  void on_tick(Match& match) override {
    if (number(match.tick()) % 3 == 0) {
      match.remove(enemies_.front());
      enemies_.pop_front();
      add_enemy(match);
    }
    std::vector<Vec2> targets;
    for (const Body& hero : match.bodies("hero")) targets.push_back(hero.position());
    if (targets.empty()) return;
    for (const Body& enemy : enemies_) {
      const Vec2 at = enemy.position();
      const Vec2 target = std::ranges::min(targets, {}, [&](Vec2 each) { return length(each - at); });
      enemy.steer({.move = unit(target - at)});
    }
  }

 private:
  void add_enemy(Match& match) {
    enemies_.push_back(
        match.spawn({.kind = measured_kind, .at = match.free_place(measured_kind, {1, 1, 58, 58})}));
  }

  int count_;
  std::deque<Body> enemies_;
};

}  // namespace tilewire::workloads
