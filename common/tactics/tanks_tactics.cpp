#include "tanks_tactics.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace tilewire::tactics {
namespace {

// Times, in seconds.
constexpr double survey_period = 5;
constexpr double patrol_period = 4;
/// Shells that collide destroy each other, so without a limit two tanks could fire at each other for ever.
constexpr double longest_duel = 2;
constexpr double duel_pause = 1;
/// If guards never left their king, both teams could hold off the attackers until time ran out.
constexpr double max_guard_time = 20;
constexpr double stuck_time = 3;
constexpr double escape_time = 0.6;

// Lengths, in tiles.
/// How far from the tank kings are looked for, which bounds the work on a huge map.
constexpr float survey_range = 96;
constexpr float duel_range = 10;
constexpr int longest_shot = 16;
constexpr float half_tank = 0.95F;
/// The bot turns back to defend when an enemy is this near to its king.
constexpr float alarm_range = 20;
constexpr int patrol_range = 8;
/// Walls this near to the bot's own king protect it, so it shoots them only if they stop it.
constexpr float king_wall_range = 4.5F;
constexpr float least_progress = 1.5F;
/// Within this distance of a lane's middle, a shell hits both of the tiles ahead.
constexpr float lane_tolerance = 0.08F;
constexpr float post_range = 0.4F;

// The unit of cost is the time that it takes to drive one tile.
constexpr float wall_cost = 3;
constexpr float range_cost = 0.4F;
/// Each side of the king gets a random cost of up to this, so that the attacks vary.
constexpr std::uint64_t max_side_cost = 16;

/// An input that is large enough to turn a tank, but hardly moves it.
constexpr float nudge = 0.03F;
/// The game's first button.
constexpr Buttons fire_button = 1;
/// In a duel the bot presses fire with a chance of 1 in this many each tick, so that two bots do not fire in
/// step.
constexpr std::uint64_t fire_odds = 5;
/// One in this many players of a team guards the king, starting with the team's second player.
constexpr int players_for_each_guard = 3;

constexpr std::array<Vec2, 4> headings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Ordered from the least obstructive to the most.
enum class Ground : std::uint8_t {
  open,
  river,  ///< Stops tanks, and not shells.
  wall,   ///< Stops both, until it is shot.
  solid,  ///< Stops both for good.
};

Ground ground_at(const Situation& now, Vec2 point) {
  const Cell cell = now.level.cell_at(point);
  const Rect core = Rect::around(now.level.area_of(cell).centre(), {0.5F, 0.5F});
  if (!now.level.blocked(core, "tank", now.team)) return Ground::open;
  if (!now.level.blocked(core, "shell", now.team)) return Ground::river;
  return std::ranges::count(now.level.classes(cell), "wall") > 0 ? Ground::wall : Ground::solid;
}

/// The worse of the two cells of a lane, at a distance along it.
Ground ground_in_lane(const Situation& now, Vec2 from, Vec2 heading, float distance) {
  const Vec2 middle = from + heading * distance;
  const Vec2 aside{heading.y / 2, heading.x / 2};
  return std::max(ground_at(now, middle + aside), ground_at(now, middle - aside));
}

bool has_clear_shot(const Situation& now, Vec2 heading, float distance) {
  for (int flown = 1; static_cast<float>(flown) < distance; ++flown) {
    if (ground_at(now, now.position() + heading * static_cast<float>(flown)) >= Ground::wall) return false;
  }
  return true;
}

bool has_walls(const Level& level) {
  try {
    level.has({}, "wall");
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Input TanksTactics::think(const Situation& now, std::string_view defender) {
  if (now.body != tank_) begin_life(now);
  if (now.seconds() >= next_survey_ && (!enemy_king_ || posts_.empty())) {
    next_survey_ = now.seconds() + survey_period;
    find_kings(now, defender);
    find_posts(now);
  }
  if (const std::optional<Input> input = escape(now)) return *input;
  if (const std::optional<Input> input = duel(now)) return *input;

  const bool guards =
      now.seconds() - born_ < max_guard_time && now.earlier_teammates % players_for_each_guard == 1;
  const bool stays_home = own_king_ && (guards || !enemy_king_);
  const auto nearest_to = [&](Vec2 point) {
    return std::ranges::min(now.enemies, {}, [&](Vec2 enemy) { return length(enemy - point); });
  };
  std::optional<Input> input;
  if (own_king_ && !now.enemies.empty()) {
    const Vec2 intruder = nearest_to(*own_king_);
    const float distance = length(intruder - *own_king_);
    if (distance < alarm_range && (stays_home || length(now.position() - *own_king_) < distance))
      input = hunt(now, intruder);
  }
  if (!input && !stays_home) input = attack(now);
  if (!input && !stays_home && !now.enemies.empty()) input = hunt(now, nearest_to(now.position()));
  return input ? *input : patrol(now);
}

void TanksTactics::begin_life(const Situation& now) {
  tank_ = now.body;
  born_ = anchored_ = next_survey_ = next_patrol_ = now.seconds();
  anchor_ = now.position();
  posts_.clear();
  through_walls_ = has_walls(now.level) ? WayOptions{{"wall"}} : WayOptions{};
}

void TanksTactics::find_kings(const Situation& now, std::string_view defender) {
  const Rect map = now.level.bounds();
  const Vec2 at = now.position();
  const Cell first =
      now.level.cell_at({std::max(map.x, at.x - survey_range), std::max(map.y, at.y - survey_range)});
  const Cell last = now.level.cell_at(
      {std::min(map.right(), at.x + survey_range), std::min(map.bottom(), at.y + survey_range)});
  const std::string team(now.level.name(now.team));
  own_king_.reset();
  enemy_king_.reset();
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      for (const std::string_view name : now.level.classes({x, y})) {
        if (name != "king" && !name.ends_with("_king")) continue;
        std::optional<Vec2>& king =
            (name == "king" ? defender == team : name == team + "_king") ? own_king_ : enemy_king_;
        // A king is 2 by 2 tiles, like a tank, and this is its top left cell.
        const Rect cell = now.level.area_of({x, y});
        if (!king) king = Vec2{cell.right(), cell.bottom()};
      }
    }
  }
}

void TanksTactics::find_posts(const Situation& now) {
  posts_.clear();
  if (!enemy_king_) return;
  for (const Vec2 outward : headings) {
    auto cost = static_cast<float>(random_() % max_side_cost);
    Ground nearer = Ground::solid;
    for (int range = 1; range <= longest_shot; ++range) {
      const auto distance = static_cast<float>(range);
      const Ground ground = ground_in_lane(now, *enemy_king_, outward, distance + 0.5F);
      if (ground == Ground::solid) break;
      cost += range_cost + (ground == Ground::wall ? wall_cost : 0);
      const Vec2 place = *enemy_king_ + outward * distance;
      const Vec2 way = place - now.position();
      if (range > 1 && ground != Ground::river && nearer != Ground::river)
        posts_.push_back({place, -outward, cost + std::abs(way.x) + std::abs(way.y)});
      nearer = ground;
    }
  }
  std::ranges::stable_sort(posts_, std::greater{}, &Post::cost);
}

/// If the tank has been in one place for too long, drives away, and then chooses its post anew.
std::optional<Input> TanksTactics::escape(const Situation& now) {
  if (length(now.position() - anchor_) > least_progress) {
    anchor_ = now.position();
    anchored_ = now.seconds();
  }
  if (now.seconds() - anchored_ > stuck_time && now.seconds() >= escape_ends_) {
    escape_ends_ = now.seconds() + escape_time;
    // It prefers a way that is free.
    const std::size_t first = random_() % headings.size();
    for (std::size_t i = 0; i < headings.size(); ++i) {
      escape_heading_ = headings[(first + i) % headings.size()];
      if (ground_in_lane(now, now.position(), escape_heading_, 1.5F) == Ground::open) break;
    }
    next_patrol_ = now.seconds();
    find_posts(now);
  }
  if (now.seconds() >= escape_ends_) return std::nullopt;
  return Input{.move = escape_heading_};
}

/// Turns toward the nearest enemy that a shell would hit, and fires.
std::optional<Input> TanksTactics::duel(const Situation& now) {
  if (now.seconds() < duel_pause_ends_) return std::nullopt;
  std::optional<Vec2> best;
  float least = duel_range;
  for (const Vec2 enemy : now.enemies) {
    for (const Vec2 heading : headings) {
      const float range = dot(enemy - now.position(), heading);
      const float miss = length(enemy - now.position() - heading * range);
      if (range <= 0 || range > least || miss > half_tank || !has_clear_shot(now, heading, range - half_tank))
        continue;
      least = range;
      best = heading;
    }
  }
  if (!best) {
    duel_began_.reset();
    return std::nullopt;
  }
  if (!duel_began_) duel_began_ = now.seconds();
  if (now.seconds() - *duel_began_ > longest_duel) {
    duel_pause_ends_ = now.seconds() + duel_pause;
    duel_began_.reset();
  }
  return Input{.move = *best * nudge, .buttons = random_() % fire_odds == 0 ? fire_button : 0};
}

std::optional<Input> TanksTactics::hunt(const Situation& now, Vec2 enemy) {
  if (now.seconds() < next_hunt_) return std::nullopt;
  const Way way = now.way_to(enemy, through_walls_);
  if (way.status != WayStatus::unreachable) return drive(now, way);
  next_hunt_ = now.seconds() + patrol_period;
  return std::nullopt;
}

std::optional<Input> TanksTactics::attack(const Situation& now) {
  if (posts_.empty()) return std::nullopt;
  const Post post = posts_.back();
  const Vec2 off = post.place - now.position();
  if (length(off) < post_range) {
    const Vec2 to_lane = off - post.heading * dot(off, post.heading);
    if (length(to_lane) > lane_tolerance) return Input{.move = to_lane / post_range};
    return Input{.move = post.heading * nudge, .buttons = fire_button};
  }
  const Way way = now.way_to(post.place, through_walls_);
  if (way.status == WayStatus::unreachable || way.status == WayStatus::arrived) posts_.pop_back();
  return drive(now, way);
}

Input TanksTactics::patrol(const Situation& now) {
  if (now.seconds() >= next_patrol_) {
    const auto offset = [&] { return static_cast<float>(random_() % (2 * patrol_range + 1)) - patrol_range; };
    patrol_ = own_king_.value_or(now.position()) + Vec2{offset(), offset()};
    next_patrol_ = now.seconds() + patrol_period;
  }
  const Way way = now.way_to(patrol_, {});
  if (way.status == WayStatus::arrived || way.status == WayStatus::unreachable) next_patrol_ = now.seconds();
  return way.input;
}

Input TanksTactics::drive(const Situation& now, const Way& way) const {
  Input input = way.input;
  const Vec2 heading = unit(input.move);
  if (heading == Vec2{}) return input;
  const bool is_home = own_king_ && length(now.position() - *own_king_) < king_wall_range;
  if (ground_in_lane(now, now.position(), heading, is_home ? half_tank : 1.5F) == Ground::wall)
    input.buttons |= fire_button;
  return input;
}

}  // namespace tilewire::tactics
