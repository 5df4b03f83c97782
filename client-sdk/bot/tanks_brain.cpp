#include <algorithm>
#include <random>

#include "brain.hpp"
#include "tank_nav_grid.hpp"

namespace tilewire::bot {
namespace {

// Times, in seconds.
constexpr double plan_period = 0.3;
constexpr double patrol_period = 4;
/// Shells that collide destroy each other, so without a limit two tanks could fire at each other for ever.
constexpr double longest_duel = 2;
constexpr double duel_pause = 1;
/// If guards never left their king, both teams could hold off the attackers until time ran out.
constexpr double max_guard_time = 20;
constexpr double stuck_time = 3;
constexpr double escape_time = 0.6;

// Lengths, in tiles.
constexpr float duel_range = 10;
constexpr float half_tank = 0.95F;
/// The bot turns back to defend when an enemy is this near to its king.
constexpr float alarm_range = 20;
constexpr int patrol_range = 8;
constexpr float least_progress = 1.5F;
/// Within this distance of a lane's middle, a tank fits the lane and its shell hits both of the tiles ahead.
constexpr float lane_tolerance = 0.08F;
constexpr float tank_braking_distance = 0.3F;

/// An input that is large enough to turn a tank, but hardly moves it.
constexpr float nudge = 0.03F;
/// The game's first button.
constexpr Buttons fire_button = 1;
/// In a duel the bot presses fire with a chance of 1 in this many each tick, so that two bots do not fire in
/// step.
constexpr std::uint64_t fire_odds = 5;

/// One in this many players of a team guards the king, starting with the team's second player.
constexpr std::ptrdiff_t players_for_each_guard = 3;

bool is_guard(const Client& client, Team team) {
  const auto earlier_teammates = std::ranges::count_if(client.players(), [&](const PlayerInfo& other) {
    return other.team == team && other.id < client.own_player_id();
  });
  return earlier_teammates % players_for_each_guard == 1;
}

class TanksBrain : public Brain {
 public:
  explicit TanksBrain(std::uint64_t seed) : random_(seed) {}

  Input think(const Client& client) override {
    const BodyView* tank = client.own_body();
    const Phase phase = client.status().phase;
    if (tank == nullptr || phase == Phase::countdown || phase == Phase::result) {
      grid_.reset();
      return {};
    }
    now_ = static_cast<double>(number(client.tick())) / client.level().tick_rate();
    position_ = tank->position;
    if (!grid_) begin_life();
    guards_ = now_ - born_ < max_guard_time && is_guard(client, tank->team);
    look_for_enemies(client, tank->team);
    if (!grid_ || now_ >= next_plan_) plan(grid_.emplace(client, *tank));

    if (const std::optional<Input> input = escape()) return *input;
    if (const std::optional<Input> input = duel(*grid_)) return *input;
    return follow_plan(*grid_);
  }

 private:
  void begin_life() {
    born_ = now_;
    route_seed_ = random_();
    anchor_ = position_;
    anchored_ = now_;
    next_patrol_ = now_;
  }

  void look_for_enemies(const Client& client, Team team) {
    enemies_.clear();
    for (const BodyView& body : client.bodies()) {
      if (body.kind == "tank" && body.team != team) enemies_.push_back(body.position);
    }
    std::ranges::sort(enemies_, {}, [&](Vec2 enemy) { return length(enemy - position_); });
  }

  /// Plans a route to the first of the targets that can be reached.
  void plan(TankNavGrid& grid) {
    next_plan_ = now_ + plan_period;
    for (const Vec2 target : targets(grid)) {
      grid.plan(target, enemies_, route_seed_);
      patrolling_ = target == patrol_;
      if (grid.order_at(TankNavGrid::node_at(position_))) return;
    }
    next_patrol_ = now_;
  }

  std::vector<Vec2> targets(const TankNavGrid& grid) {
    const Vec2 home = grid.own_king().value_or(position_);
    const bool stays_home = grid.own_king() && (guards_ || !grid.enemy_king());
    const auto from_home = [&](Vec2 point) { return length(point - home); };
    std::vector<Vec2> found;
    if (grid.own_king() && !enemies_.empty()) {
      const Vec2 intruder = std::ranges::min(enemies_, {}, from_home);
      if (from_home(intruder) < alarm_range && (stays_home || from_home(position_) < from_home(intruder)))
        found.push_back(intruder);
    }
    if (!stays_home && grid.enemy_king()) found.push_back(*grid.enemy_king());
    if (!stays_home && !enemies_.empty()) found.push_back(enemies_.front());
    if (now_ >= next_patrol_) {
      const auto offset = [&] {
        return static_cast<float>(random_() % (2 * patrol_range + 1)) - patrol_range;
      };
      patrol_ = home + Vec2{offset(), offset()};
      next_patrol_ = now_ + patrol_period;
    }
    found.push_back(patrol_);
    return found;
  }

  /// If the tank has been stuck in one place for too long, drives away and then tries another route.
  std::optional<Input> escape() {
    if (length(position_ - anchor_) > least_progress) {
      anchor_ = position_;
      anchored_ = now_;
    }
    if (now_ - anchored_ > stuck_time && now_ >= escape_ends_) {
      escape_ends_ = now_ + escape_time;
      escape_turn_ = (escape_turn_ + 1) % headings.size();
      route_seed_ = random_();
    }
    if (now_ >= escape_ends_) return std::nullopt;
    return Input{.move = headings[escape_turn_]};
  }

  /// Turns toward the nearest enemy that a shell would hit, and fires.
  std::optional<Input> duel(const TankNavGrid& grid) {
    if (now_ < duel_pause_ends_) return std::nullopt;
    for (const Vec2 enemy : enemies_) {
      for (const Vec2 heading : headings) {
        const float range = dot(enemy - position_, heading);
        const float miss = length(enemy - position_ - heading * range);
        if (range <= 0 || range > duel_range || miss > half_tank) continue;
        if (!grid.clear_shot(position_, heading, range - half_tank)) continue;
        if (now_ - duel_began_.value_or(now_) > longest_duel) duel_pause_ends_ = now_ + duel_pause;
        duel_began_ = now_ < duel_pause_ends_ ? std::nullopt : std::optional(duel_began_.value_or(now_));
        return Input{.move = heading * nudge, .buttons = random_() % fire_odds == 0 ? fire_button : 0};
      }
    }
    duel_began_.reset();
    return std::nullopt;
  }

  Input follow_plan(const TankNavGrid& grid) {
    const Vec2 node = TankNavGrid::node_at(position_);
    const std::optional<TankNavGrid::Order> order = grid.order_at(node);
    if (!order) return {};
    if (order->fire && patrolling_) {
      next_patrol_ = now_;
      return {};
    }
    const Vec2 to_node = node - position_;
    const Vec2 to_lane = to_node - order->heading * dot(to_node, order->heading);
    if (length(to_lane) > lane_tolerance)
      return {.move = unit(to_lane) * std::min(1.0F, length(to_lane) / tank_braking_distance)};
    if (order->fire) return {.move = order->heading * nudge, .buttons = fire_button};
    return {.move = order->heading,
            .buttons = grid.ahead(node, order->heading) == Ground::wall ? fire_button : 0};
  }

  std::mt19937_64 random_;
  double now_ = 0;
  double born_ = 0;
  Vec2 position_;
  bool guards_ = false;
  /// Sorted by distance, nearest first.
  std::vector<Vec2> enemies_;

  std::optional<TankNavGrid> grid_;
  double next_plan_ = 0;
  std::uint64_t route_seed_ = 0;
  Vec2 patrol_;
  double next_patrol_ = 0;
  bool patrolling_ = false;

  std::optional<double> duel_began_;
  double duel_pause_ends_ = 0;

  /// For detecting a stuck tank: it has stayed near this position since the time `anchored_`.
  Vec2 anchor_;
  double anchored_ = 0;
  double escape_ends_ = 0;
  std::size_t escape_turn_ = 0;
};

}  // namespace

std::unique_ptr<Brain> tanks_brain(std::uint64_t seed) { return std::make_unique<TanksBrain>(seed); }

}  // namespace tilewire::bot
