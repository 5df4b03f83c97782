#include <algorithm>
#include <random>
#include <utility>

#include "brain.hpp"
#include "leap_graph.hpp"

namespace tilewire::bot {
namespace {

/// What the platformer does when the game file says nothing, for a runner that publishes no values.
constexpr Legs default_legs{.max_speed = 15.625F, .acceleration = 46.875F, .jump_speed = 6.25F, .jumps = 2};
constexpr float max_whim = 0.5F;
constexpr double replan_seconds = 0.2;
/// For this long after a jump the feet are still near the floor, and do not stand on it.
constexpr double takeoff_seconds = 0.1;
/// Feet are looked up a little above the floor that they rest on.
constexpr float sole = 0.05F;
/// Within this of its goal a bot goes straight for it.
constexpr Vec2 home_straight{1.5F, 1.3F};
constexpr float obstacle_reach = 1.2F;
constexpr Vec2 throwing_range{7, 0.8F};
/// A bot that has not left a circle of this radius in this time is stuck, and flails for a while.
constexpr float stuck_radius = 1.5F;
constexpr double stuck_seconds = 2;
constexpr double flail_seconds = 0.6;

Vec2 feet_of(const BodyView& body) { return {body.position.x, body.bounds.bottom() - sole}; }
bool within(Vec2 way, Vec2 reach) { return std::abs(way.x) < reach.x && std::abs(way.y) < reach.y; }
bool is_flag(const BodyView& body) { return body.kind == "flag" && !body.text("state").empty(); }
bool is_enemy(const BodyView& body, const BodyView& own) {
  return body.player != PlayerId::none && body.team != own.team;
}
/// Enemies, crates and platforms: all but allies, flags and shots.
bool is_solid(const BodyView& body, const BodyView& own) {
  if (body.player != PlayerId::none) return is_enemy(body, own);
  return body.owner == PlayerId::none && body.kind != "flag";
}

Legs legs_of(const BodyView& own) {
  const auto value = [&](std::string_view name, float otherwise) {
    return own.values->contains(name) ? static_cast<float>(std::clamp(own.number(name), 0.0, 1000.0))
                                      : otherwise;
  };
  constexpr float most_jumps = 4;
  return {{own.bounds.width, own.bounds.height},
          value("max_speed", default_legs.max_speed),
          value("acceleration", default_legs.acceleration),
          value("jump_speed", default_legs.jump_speed),
          static_cast<int>(std::clamp(value("jumps", default_legs.jumps), 0.0F, most_jumps)),
          value("spring_speed", 0)};
}

/// Where the bot should be, by the state of the two flags.
std::optional<Vec2> choose_goal(const Client& client, const BodyView& own) {
  const BodyView* ours = nullptr;
  const BodyView* theirs = nullptr;
  for (const BodyView& body : client.bodies()) {
    if (is_flag(body)) (body.team == own.team ? ours : theirs) = &body;
  }
  if (ours == nullptr || theirs == nullptr) return std::nullopt;
  const auto place_of = [&](const BodyView& flag) {
    const BodyView* carrier = flag.carrier != BodyId::none ? client.body(flag.carrier) : nullptr;
    return feet_of(carrier != nullptr ? *carrier : flag);
  };
  const Vec2 stand{static_cast<float>(ours->number("home_x")),
                   static_cast<float>(ours->number("home_y")) + ours->bounds.height / 2 - sole};
  const bool ours_home = ours->text("state") == "home";

  if (theirs->carrier == own.id) {
    const bool alone = std::ranges::count(client.players(), own.team, &PlayerInfo::team) == 1;
    const bool can_score = ours_home || number_in(client.values(), "standoff") != 0;
    return !can_score && alone ? place_of(*ours) : stand;
  }
  // With an ally carrying, the best place is the enemy's stand: their flag comes back there after the
  // capture.
  const bool ally_carries = theirs->carrier != BodyId::none;
  const auto distance = [&](const BodyView& flag) { return length(flag.position - own.position); };
  if (!ours_home && (ally_carries || distance(*ours) < distance(*theirs))) return place_of(*ours);
  if (!ally_carries) return place_of(*theirs);
  return Vec2{static_cast<float>(theirs->number("home_x")), static_cast<float>(theirs->number("home_y"))};
}

class FlagsPlayer : public Brain {
 public:
  explicit FlagsPlayer(std::uint64_t seed) : random_(seed) {}

  Input think(const Client& client) override {
    const BodyView* own = client.own_body();
    const Phase phase = client.status().phase;
    now_ = static_cast<double>(number(client.tick())) / client.level().tick_rate();
    const std::optional<Vec2> goal = own != nullptr ? choose_goal(client, *own) : std::nullopt;
    if (!goal || phase == Phase::countdown || phase == Phase::result) {
      leap_.reset();
      moved_at_ = now_;
      return {};
    }
    if (!graph_) {
      graph_.emplace(Footing(client.level(), own->kind, legs_of(*own)), [&] { return chance() * max_whim; });
    }
    graph_->head_for(*goal);

    const bool standing = stands(client, *own);
    watch_progress(*own, *goal);
    plan(*graph_, *own, *goal, standing);
    Input input{.move = {leap_ ? leap_->steer(feet_of(*own)) : 0, 0}};
    if (standing && jumps_due_ == 0 && obstructed(client, *own, input.move.x)) hop();
    if (holds_jump(*own, standing)) input.buttons |= client.level().button("jump");
    if (has_target(client, *own) && std::ranges::count(client.level().buttons(), "fire") > 0)
      input.buttons |= client.level().button("fire");
    return input;
  }

 private:
  float chance() { return static_cast<float>(random_() % 1000) / 1000; }

  bool stands(const Client& client, const BodyView& own) const {
    if (now_ < jumped_at_ + takeoff_seconds || !graph_) return false;
    const Vec2 feet = feet_of(own);
    // Running up a slope is the only way to rise and stand.
    if (-own.velocity.y > std::abs(own.velocity.x) + 1) return false;
    const auto holds_up = [&](const BodyView& body) {
      return is_solid(body, own) && within({body.position.x - feet.x, body.bounds.y - feet.y},
                                           {(body.bounds.width + own.bounds.width) / 2, 3 * sole});
    };
    const Footing& footing = graph_->footing();
    return (footing.stands(feet) && !footing.springs(feet)) || std::ranges::any_of(client.bodies(), holds_up);
  }

  // The graph knows only the tiles, so bodies can still pen a bot in.
  void watch_progress(const BodyView& own, Vec2 goal) {
    if (length(own.position - anchor_) > stuck_radius || within(goal - feet_of(own), home_straight)) {
      anchor_ = own.position;
      moved_at_ = now_;
    }
    if (now_ < moved_at_ + stuck_seconds) return;
    moved_at_ = now_;
    constexpr float flail_reach = 4;
    leap_ = Leap{feet_of(own) + Vec2{chance() < 0.5F ? -flail_reach : flail_reach, 0}};
    jumps_due_ = static_cast<int>(random_() % 3);
    replan_at_ = now_ + flail_seconds;
  }

  void plan(const LeapGraph& graph, const BodyView& own, Vec2 goal, bool standing) {
    const Legs& legs = graph.footing().legs();
    const Vec2 feet = feet_of(own);
    const bool was_thrown = std::exchange(thrown_, -own.velocity.y > legs.jump_speed + 1);
    const bool landed = !std::exchange(stood_, standing) && standing;
    const bool due = standing && (landed || !leap_ || leap_->reached(feet) || now_ >= replan_at_);
    if (!due && (!thrown_ || was_thrown)) return;

    replan_at_ = now_ + replan_seconds;
    leap_ = Leap{goal};
    if (!standing || !within(goal - feet, home_straight)) {
      const Pose pose{feet, {own.velocity.x, standing ? 0 : own.velocity.y}};
      if (const auto step = graph.next(pose, standing ? legs.jumps : 0)) leap_ = step->leap;
    }
    jumps_due_ = leap_->jumps;
  }

  static bool obstructed(const Client& client, const BodyView& own, float move) {
    return std::ranges::any_of(client.bodies(), [&](const BodyView& body) {
      const Vec2 way = body.position - own.position;
      return is_solid(body, own) && body.type == BodyType::dynamic && way.x * move > 0 &&
             within(way, {obstacle_reach, own.bounds.height * 0.9F});
    });
  }

  /// Two enemies who always jumped alike would meet again in the air.
  void hop() { jumps_due_ = chance() < 0.5F ? 1 : 2; }

  /// The button is held while rising, for the full height, and let go for a tick before the next jump.
  bool holds_jump(const BodyView& own, bool standing) {
    const bool rising = !standing && (own.velocity.y < 0 || now_ < jumped_at_ + takeoff_seconds);
    if (holding_) {
      holding_ = rising;
    } else if (jumps_due_ > 0 && !rising) {
      --jumps_due_;
      jumped_at_ = now_;
      holding_ = true;
    }
    return holding_;
  }

  static bool has_target(const Client& client, const BodyView& own) {
    return std::ranges::any_of(client.bodies(), [&](const BodyView& body) {
      const Vec2 way = body.position - own.position;
      return is_enemy(body, own) && within(way, throwing_range) && dot(way, direction(own.angle)) > 0;
    });
  }

  std::mt19937_64 random_;
  std::optional<LeapGraph> graph_;
  std::optional<Leap> leap_;
  int jumps_due_ = 0;
  bool holding_ = false;
  bool stood_ = false;
  bool thrown_ = false;
  Vec2 anchor_;
  /// Times are in seconds of the match.
  double now_ = 0;
  double jumped_at_ = 0;
  double replan_at_ = 0;
  double moved_at_ = 0;
};

}  // namespace

std::unique_ptr<Brain> flags_brain(std::uint64_t seed) { return std::make_unique<FlagsPlayer>(seed); }

}  // namespace tilewire::bot
