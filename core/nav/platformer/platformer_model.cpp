#include "nav/platformer/platformer_model.hpp"

#include <algorithm>
#include <limits>

#include "sim/math/units.hpp"
#include "sim/movement/climbing.hpp"
#include "sim/movement/grip.hpp"
#include "sim/movement/ground.hpp"

namespace tilewire::nav {
namespace {

/// The model moves no faster than this, in tiles a second.
constexpr float max_model_speed = 45;
/// Shapes that overlap by less than this only touch.
constexpr float touch_depth = 0.004F;
/// A body is this far from the ground, at most, when it stands.
constexpr float standing_gap = 0.035F;
/// Box2D's skins keep a body this far from a wall.
constexpr float wall_gap = 0.015F;
/// A landing on less of a ledge than this may miss it in the real step.
constexpr float least_landing_overlap = 0.03F;
/// A round body bounces off a corner that it meets with this outer share of its radius.
constexpr float glancing_share = 0.5F;
constexpr float ladder_reach = 0.05F;
constexpr float ladder_top_clearance = 0.02F;
constexpr float drop_through_depth = 0.1F;
constexpr float deadly_margin = 0.03F;
constexpr float firm_overlap = 0.08F;
constexpr Vec2 cover_margin{0.05F, 0.1F};
constexpr float walking_stride = 0.125F;
constexpr float least_move = 0.002F;
constexpr double max_climb_seconds = 4;

// The places of the controller's slots.
constexpr std::size_t jumps_left_slot = 0;
constexpr std::size_t ground_ticks_slot = 1;
constexpr std::size_t rising_slot = 3;
constexpr std::size_t carried_x_slot = 4;
constexpr std::size_t carried_y_slot = 5;

/// The part of a piece that lies between two vertical lines.
struct Slice {
  float top = std::numeric_limits<float>::infinity();
  float bottom = -std::numeric_limits<float>::infinity();
  /// Of the surface that a box would rest on.
  float gradient = 0;
};

bool is_across(const Piece& piece, float x, float half_width) {
  return piece.bounds.x < x + half_width - touch_depth && piece.bounds.right() > x - half_width + touch_depth;
}

Slice slice_of(const Piece& piece, float x, float half_width) {
  if (piece.is_box) return {piece.bounds.y, piece.bounds.bottom()};
  const sim::Convex& shape = piece.shape;
  const float left = x - half_width;
  const float right = x + half_width;
  if (shape.count == 1) {
    const Vec2 centre = shape.storage[0];
    const float aside = std::abs(std::clamp(centre.x, left, right) - centre.x);
    const float height = std::sqrt(std::max(1e-6F, shape.radius * shape.radius - aside * aside));
    return {centre.y - height, centre.y + height, aside / height};
  }
  Slice slice;
  const auto add = [&](float y, float gradient) {
    if (y < slice.top) std::tie(slice.top, slice.gradient) = std::pair{y, gradient};
    slice.bottom = std::max(slice.bottom, y);
  };
  for (std::size_t i = 0; i < shape.count; ++i) {
    const Vec2 from = shape.storage[i];
    const Vec2 to = shape.storage[(i + 1) % shape.count];
    if (from.x >= left && from.x <= right) add(from.y, 0);
    for (const float side : {left, right}) {
      if ((from.x < side) == (to.x < side)) continue;
      const float gradient = (to.y - from.y) / (to.x - from.x);
      add(from.y + (side - from.x) * gradient, std::abs(gradient));
    }
  }
  return slice;
}

}  // namespace

PlatformerModel::PlatformerModel(Scene& scene, const Profile& profile)
    : scene_(&scene),
      mover_(*profile.mover),
      dt_(scene.store->def().dt()),
      half_(mover_.hull.extent()),
      half_sole_(half_.x - glancing_share * mover_.hull.radius),
      max_stride_(std::min(sim::max_tiles_per_tick, max_model_speed * dt_)),
      terrain_(scene, profile, max_stride_ + 2 * standing_gap) {}

std::optional<PlatformerModel::Floor> PlatformerModel::floor_at(Vec2 place, float half_width, float above,
                                                                float below, bool drops) {
  const float feet = place.y + half_.y;
  // Of two floors side by side, a spring that the body touches counts, or else the one under its centre.
  const auto rank = [&](const Piece& piece) {
    return std::pair{piece.spring && is_across(piece, place.x, half_sole_),
                     is_across(piece, place.x, 2 * touch_depth)};
  };
  std::optional<Floor> best;
  for (const Piece& piece : terrain_.around(place)) {
    if (piece.bounds.y > feet + below || piece.bounds.bottom() < feet - above) continue;
    const bool is_solid = piece.role == Role::wall;
    if (!(is_solid || (piece.role == Role::one_way && !drops)) || !is_across(piece, place.x, half_width))
      continue;
    const Slice slice = slice_of(piece, place.x, half_width);
    if (slice.top > feet + below || slice.top < feet - above) continue;
    if (!best || slice.top < best->top - touch_depth) {
      best = {&piece, slice.top, slice.gradient, is_solid};
    } else if (slice.top < best->top + touch_depth) {
      if (rank(piece) > rank(*best->piece)) best->piece = &piece;
      best->gradient = std::min(best->gradient, slice.gradient);
      best->is_solid = best->is_solid || is_solid;
    }
  }
  return best;
}

std::optional<PlatformerModel::Ladder> PlatformerModel::ladder_at(Vec2 place) {
  std::optional<Ladder> found;
  if (!scene_->store->compiled().surfaces().any_climb) return found;
  const float inset = std::min(ladder_reach, half_.x / 2);
  const Rect reach{place.x - half_.x + inset, place.y - half_.y + inset, 2 * (half_.x - inset),
                   2 * half_.y - inset + ladder_reach};
  for (const Piece& piece : terrain_.around(place)) {
    if (piece.surface.climb && piece.bounds.overlaps(reach) && (!found || piece.bounds.y < found->top))
      found = {piece.bounds.y, mover_.climb_speed * piece.surface.speed};
  }
  return found;
}

bool PlatformerModel::fits(Vec2 place, Vec2 half) {
  return std::ranges::none_of(terrain_.around(place), [&](const Piece& piece) {
    if (piece.role != Role::wall || !is_across(piece, place.x, half.x)) return false;
    const Slice slice = slice_of(piece, place.x, half.x);
    return slice.top < place.y + half.y - 2 * touch_depth &&
           slice.bottom > place.y - half.y + 2 * touch_depth;
  });
}

bool PlatformerModel::is_lost(Vec2 place) {
  const Rect own = Rect::around(place, (half_ + Vec2{deadly_margin, deadly_margin}) * 2);
  if (!sim::overlap(terrain_.bounds(), Rect::around(place, half_))) return true;
  return std::ranges::any_of(terrain_.around(place), [&](const Piece& piece) {
    return piece.role == Role::deadly && piece.bounds.overlaps(own) &&
           clearance({.half = half_}, place, place, piece.shape, deadly_margin).distance < deadly_margin;
  });
}

bool PlatformerModel::covers(Vec2 place, Vec2 point) const {
  return std::abs(point.x - place.x) <= half_.x + cover_margin.x &&
         std::abs(point.y - place.y) <= half_.y + cover_margin.y;
}

Stance PlatformerModel::observe(const sim::Body& body) {
  const sim::RollbackState& state = body.rollback;
  const auto slot = [&](std::size_t index) { return sim::from_steps(state.slots[index]); };
  Stance stance{.at = body.motion.position + mover_.hull.offset,
                .velocity = body.motion.velocity - Vec2{slot(carried_x_slot), 0},
                .jumps_left = sim::nearest(slot(jumps_left_slot)),
                .ground_ticks = sim::nearest(slot(ground_ticks_slot)),
                .dropping = state.dropping,
                .holds_jump = (state.command.held & mover_.jump) != 0,
                .can_cut = slot(rising_slot) > 0,
                .carried = slot(carried_x_slot)};
  if (state.climbing) {
    stance.footing = Footing::ladder;
    return stance;
  }
  const bool has_stood = stance.ground_ticks > mover_.coyote_ticks;
  // A round body sinks lower on a slope or a corner than the box does.
  const float above = standing_gap + (has_stood ? mover_.hull.radius : 0);
  const std::optional<Floor> floor = floor_at(stance.at, half_.x, above, standing_gap, state.dropping > 0);
  if (floor && floor->piece->spring) {
    if (stance.velocity.y < -sim::take_off_speed) stance.footing = Footing::spring;
  } else if (floor && floor->gradient <= sim::steepest_gradient &&
             (has_stood || stance.velocity.y >= -sim::take_off_speed)) {
    land(stance, *floor);
    stance.velocity.y = 0;
  } else if (has_stood && std::abs(stance.velocity.y - slot(carried_y_slot)) < mover_.gravity * dt_ / 2) {
    // It stands on something that is not in the terrain, such as a crate.
    stance.footing = Footing::ground;
  }
  return stance;
}

void PlatformerModel::renew_jumps(Stance& stance) const {
  stance.jumps_left = mover_.jumps;
  stance.ground_ticks = mover_.coyote_ticks + 1;
}

// This follows `sim::climb`.
bool PlatformerModel::hold_ladder(Stance& stance, Vec2 move) {
  const bool held_on = stance.footing == Footing::ladder;
  if (!held_on && std::abs(move.y) <= sim::pressed_axis) return false;
  if (held_on) stance.footing = Footing::none;
  const std::optional<Ladder> ladder = ladder_at(stance.at);
  if (!ladder) return false;
  const float to_top = std::max(0.0F, stance.at.y + half_.y - ladder->top + ladder_top_clearance);
  const bool rises = move.y < 0 && to_top > ladder_top_clearance + touch_depth;
  const bool is_jumping = stance.velocity.y < -ladder->speed - sim::take_off_speed;
  if (!held_on && (is_jumping || (move.y < 0 && !rises))) return false;
  if (const auto floor = floor_at(stance.at, half_.x, touch_depth, standing_gap, move.y > 0);
      floor && !rises) {
    land(stance, *floor);
    return false;
  }
  if (move.y > 0) stance.dropping = std::max(stance.dropping, 1);
  const Vec2 pace = (length(move) > 1 ? unit(move) : move) * ladder->speed;
  stance.velocity = {pace.x, std::max(pace.y, -to_top / dt_)};
  stance.footing = Footing::ladder;
  stance.carried = 0;
  return true;
}

void PlatformerModel::run(Stance& stance, float move) const {
  const Surface surface = stance.footing == Footing::ground ? stance.surface : Surface{};
  float& speed = stance.velocity.x;
  const float target = move * mover_.speed * surface.speed;
  const bool coasting = move == 0 || (speed * move > 0 && std::abs(speed) > std::abs(target));
  const float most = (coasting ? mover_.drag : mover_.acceleration) * surface.grip * dt_;
  speed += std::clamp(target - speed, -most, most);
}

bool PlatformerModel::step(Stance& stance, const Input& input) {
  scene_->budget.spend(1);
  const bool holds_jump = (input.buttons & mover_.jump) != 0;
  bool jumps = holds_jump && !stance.holds_jump;
  stance.holds_jump = holds_jump;
  const bool pushes_down = input.move.y > sim::pressed_axis;
  if (stance.footing == Footing::spring) stance.footing = Footing::none;

  if (hold_ladder(stance, input.move)) {
    renew_jumps(stance);
    if (jumps) stance.footing = Footing::none;
    jumps = jumps && !pushes_down;
  } else {
    if (jumps && pushes_down && mover_.drops_through && stance.footing == Footing::ground &&
        stance.on_one_way) {
      stance.dropping = sim::nearest(std::sqrt(2 * drop_through_depth / mover_.gravity) / dt_) + 1;
      stance.footing = Footing::none;
      jumps = false;
    }
    run(stance, input.move.x);
    if (stance.footing == Footing::ground) {
      renew_jumps(stance);
      stance.carried = stance.surface.push.x;
    } else if (stance.ground_ticks > 0 && --stance.ground_ticks == 0 && mover_.coyote_ticks > 0) {
      stance.jumps_left = std::max(0, stance.jumps_left - 1);
    }
  }
  if (jumps && stance.jumps_left > 0) {
    --stance.jumps_left;
    stance.velocity.y = -mover_.jump_speed;
    stance.ground_ticks = 0;
    stance.footing = Footing::none;
    stance.can_cut = true;
  } else {
    const bool is_rising = stance.can_cut && stance.velocity.y < 0 && stance.footing == Footing::none;
    if (is_rising && !holds_jump) stance.velocity.y *= mover_.jump_cut;
    stance.can_cut = is_rising && holds_jump;
  }

  if (stance.footing != Footing::ladder) stance.velocity.y += mover_.gravity * dt_;
  if (mover_.damping > 0) stance.velocity = stance.velocity / (1 + mover_.damping * dt_);
  const bool is_safe = move(stance, (stance.velocity + Vec2{stance.carried, 0}) * dt_);
  stance.dropping = std::max(0, stance.dropping - 1);
  return is_safe;
}

bool PlatformerModel::move(Stance& stance, Vec2 way) {
  way = {std::clamp(way.x, -max_stride_, max_stride_), std::clamp(way.y, -max_stride_, max_stride_)};
  const Vec2 start = stance.at;
  const bool stands = stance.footing == Footing::ground;
  const bool is_in_air = stance.footing == Footing::none && way.y > standing_gap;
  const float lift = std::abs(way.x) * sim::steepest_gradient + touch_depth;
  if (way.x != 0) move_across(stance, {way.x, stands ? 0 : way.y}, lift);
  if (stands) stance.footing = Footing::none;

  const float below = std::max(way.y, stands ? lift + standing_gap : way.y);
  const std::optional<Floor> floor = floor_at(stance.at, half_.x, lift, below, stance.dropping > 0);
  // A one-way floor holds only a body that comes from above.
  const bool lands =
      floor && (floor->is_solid || (way.y >= 0 && (stands || !floor->piece->is_box ||
                                                   floor->top > start.y + half_.y - standing_gap)));
  if (lands && floor->gradient > sim::steepest_gradient) return false;
  if (lands && is_in_air && way.y >= 0 && floor->piece->is_box &&
      !floor_at(stance.at, half_sole_ - std::min(least_landing_overlap, half_sole_ / 2), lift,
                below + standing_gap, false))
    return false;
  if (lands && way.y < 0) {
    stance.at.y = floor->top - half_.y;
  } else if (lands) {
    land(stance, *floor);
  } else if (way.y < 0) {
    rise(stance, way.y, start.x);
  } else {
    stance.at.y += way.y;
  }
  // A slope may have lifted it into the ceiling.
  if (lands && stance.at.y < start.y - touch_depth && !fits(stance.at)) {
    stance.at = start;
    stance.velocity.x = 0;
  }
  return !is_lost(stance.at);
}

void PlatformerModel::move_across(Stance& stance, Vec2 way, float lift) {
  const Vec2 at = stance.at;
  float x = at.x + way.x;
  for (const Piece& piece : terrain_.around(at)) {
    const float skin = piece.is_box ? std::copysign(wall_gap, way.x) : 0;
    if (piece.role != Role::wall || !is_across(piece, x + skin, half_.x)) continue;
    const bool was_across = is_across(piece, at.x, half_.x);
    if (was_across && piece.is_box) continue;
    // It passes a corner only if it is clear of it both before and after it has risen or fallen.
    const float feet = at.y + half_.y + (was_across ? 0 : std::max(0.0F, way.y));
    const float head = at.y - half_.y + (was_across ? 0 : std::min(0.0F, way.y));
    const Slice slice = slice_of(piece, x, half_.x);
    const bool is_ramp = piece.is_box ? stance.footing == Footing::ground && stance.on_slope
                                      : slice.gradient <= sim::steepest_gradient;
    if (slice.top >= feet - (is_ramp ? lift : touch_depth) || slice.bottom <= head + touch_depth) continue;
    // In a fall onto a floor, the next tile of that floor is no wall.
    if (way.y > 0 && slice.top >= at.y + half_.y - touch_depth &&
        floor_at(at, half_.x, touch_depth, way.y, stance.dropping > 0))
      continue;
    const float face = way.x > 0 ? piece.bounds.x - half_.x : piece.bounds.right() + half_.x;
    x = was_across ? at.x : face - skin;
    stance.velocity.x = -stance.carried;
  }
  stance.at.x = x;
}

void PlatformerModel::rise(Stance& stance, float way, float start_x) {
  const float whole_way = way;
  const float head = stance.at.y - half_.y;
  for (const Piece& piece : terrain_.around(stance.at)) {
    if (piece.role != Role::wall || piece.bounds.y > head) continue;
    // It may meet a ceiling before it has moved out from under it.
    const float share = std::clamp((piece.bounds.bottom() + 2 * wall_gap - head) / whole_way, 0.0F, 1.0F);
    const bool is_under = piece.is_box && piece.bounds.bottom() <= head + touch_depth &&
                          is_across(piece, start_x + (stance.at.x - start_x) * share, half_.x);
    if (!is_under && !is_across(piece, stance.at.x, half_.x)) continue;
    const Slice slice = slice_of(piece, stance.at.x, half_.x);
    if (slice.top > head || slice.bottom <= head + way) continue;
    way = std::min(0.0F, slice.bottom - head);
    stance.velocity.y = 0;
  }
  stance.at.y += way;
}

void PlatformerModel::land(Stance& stance, const Floor& floor) const {
  stance.at.y = floor.top - half_.y;
  if (const std::optional<Vec2>& spring = floor.piece->spring) {
    const float speed = std::min(length(*spring) / mover_.mass, sim::max_tiles_per_tick / dt_);
    stance.velocity = unit(*spring) * speed - Vec2{stance.carried, 0};
    stance.footing = Footing::spring;
    return;
  }
  stance.velocity.y = 0;
  stance.footing = Footing::ground;
  stance.surface = floor.piece->surface;
  stance.on_one_way = !floor.is_solid;
  stance.on_slope = floor.gradient > 0;
}

float PlatformerModel::braking(const Stance& stance) const {
  return std::max(mover_.acceleration, mover_.drag) *
         (stance.footing == Footing::ground ? stance.surface.grip : 1);
}

float PlatformerModel::steer(const Stance& stance, float x) const {
  const float way = x - stance.at.x;
  if (stance.footing == Footing::ladder)
    return std::clamp(way / std::max(least_move, mover_.climb_speed * dt_), -1.0F, 1.0F);
  const Surface surface = stance.footing == Footing::ground ? stance.surface : Surface{};
  const float top_speed = std::max(least_move, mover_.speed * surface.speed);
  const float brake = 0.9F * braking(stance);
  const float stoppable = std::sqrt(2 * brake * std::abs(way) + brake * brake * dt_ * dt_) - brake * dt_;
  const float wanted = std::copysign(stoppable, way) - stance.carried;
  const float speed = stance.velocity.x;
  const bool must_brake = std::abs(speed) > std::abs(wanted) + mover_.drag * surface.grip * dt_;
  // Only an input against its motion brakes with the acceleration, and only none with the drag.
  if (must_brake && mover_.acceleration > mover_.drag && speed * wanted >= 0 && std::abs(wanted) < top_speed)
    return std::copysign(least_move, -speed);
  if (speed * wanted < 0 && mover_.drag > mover_.acceleration && std::abs(speed) > mover_.drag * dt_)
    return 0;
  return std::clamp(wanted / top_speed, -1.0F, 1.0F);
}

Input PlatformerModel::climb_toward(const Stance& stance, Vec2 point) const {
  const Vec2 way = point - stance.at;
  if (stance.footing == Footing::ladder) {
    const Vec2 move = Vec2{way.x, std::abs(way.y) > touch_depth / 2 ? way.y : 0} /
                      std::max(least_move, mover_.climb_speed * dt_);
    const Vec2 limited{std::clamp(move.x, -1.0F, 1.0F), std::clamp(move.y, -1.0F, 1.0F)};
    return {.move = limited};
  }
  const bool is_in_line = std::abs(way.x) < 2 * ladder_reach;
  return {.move = {steer(stance, point.x), is_in_line ? std::copysign(1.0F, way.y) : 0}};
}

bool PlatformerModel::can_stop(const Stance& stance) {
  const float speed = stance.velocity.x + stance.carried;
  const float distance = speed * speed / (2 * std::max(least_move, braking(stance)));
  constexpr float furthest = 32;
  const std::optional<Stance> stopped =
      walk(stance, stance.at.x + std::copysign(std::min(distance, furthest), speed));
  return stopped && stopped->footing == Footing::ground;
}

std::optional<Stance> PlatformerModel::stand_below(Vec2 place, float depth) {
  for (float fallen = 0; fallen <= depth && !is_lost(place); fallen += max_stride_, place.y += max_stride_) {
    scene_->budget.spend(1);
    const std::optional<Floor> floor = floor_at(place, half_.x, standing_gap, max_stride_, false);
    if (!floor) continue;
    Stance stance{.at = place};
    renew_jumps(stance);
    land(stance, *floor);
    if (floor->gradient > sim::steepest_gradient || is_lost(stance.at) || !fits(stance.at)) break;
    return stance;
  }
  return std::nullopt;
}

std::optional<Stance> PlatformerModel::walk(Stance stance, float x) {
  stance.carried = 0;
  stance.dropping = 0;
  for (bool is_there = false; !is_there;) {
    scene_->budget.spend(1);
    const float from = stance.at.x;
    stance.velocity = {};
    if (!move(stance, {std::clamp(x - from, -walking_stride, walking_stride), 0})) return std::nullopt;
    if (stance.footing == Footing::none) return std::nullopt;
    is_there = std::abs(stance.at.x - from) < touch_depth || std::abs(stance.at.x - x) < touch_depth ||
               stance.footing == Footing::spring;
  }
  stance.holds_jump = false;
  renew_jumps(stance);
  return stance;
}

std::optional<Stance> PlatformerModel::climb(Stance stance, Vec2 point) {
  stance.holds_jump = false;
  for (int ticks = scene_->store->def().ticks(max_climb_seconds); ticks > 0; --ticks) {
    const Vec2 from = stance.at;
    if (!step(stance, climb_toward(stance, point))) return std::nullopt;
    if (stance.footing == Footing::ground || length(stance.at - from) < touch_depth) break;
    if (stance.footing != Footing::ladder) return std::nullopt;
  }
  if (stance.footing != Footing::ground && stance.footing != Footing::ladder) return std::nullopt;
  stance.velocity = {};
  stance.dropping = 0;
  return stance;
}

bool PlatformerModel::stands_firmly(const Stance& stance) {
  const float width =
      mover_.hull.radius > 0 ? 2 * touch_depth : std::max(half_.x / 2, half_.x - firm_overlap);
  const float depth = (half_.x - width) * sim::steepest_gradient + standing_gap;
  return floor_at(stance.at, width, standing_gap, depth, false).has_value();
}

}  // namespace tilewire::nav
