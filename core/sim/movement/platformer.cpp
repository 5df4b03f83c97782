// The platformer controller: running, jumping and riding platforms. terrain.hpp keeps it on slopes, and
// climbing.hpp moves it on ladders.
#include "sim/movement/platformer.hpp"

#include <algorithm>

#include "base/internal_key.hpp"
#include "sim/def/validation.hpp"
#include "sim/movement/climbing.hpp"
#include "sim/movement/grip.hpp"
#include "sim/movement/ground.hpp"
#include "tilewire/controller.hpp"

namespace tilewire {
namespace {

constexpr float least_running_speed = 0.01F;

float moved_toward(float from, float to, float most) { return from + std::clamp(to - from, -most, most); }

class Platformer : public Controller {
 public:
  explicit Platformer(ControllerSetup& setup)
      : max_speed_(setup.speed("max_speed", 15.625)),
        acceleration_(static_cast<float>(setup.number("acceleration", 46.875, sim::limits::acceleration))),
        drag_(static_cast<float>(setup.number("drag", 18.75, sim::limits::acceleration))),
        jump_speed_(setup.speed("jump_speed", sim::default_jump_speed)),
        jumps_(static_cast<float>(setup.integer("jumps", sim::default_jumps, {0, 1000}))),
        coyote_ticks_(static_cast<float>(setup.ticks("coyote_time", 0))),
        buffer_ticks_(static_cast<float>(setup.ticks("jump_buffer", 0))),
        jump_cut_(static_cast<float>(setup.number("jump_cut", 1, {0, 1}))),
        climb_speed_(setup.speed("climb_speed", max_speed_ / 2)),
        drops_through_(setup.flag("drop_through", false)),
        faces_aim_(setup.choice("face", {"move", "aim"}) == "aim"),
        jump_(setup.button("jump")),
        jumps_left_(setup.slot()),
        ground_jump_ticks_(setup.slot()),
        buffered_ticks_(setup.slot()),
        rising_(setup.slot()),
        carried_x_(setup.slot()),
        carried_y_(setup.slot()),
        air_speed_(setup.slot()) {}

  void drive(DrivenBody& body) const override {
    const Input input = body.input();
    if (faces_aim_ && input.aim != Vec2{}) {
      body.face(angle_of(input.aim));
    } else if (input.move.x != 0) {
      body.face(input.move.x > 0 ? 0 : 180);
    }

    const bool pushes_down = input.move.y > sim::pressed_axis;
    if (sim::climb(body, climb_speed_)) {
      hold_on(body, pushes_down);
      return;
    }
    const bool drops = drops_through_ && pushes_down && body.pressed(jump_) && try_to_drop(body);
    const std::optional<Ground> ground = standing_on(body, input.move.x);
    std::optional<float> uphill_speed;
    if (ground) {
      uphill_speed = stand(body, *ground, input.move.x);
    } else {
      fly(body, input.move.x);
    }
    const bool jumped = !drops && jump(body, uphill_speed);
    body.body(InternalKey{}).following = {.ground = jumped ? std::nullopt : ground};
  }

 private:
  /// A ladder counts as ground, so the body has all its jumps there. With down and jump it only lets go.
  void hold_on(DrivenBody& body, bool pushes_down) const {
    touch_ground(body, {});
    body.set(rising_, 0);
    if (!body.pressed(jump_)) return;
    body.body(InternalKey{}).rollback.climbing = false;
    if (!pushes_down) jump(body, std::nullopt);
  }

  /// Returns whether the body stood on one-way surfaces alone, and now falls through them.
  static bool try_to_drop(DrivenBody& body) {
    if (!body.ground()) return false;
    body.drop_through();
    if (!body.ground()) return true;
    body.body(InternalKey{}).rollback.dropping = 0;
    return false;
  }

  void touch_ground(DrivenBody& body, Vec2 ground_velocity) const {
    body.set(carried_x_, ground_velocity.x);
    body.set(carried_y_, ground_velocity.y);
    body.set(air_speed_, 0);
    body.set(jumps_left_, jumps_);
    body.set(ground_jump_ticks_, coyote_ticks_ + 1);
  }

  bool has_left_ground(const DrivenBody& body) const { return body.get(ground_jump_ticks_) == 0; }

  /// The velocity of the ground that the body last stood on. The body keeps its x in the air, so after a jump
  /// on a moving platform it lands on the same spot.
  Vec2 carried(const DrivenBody& body) const {
    return {body.get(carried_x_), has_left_ground(body) ? 0 : body.get(carried_y_)};
  }

  /// The upward speed that a jump has from the slope that it started on. It lasts only while that slope goes
  /// on rising below the body. So a jump clears a slope as it clears flat ground, and gets no higher than
  /// that above its crest.
  float lift(const DrivenBody& body) const { return has_left_ground(body) ? -body.get(carried_y_) : 0; }

  /// Measures the slope below the body, stores it as the lift, and returns that.
  float renew_lift(DrivenBody& body, float speed) const {
    body.set(carried_y_, -sim::slope_rise(body.store(InternalKey{}), body.body(InternalKey{}), speed));
    return -body.get(carried_y_);
  }

  std::optional<Ground> standing_on(const DrivenBody& body, float move) const {
    const float speed = body.velocity().x - carried(body).x;
    const std::optional<Ground> ground =
        body.ground(std::abs(speed) > least_running_speed ? std::copysign(1.0F, speed) : move);
    if (!ground) return std::nullopt;
    const auto rises_from = [&](Vec2 floor) {
      return dot(body.velocity() - floor, ground->normal) > sim::take_off_speed;
    };
    return rises_from(carried(body)) && rises_from(ground->velocity) ? std::nullopt : ground;
  }

  float run(float speed, float move, float dt, const Surface& surface = {}) const {
    const float target = move * max_speed_ * surface.speed;
    const bool coasting = move == 0 || (speed * move > 0 && std::abs(speed) > std::abs(target));
    return moved_toward(speed, target,
                        sim::with_grip(coasting ? drag_ : acceleration_, max_speed_, surface) * dt);
  }

  /// Returns its horizontal speed if it is running uphill, and otherwise 0.
  float stand(DrivenBody& body, const Ground& ground, float move) const {
    const Vec2 along{-ground.normal.y, ground.normal.x};
    const Vec2 relative = body.velocity() - carried(body);
    const bool landing = body.get(ground_jump_ticks_) <= coyote_ticks_ && ground.normal.x != 0;
    // A fall onto a slope must not turn into a slide down it.
    const float speed =
        run(landing ? body.get(air_speed_) : dot(relative, along), move, body.dt(), body.surface());
    const float slide = dot(body.gravity(), along) * body.dt();
    const float sinking = std::min(0.0F, dot(relative, ground.normal));
    body.set_velocity(ground.velocity + along * (speed - slide) + ground.normal * sinking);

    touch_ground(body, ground.velocity);
    return ground.normal.x * speed < 0 ? along.x * speed : 0;
  }

  void fly(DrivenBody& body, float move) const {
    const float drift = carried(body).x;
    const float speed = run(body.velocity().x - drift, move, body.dt());
    body.set_velocity({drift + speed, body.velocity().y});
    body.set(air_speed_, speed);
    if (const float before = lift(body); before > 0) {
      // Losing the lift ends the rise, but does not throw the body down.
      const float rising = body.velocity().y;
      body.set_velocity(
          {body.velocity().x, std::min(rising + before - renew_lift(body, speed), std::max(rising, 0.0F))});
    } else {
      body.set(carried_y_, 0);
    }

    const float left = body.get(ground_jump_ticks_);
    body.set(ground_jump_ticks_, std::max(0.0F, left - 1));
    // With coyote time, the jump from the ground is lost when that time ends. Without it, walking off a ledge
    // costs no jump.
    if (left == 1 && coyote_ticks_ > 0) body.set(jumps_left_, std::max(0.0F, body.get(jumps_left_) - 1));
  }

  /// Returns whether the body has jumped. `uphill_speed` is set if it stands.
  bool jump(DrivenBody& body, std::optional<float> uphill_speed) const {
    const float waiting = body.pressed(jump_) ? buffer_ticks_ + 1 : body.get(buffered_ticks_);
    const bool jumps = waiting > 0 && body.get(jumps_left_) > 0;
    Vec2 velocity = body.velocity();
    if (jumps) {
      velocity.y = std::min(0.0F, carried(body).y) - jump_speed_;
      velocity.y -= uphill_speed ? renew_lift(body, *uphill_speed) : lift(body);
      body.set(jumps_left_, body.get(jumps_left_) - 1);
      body.set(ground_jump_ticks_, 0);
      body.set(buffered_ticks_, 0);
      body.set(rising_, jump_cut_ < 1 ? 1 : 0);
    } else {
      body.set(buffered_ticks_, std::max(0.0F, waiting - 1));
      const float own_speed = velocity.y + lift(body);
      const bool rising = body.get(rising_) > 0 && own_speed < 0;
      if (rising && !body.held(jump_)) velocity.y = own_speed * jump_cut_ - lift(body);
      body.set(rising_, rising && body.held(jump_) ? 1 : 0);
    }
    body.set_velocity(velocity);
    return jumps;
  }

  float max_speed_;
  float acceleration_;
  float drag_;
  float jump_speed_;
  float jumps_;
  float coyote_ticks_;
  float buffer_ticks_;
  float jump_cut_;
  float climb_speed_;
  bool drops_through_;
  bool faces_aim_;
  Buttons jump_;
  // A user's controller that wraps this one relies on the number and the order of these slots.
  Slot jumps_left_;
  /// The coyote time in ticks, plus one, while the body stands. It counts down in the air.
  Slot ground_jump_ticks_;
  Slot buffered_ticks_;
  Slot rising_;
  Slot carried_x_;
  /// After a jump it holds minus the lift.
  Slot carried_y_;
  Slot air_speed_;
};

}  // namespace

std::unique_ptr<Controller> platformer(ControllerSetup& setup) { return std::make_unique<Platformer>(setup); }

}  // namespace tilewire
