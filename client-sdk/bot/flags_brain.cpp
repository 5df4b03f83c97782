#include <algorithm>
#include <random>
#include <utility>

#include "brain.hpp"
#include "nav_graph.hpp"

namespace tilewire::bot {
namespace {

/// The platformer controller's defaults, used if the runner's values do not give its movement settings.
constexpr MoveStats default_stats{
    .max_speed = 15.625F, .acceleration = 46.875F, .jump_speed = 6.25F, .jumps = 2};
constexpr float max_random_cost = 0.5F;
constexpr double replan_seconds = 0.2;
/// For this long after a jump the feet are still near the floor, but the bot does not count as standing.
constexpr double takeoff_seconds = 0.1;
/// The position of the feet is taken this far above the floor that they rest on.
constexpr float foot_offset = 0.05F;
/// Within this distance of its goal, a bot heads straight for it without path finding.
constexpr Vec2 direct_approach_range{1.5F, 1.3F};
constexpr float obstacle_reach = 1.2F;
constexpr Vec2 throwing_range{7, 0.8F};
/// A bot that has not left a circle of this radius in this time is stuck, and briefly moves at random.
constexpr float stuck_radius = 1.5F;
constexpr double stuck_seconds = 2;
constexpr double unstick_seconds = 0.6;

Vec2 feet_of(const BodyView& body) { return {body.position.x, body.bounds.bottom() - foot_offset}; }
bool within(Vec2 way, Vec2 reach) { return std::abs(way.x) < reach.x && std::abs(way.y) < reach.y; }
bool is_flag(const BodyView& body) { return body.kind == "flag" && !body.text("state").empty(); }
bool is_enemy(const BodyView& body, const BodyView& own) {
  return body.player != PlayerId::none && body.team != own.team;
}
/// True for enemies, crates and platforms: everything except allies, flags and shots.
bool is_solid(const BodyView& body, const BodyView& own) {
  if (body.player != PlayerId::none) return is_enemy(body, own);
  return body.owner == PlayerId::none && body.kind != "flag";
}

MoveStats move_stats_of(const BodyView& own) {
  const auto value = [&](std::string_view name, float otherwise) {
    return own.values->contains(name) ? static_cast<float>(std::clamp(own.number(name), 0.0, 1000.0))
                                      : otherwise;
  };
  constexpr float most_jumps = 4;
  return {{own.bounds.width, own.bounds.height},
          value("max_speed", default_stats.max_speed),
          value("acceleration", default_stats.acceleration),
          value("jump_speed", default_stats.jump_speed),
          static_cast<int>(std::clamp(value("jumps", default_stats.jumps), 0.0F, most_jumps)),
          value("spring_speed", 0)};
}

/// Chooses where the bot should go, from the state of the two flags.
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
                   static_cast<float>(ours->number("home_y")) + ours->bounds.height / 2 - foot_offset};
  const bool ours_home = ours->text("state") == "home";

  if (theirs->carrier == own.id) {
    const bool alone = std::ranges::count(client.players(), own.team, &PlayerInfo::team) == 1;
    const bool can_score = ours_home || number_in(client.values(), "standoff") != 0;
    return !can_score && alone ? place_of(*ours) : stand;
  }
  // While an ally carries the enemy's flag, the best place is the enemy's stand, because the flag returns
  // there after the capture.
  const bool ally_carries = theirs->carrier != BodyId::none;
  const auto distance = [&](const BodyView& flag) { return length(flag.position - own.position); };
  if (!ours_home && (ally_carries || distance(*ours) < distance(*theirs))) return place_of(*ours);
  if (!ally_carries) return place_of(*theirs);
  return Vec2{static_cast<float>(theirs->number("home_x")), static_cast<float>(theirs->number("home_y"))};
}

class FlagsBrain : public Brain {
 public:
  explicit FlagsBrain(std::uint64_t seed) : random_(seed) {}

  Input think(const Client& client) override {
    const BodyView* own = client.own_body();
    const Phase phase = client.status().phase;
    now_ = static_cast<double>(number(client.tick())) / client.level().tick_rate();
    const std::optional<Vec2> goal = own != nullptr ? choose_goal(client, *own) : std::nullopt;
    if (!goal || phase == Phase::countdown || phase == Phase::result) {
      maneuver_.reset();
      moved_at_ = now_;
      return {};
    }
    if (!graph_) {
      graph_.emplace(PlatformerModel(client.level(), own->kind, move_stats_of(*own)),
                     [&] { return chance() * max_random_cost; });
    }
    graph_->set_goal(*goal);

    const bool standing = stands(client, *own);
    watch_progress(*own, *goal);
    plan(*graph_, *own, *goal, standing);
    Input input{.move = {maneuver_ ? maneuver_->steer(feet_of(*own)) : 0, 0}};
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
    // A body that rises faster than it could by running up a slope is in the air.
    if (-own.velocity.y > std::abs(own.velocity.x) + 1) return false;
    const auto holds_up = [&](const BodyView& body) {
      return is_solid(body, own) && within({body.position.x - feet.x, body.bounds.y - feet.y},
                                           {(body.bounds.width + own.bounds.width) / 2, 3 * foot_offset});
    };
    const PlatformerModel& model = graph_->model();
    return (model.stands(feet) && !model.springs(feet)) || std::ranges::any_of(client.bodies(), holds_up);
  }

  // The graph knows only the tiles, so other bodies can still trap a bot.
  void watch_progress(const BodyView& own, Vec2 goal) {
    if (length(own.position - anchor_) > stuck_radius || within(goal - feet_of(own), direct_approach_range)) {
      anchor_ = own.position;
      moved_at_ = now_;
    }
    if (now_ < moved_at_ + stuck_seconds) return;
    moved_at_ = now_;
    constexpr float unstick_distance = 4;
    maneuver_ = Maneuver{feet_of(own) + Vec2{chance() < 0.5F ? -unstick_distance : unstick_distance, 0}};
    jumps_due_ = static_cast<int>(random_() % 3);
    replan_at_ = now_ + unstick_seconds;
  }

  void plan(const NavGraph& graph, const BodyView& own, Vec2 goal, bool standing) {
    const MoveStats& stats = graph.model().stats();
    const Vec2 feet = feet_of(own);
    const bool was_launched = std::exchange(launched_, -own.velocity.y > stats.jump_speed + 1);
    const bool landed = !std::exchange(stood_, standing) && standing;
    const bool due = standing && (landed || !maneuver_ || maneuver_->reached(feet) || now_ >= replan_at_);
    if (!due && (!launched_ || was_launched)) return;

    replan_at_ = now_ + replan_seconds;
    maneuver_ = Maneuver{goal};
    if (!standing || !within(goal - feet, direct_approach_range)) {
      const Pose pose{feet, {own.velocity.x, standing ? 0 : own.velocity.y}};
      if (const auto step = graph.next(pose, standing ? stats.jumps : 0)) maneuver_ = step->maneuver;
    }
    jumps_due_ = maneuver_->jumps;
  }

  static bool obstructed(const Client& client, const BodyView& own, float move) {
    return std::ranges::any_of(client.bodies(), [&](const BodyView& body) {
      const Vec2 way = body.position - own.position;
      return is_solid(body, own) && body.type == BodyType::dynamic && way.x * move > 0 &&
             within(way, {obstacle_reach, own.bounds.height * 0.9F});
    });
  }

  /// The number of jumps is random, because two enemies that always jumped alike would collide again in the
  /// air.
  void hop() { jumps_due_ = chance() < 0.5F ? 1 : 2; }

  /// The button is held while rising, to reach full height, and is released for a tick before the next jump.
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
  std::optional<NavGraph> graph_;
  std::optional<Maneuver> maneuver_;
  int jumps_due_ = 0;
  bool holding_ = false;
  bool stood_ = false;
  bool launched_ = false;
  Vec2 anchor_;
  /// Times are in seconds of match time.
  double now_ = 0;
  double jumped_at_ = 0;
  double replan_at_ = 0;
  double moved_at_ = 0;
};

}  // namespace

std::unique_ptr<Brain> flags_brain(std::uint64_t seed) { return std::make_unique<FlagsBrain>(seed); }

}  // namespace tilewire::bot
