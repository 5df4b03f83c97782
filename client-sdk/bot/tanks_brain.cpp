#include <algorithm>
#include <random>

#include "battlefield.hpp"
#include "brain.hpp"

namespace tilewire::bot {
namespace {

// Times, in seconds.
constexpr double plan_period = 0.3;
constexpr double patrol_period = 4;
/// Shells that meet cancel out, so two tanks could trade them for ever.
constexpr double longest_duel = 2;
constexpr double truce = 1;
/// Guards that never left could hold each other's attackers off until the time was up.
constexpr double longest_watch = 20;
constexpr double longest_stay = 3;
constexpr double escape_time = 0.6;

// Lengths, in tiles.
constexpr float duel_range = 10;
constexpr float half_tank = 0.95F;
/// An enemy this near to the king is worth turning back for.
constexpr float alarm_range = 20;
constexpr int patrol_range = 8;
constexpr float least_progress = 1.5F;
/// Within this of a lane's middle, a tank fits the lane and its shell hits both of the tiles ahead.
constexpr float lane_tolerance = 0.08F;
constexpr float tank_braking_distance = 0.3F;

/// Enough of the stick to turn a tank, and hardly to move it.
constexpr float nudge = 0.03F;
/// The game's first button.
constexpr Buttons trigger = 1;
/// A finger on the trigger once in this many ticks, so that two bots do not fire in step.
constexpr std::uint64_t trigger_odds = 5;

/// One in this many of a team stays at home, from its second player on.
constexpr std::ptrdiff_t players_for_each_guard = 3;

bool is_guard(const Client& client, Team team) {
  const auto seniors = std::ranges::count_if(client.players(), [&](const PlayerInfo& other) {
    return other.team == team && other.id < client.own_player_id();
  });
  return seniors % players_for_each_guard == 1;
}

class TanksBrain : public Brain {
 public:
  explicit TanksBrain(std::uint64_t seed) : random_(seed) {}

  Input think(const Client& client) override {
    const BodyView* tank = client.own_body();
    const Phase phase = client.status().phase;
    if (tank == nullptr || phase == Phase::countdown || phase == Phase::result) {
      field_.reset();
      return {};
    }
    now_ = static_cast<double>(number(client.tick())) / client.level().tick_rate();
    position_ = tank->position;
    if (!field_) begin_life();
    guards_ = now_ - born_ < longest_watch && is_guard(client, tank->team);
    look_for_enemies(client, tank->team);
    if (!field_ || now_ >= next_plan_) plan(field_.emplace(client, *tank));

    if (const std::optional<Input> input = escape()) return *input;
    if (const std::optional<Input> input = duel(*field_)) return *input;
    return follow_plan(*field_);
  }

 private:
  void begin_life() {
    born_ = now_;
    taste_ = random_();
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

  /// It takes the first target that it can reach.
  void plan(Battlefield& field) {
    next_plan_ = now_ + plan_period;
    for (const Vec2 target : targets(field)) {
      field.plan(target, enemies_, taste_);
      patrolling_ = target == patrol_;
      if (field.order_at(Battlefield::stop_at(position_))) return;
    }
    next_patrol_ = now_;
  }

  std::vector<Vec2> targets(const Battlefield& field) {
    const Vec2 home = field.own_king().value_or(position_);
    const bool stays_home = field.own_king() && (guards_ || !field.enemy_king());
    const auto from_home = [&](Vec2 point) { return length(point - home); };
    std::vector<Vec2> found;
    if (field.own_king() && !enemies_.empty()) {
      const Vec2 intruder = std::ranges::min(enemies_, {}, from_home);
      if (from_home(intruder) < alarm_range && (stays_home || from_home(position_) < from_home(intruder)))
        found.push_back(intruder);
    }
    if (!stays_home && field.enemy_king()) found.push_back(*field.enemy_king());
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

  /// Whatever has held it in one place for too long, it drives off and then tries another route.
  std::optional<Input> escape() {
    if (length(position_ - anchor_) > least_progress) {
      anchor_ = position_;
      anchored_ = now_;
    }
    if (now_ - anchored_ > longest_stay && now_ >= escape_ends_) {
      escape_ends_ = now_ + escape_time;
      escape_turn_ = (escape_turn_ + 1) % headings.size();
      taste_ = random_();
    }
    if (now_ >= escape_ends_) return std::nullopt;
    return Input{.move = headings[escape_turn_]};
  }

  /// Turns on the nearest enemy that a shell would hit.
  std::optional<Input> duel(const Battlefield& field) {
    if (now_ < truce_ends_) return std::nullopt;
    for (const Vec2 enemy : enemies_) {
      for (const Vec2 heading : headings) {
        const float range = dot(enemy - position_, heading);
        const float miss = length(enemy - position_ - heading * range);
        if (range <= 0 || range > duel_range || miss > half_tank) continue;
        if (!field.clear_shot(position_, heading, range - half_tank)) continue;
        if (now_ - duel_began_.value_or(now_) > longest_duel) truce_ends_ = now_ + truce;
        duel_began_ = now_ < truce_ends_ ? std::nullopt : std::optional(duel_began_.value_or(now_));
        return Input{.move = heading * nudge, .buttons = random_() % trigger_odds == 0 ? trigger : 0};
      }
    }
    duel_began_.reset();
    return std::nullopt;
  }

  Input follow_plan(const Battlefield& field) {
    const Vec2 stop = Battlefield::stop_at(position_);
    const std::optional<Battlefield::Order> order = field.order_at(stop);
    if (!order) return {};
    if (order->fire && patrolling_) {
      next_patrol_ = now_;
      return {};
    }
    const Vec2 to_stop = stop - position_;
    const Vec2 to_lane = to_stop - order->heading * dot(to_stop, order->heading);
    if (length(to_lane) > lane_tolerance)
      return {.move = unit(to_lane) * std::min(1.0F, length(to_lane) / tank_braking_distance)};
    if (order->fire) return {.move = order->heading * nudge, .buttons = trigger};
    return {.move = order->heading,
            .buttons = field.ahead(stop, order->heading) == Ground::wall ? trigger : 0};
  }

  std::mt19937_64 random_;
  double now_ = 0;
  double born_ = 0;
  Vec2 position_;
  bool guards_ = false;
  /// The nearest first.
  std::vector<Vec2> enemies_;

  std::optional<Battlefield> field_;
  double next_plan_ = 0;
  std::uint64_t taste_ = 0;
  Vec2 patrol_;
  double next_patrol_ = 0;
  bool patrolling_ = false;

  std::optional<double> duel_began_;
  double truce_ends_ = 0;

  /// Where it has been since `anchored_`.
  Vec2 anchor_;
  double anchored_ = 0;
  double escape_ends_ = 0;
  std::size_t escape_turn_ = 0;
};

}  // namespace

std::unique_ptr<Brain> tanks_brain(std::uint64_t seed) { return std::make_unique<TanksBrain>(seed); }

}  // namespace tilewire::bot
