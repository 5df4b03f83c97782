#include "flags_tactics.hpp"

#include <algorithm>

namespace tilewire::tactics {
namespace {

constexpr Vec2 throwing_range{7, 0.8F};
/// A bot that has not left a circle of this radius in this time is stuck, and briefly runs elsewhere.
constexpr float stuck_radius = 1.5F;
constexpr double seconds_until_stuck = 2;
constexpr double escape_seconds = 0.8;
constexpr Vec2 escape_way{4, -1.5F};

/// The bounds of what the bot should go to.
Rect choose_goal(const Situation& now, const FlagsState& flags) {
  const auto& [ours, theirs, standoff] = flags;
  if (theirs.carrier == now.body)
    return !ours.is_home && !standoff && now.team_size == 1 ? ours.place : ours.stand;
  const bool ally_carries = theirs.carrier != BodyId::none;
  const auto distance = [&](const FlagState& flag) { return length(flag.place.centre() - now.position()); };
  if (!ours.is_home && (ally_carries || distance(ours) < distance(theirs))) return ours.place;
  // While an ally carries the enemy's flag, the best place is the enemy's stand, because the flag returns
  // there after the capture.
  return ally_carries ? theirs.stand : theirs.place;
}

bool has_enemy_ahead(const Situation& now) {
  return std::ranges::any_of(now.enemies, [&](Vec2 enemy) {
    const Vec2 way = enemy - now.position();
    return std::abs(way.x) < throwing_range.x && std::abs(way.y) < throwing_range.y &&
           dot(way, direction(now.angle)) > 0;
  });
}

}  // namespace

Input FlagsTactics::think(const Situation& now, const FlagsState& flags) {
  const double seconds = now.seconds();
  const auto way_to = [&](const Rect& goal) {
    return now.way_to({goal.centre().x, goal.bottom() - now.bounds.height / 2}, {});
  };
  Way way = seconds < escape_ends_ ? now.way_to(escape_to_, {}) : way_to(choose_goal(now, flags));
  if (seconds < escape_ends_ && way.status == WayStatus::unreachable) escape_ends_ = moved_at_ = 0;

  const bool has_paused = seconds - thought_at_ > escape_seconds;
  thought_at_ = seconds;
  if (has_paused || way.status == WayStatus::arrived || length(now.position() - anchor_) > stuck_radius) {
    anchor_ = now.position();
    moved_at_ = seconds;
  } else if (seconds > moved_at_ + seconds_until_stuck) {
    moved_at_ = seconds;
    escape_ends_ = seconds + escape_seconds;
    const auto share = [&] { return static_cast<float>(random_() % 101) / 100; };
    escape_to_ = now.position() + Vec2{escape_way.x * (2 * share() - 1), escape_way.y * share()};
  }

  if (has_enemy_ahead(now) && std::ranges::count(now.level.buttons(), "fire") > 0)
    way.input.buttons |= now.level.button("fire");
  return way.input;
}

}  // namespace tilewire::tactics
