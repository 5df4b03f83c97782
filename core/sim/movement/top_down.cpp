// The top-down controller.
#include <algorithm>
#include <array>

#include "base/internal_key.hpp"
#include "sim/def/validation.hpp"
#include "sim/movement/doorways.hpp"
#include "sim/movement/grip.hpp"
#include "sim/movement/impulses.hpp"
#include "tilewire/controller.hpp"

namespace tilewire {
namespace {

using sim::instant;

/// Corner correction: a four-way body slides around a corner that it overlaps by up to this much of a tile,
/// or by a third of its own width.
constexpr float min_corner_correction = 0.3F;
constexpr float look_ahead = 0.05F;

class TopDown : public Controller {
 public:
  explicit TopDown(ControllerSetup& setup)
      : speed_(setup.speed("speed", 6)),
        directions_(setup.integer("directions", 0, {4, 8})),
        acceleration_(static_cast<float>(setup.number("acceleration", instant, sim::limits::acceleration))),
        drag_(static_cast<float>(setup.number("drag", instant, sim::limits::acceleration))),
        faces_aim_(setup.choice("face", {"move", "aim"}) == "aim") {
    if (directions_ % 4 != 0) setup.refuse("directions", "must be 4 or 8, or be left out for any");
    const int recovery = setup.ticks("recovery", 0.25);
    if (acceleration_ == instant || drag_ == instant) setup.traits(InternalKey{}).recovery = recovery;
  }

  void drive(DrivenBody& body) const override {
    const Input input = body.input();
    const float effort = std::min(1.0F, length(input.move));
    Vec2 heading = heading_of(body, input.move);

    const Surface surface = body.surface();
    const float speed = speed_ * surface.speed * effort;
    const float rate = sim::with_grip(effort > 0 ? acceleration_ : drag_, speed_, surface);
    const Vec2 wanted =
        directions_ == 4 && effort > 0 ? slide_around_corner(body, heading, speed) : heading * speed;
    Vec2 velocity = sim::moved_toward(body.velocity() - surface.push, wanted, rate * body.dt());

    const Vec2 push = directions_ != 4 ? wanted : is_diagonal(input.move) ? input.move : Vec2{};
    // In a corridor, the corridor itself also looks like a door, so the axis that has been blocked comes
    // first.
    std::array components{Vec2{push.x, 0}, Vec2{0, push.y}};
    if (std::abs(body.velocity().y) < std::abs(body.velocity().x)) std::swap(components[0], components[1]);
    for (const Vec2 component : components) {
      const std::optional<Vec2> entering = enter_doorway(body, component, velocity);
      if (!entering) continue;
      velocity = *entering;
      if (directions_ == 4) heading = unit(component);
      break;
    }

    if (faces_aim_ && input.aim != Vec2{}) {
      body.face(angle_of(input.aim));
    } else if (effort > 0) {
      body.face(angle_of(heading));
    }
    if (rate == instant) velocity += sim::knockback_velocity(body.read(InternalKey{}));
    body.set_velocity(velocity + surface.push);
  }

 private:
  static bool is_diagonal(Vec2 move) { return move.x != 0 && std::abs(move.x) == std::abs(move.y); }

  Vec2 heading_of(const DrivenBody& body, Vec2 move) const {
    if (move == Vec2{} || directions_ == 0) return unit(move);
    if (directions_ == 8) return direction(std::round(angle_of(move) / 45) * 45);
    const Vec2 horizontal{std::copysign(1.0F, move.x), 0};
    const Vec2 vertical{0, std::copysign(1.0F, move.y)};
    if (!is_diagonal(move)) return std::abs(move.y) > std::abs(move.x) ? vertical : horizontal;
    // On an exact diagonal, the body stays on its current axis, unless only the other one is free.
    const auto [current, other] =
        std::abs(body.angle()) == 90 ? std::pair{vertical, horizontal} : std::pair{horizontal, vertical};
    const auto blocked = [&](Vec2 way) {
      return sim::is_against_wall(body.store(InternalKey{}), body.body(InternalKey{}), way);
    };
    return blocked(current) && !blocked(other) ? other : current;
  }

  /// If the body pushes against a wall and would slide past an opening in it, returns the velocity that stops
  /// it there.
  std::optional<Vec2> enter_doorway(const DrivenBody& body, Vec2 push, Vec2 velocity) const {
    const float share = directions_ == 4 ? 0.01F : 0.5F;
    const bool held_back = dot(body.velocity(), push) < dot(push, push) * share;
    if (!held_back) return std::nullopt;
    const Vec2 toward = unit(push);
    const Vec2 sliding = velocity - toward * dot(velocity, toward);
    if (sliding == Vec2{}) return std::nullopt;
    const auto doorway =
        sim::find_doorway(body.store(InternalKey{}), body.body(InternalKey{}), toward, sliding * body.dt());
    // A four-way body does not push sideways, so it must be turned into a wide opening too.
    if (!doorway || !(doorway->narrow || (directions_ == 4 && doorway->distance > 0))) return std::nullopt;
    // It lines up first and enters in the next tick, or it would catch on the corner.
    if (doorway->distance > 0) return unit(sliding) * (doorway->distance / body.dt());
    return directions_ == 4 ? toward * length(sliding) : velocity - sliding;
  }

  /// If the way ahead is blocked, but would be free with one side of the body on a grid line, the body slides
  /// there first.
  static Vec2 slide_around_corner(const DrivenBody& body, Vec2 heading, float speed) {
    const bool vertical = heading.x == 0;
    const Rect own = body.bounds();
    const Vec2 aside = vertical ? Vec2{1, 0} : Vec2{0, 1};
    const float width = vertical ? own.width : own.height;
    const float depth = vertical ? own.height : own.width;
    const float stride = speed * body.dt() + look_ahead;
    const auto blocked_at = [&](float shift) {
      const Vec2 centre = own.centre() + heading * ((depth + stride) / 2) + aside * shift;
      return body.blocked(Rect::around(centre, vertical ? Vec2{width, stride} : Vec2{stride, width}));
    };
    if (!blocked_at(0)) return heading * speed;

    const float pitch = dot(body.cell_size(), aside);
    const float near_side = vertical ? own.x : own.y;
    std::array shifts{std::ceil(near_side / pitch) * pitch - near_side,
                      std::floor((near_side + width) / pitch) * pitch - (near_side + width)};
    if (-shifts[1] < shifts[0]) std::swap(shifts[0], shifts[1]);
    for (const float shift : shifts) {
      if (std::abs(shift) > std::max(min_corner_correction, width / 3) || blocked_at(shift)) continue;
      const float sideways = std::clamp(shift / body.dt(), -speed, speed);
      return aside * sideways + heading * (speed - std::abs(sideways));
    }
    return heading * speed;
  }

  float speed_;
  int directions_;
  float acceleration_;
  float drag_;
  bool faces_aim_;
};

}  // namespace

std::unique_ptr<Controller> top_down(ControllerSetup& setup) { return std::make_unique<TopDown>(setup); }

}  // namespace tilewire
