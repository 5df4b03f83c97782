#include "sim/movement/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "sim/math/units.hpp"
#include "sim/movement/ground.hpp"
#include "sim/store/shape_cast.hpp"

namespace tilewire::sim {
namespace {

/// A face whose normal points up by less than this is a vertical wall.
constexpr float least_tilt = 0.02F;
constexpr int max_slides = 3;
/// The ground is sampled at this spacing. A drop of more than about this much between two samples is a ledge.
constexpr float sample_spacing = 0.1F;
constexpr float height_tolerance = 0.03F;
/// A smaller change of speed is noise from the solver.
constexpr float least_speed = 0.25F;
constexpr float least_lift = 0.01F;
/// Box2D does not bounce a slower body.
constexpr float least_bounce_speed = 1;

struct SteepFace {
  Vec2 normal{};
  /// The horizontal distance that the body can cover before the solver would have a contact with the face.
  float run = 0;
  /// How far it would still rise after that.
  float rise_after = 0;
};

/// The first face on a body's way that is too steep to stand on. The way slides along walkable ground.
std::optional<SteepFace> find_steep_face(const BodyStore& store, Body& body, Vec2 way) {
  Vec2 at = body.motion.position;
  for (int slide = 0; slide < max_slides && way != Vec2{}; ++slide) {
    const std::optional<CastHit> hit = cast_body(store, body, at, unit(way), length(way));
    if (!hit || hit->normal.y > -least_tilt || hit->obstacle.dynamic()) break;
    const Vec2 free = unit(way) * std::max(0.0F, hit->distance);
    at += free;
    way -= free;
    if (!faces_up(hit->normal))
      return SteepFace{hit->normal, std::max(0.0F, std::abs(at.x - body.motion.position.x) - skin),
                       std::max(0.0F, -way.y)};
    way -= hit->normal * dot(way, hit->normal);
  }
  return std::nullopt;
}

void stop_at_steep_faces(const BodyStore& store, Body& body) {
  const float dt = store.def().dt();
  const bool standing = body.following->ground.has_value();
  const Vec2 carried = body.following->ground_velocity();
  const Vec2 next = body.motion.velocity - carried + gravity_step(body, store.def());
  if (next.x == 0 && body.before.velocity.x == 0) return;
  const std::optional<SteepFace> face = find_steep_face(store, body, next * dt);
  if (!face) return;

  const float toward = face->normal.x < 0 ? 1 : -1;
  if (standing) {
    if (next.x * toward * dt <= face->run) return;
    const Vec2 normal = body.following->ground->normal;
    const Vec2 along_ground = next - normal * dot(next, normal);
    body.motion.velocity -= along_ground * (1 - face->run / (std::abs(next.x) * dt));
    return;
  }
  // A rising body may move in as the face leans away. One that slides down cannot brake against it.
  float most = (face->run + face->rise_after * std::abs(face->normal.y / face->normal.x)) / dt;
  if (next.y > 0 && body.before.velocity.x * toward < 0) most = body.before.velocity.x * toward;
  if (body.motion.velocity.x * toward > most) body.motion.velocity.x = most * toward;
}

bool launches(const SolverContact& contact, const WorldDef& def) {
  const Body& body = *contact.body;
  if (!body.following || contact.normal.y < least_tilt) return false;
  const Vec2 other = contact.other.velocity();
  const bool struck = dot(body.following->ground_velocity() - other, contact.normal) > least_speed;
  const bool bouncy = contact.own_material().restitution > 0 || contact.other.material(def).restitution > 0;
  return struck || (bouncy && dot(body.motion.velocity - other, contact.normal) > least_bounce_speed);
}

/// Follows walkable ground from a position on it to another x. Returns the y there, or nothing if it passes a
/// ledge.
std::optional<float> trace_ground(const BodyStore& store, Body& body, Vec2 from, float to_x) {
  const int samples = std::max(1, nearest(std::ceil(std::abs(to_x - from.x) / sample_spacing)));
  const float run = (to_x - from.x) / static_cast<float>(samples);
  const float reach = std::abs(run) * steepest_gradient + height_tolerance;
  std::optional<float> y = from.y;
  for (int i = 1; y && i <= samples; ++i)
    y = resting_height(store, body, {from.x + run * static_cast<float>(i), *y - reach}, 2 * reach);
  return y;
}

/// The ground under a body that has walked for a tick. If the body has overshot it, this lowers the body onto
/// it.
std::optional<Ground> snap_to_ground(BodyStore& store, Body& body, const TerrainFollowing& following,
                                     float heading) {
  if (const std::optional<Ground> touched = find_ground(store, body, heading)) return touched;
  if (!following.ground) return std::nullopt;
  const Vec2 start = body.before.position + following.ground->velocity * store.def().dt();
  const std::optional<float> y = trace_ground(store, body, start, body.motion.position.x);
  if (!y || *y <= body.motion.position.y) return std::nullopt;
  body.motion.position = on_grid({body.motion.position.x, *y});
  store.physics().adjust(body);
  return find_ground(store, body, heading);
}

/// A round body touches the corner of a ledge as if it were a slope. Unlike a slope, it ends within half a
/// body's width.
bool is_corner_of_ledge(const BodyStore& store, Body& body, const Ground& ground, float heading) {
  const Vec2 at = body.motion.position;
  return ground.normal.x * heading > 0 &&
         !trace_ground(store, body, at, at.x + heading * body.shape_bounds().width / 2);
}

void keep_on_ground(BodyStore& store, Body& body, const TerrainFollowing& following) {
  const Vec2 carried = following.ground_velocity();
  const Vec2 velocity = body.motion.velocity - carried;
  const float own_rise = std::min(0.0F, following.velocity.y);
  if (!following.ground && velocity.y > own_rise - least_lift) return;

  const float heading = velocity.x < 0 ? -1 : 1;
  const std::optional<Ground> ground = snap_to_ground(store, body, following, heading);
  if (ground && dot(velocity, ground->normal) <= least_speed) return;

  // The body keeps its speed along the ground, but not what a steeper face has turned upward.
  const float speed =
      heading * std::min(length(velocity), std::abs(velocity.x) * std::numbers::sqrt2_v<float>);
  if (ground && !is_corner_of_ledge(store, body, *ground, heading)) {
    body.motion.velocity = carried + turned(ground->normal) * speed;
    if (!following.ground && own_rise < 0)
      body.motion.velocity.y = std::min(body.motion.velocity.y, own_rise);
  } else if (!following.ground) {
    body.motion.velocity.y = own_rise;
  } else if (velocity.y < 0) {
    body.motion.velocity = carried + Vec2{speed, 0};
  }
  body.motion.velocity = on_grid(body.motion.velocity);
  store.physics().push(body);
}

}  // namespace

void begin_following_terrain(const BodyStore& store, Body& body) {
  std::optional<Ground>& ground = body.following->ground;
  // A controller that wraps the platformer may have thrown the body since.
  if (ground && dot(body.motion.velocity - ground->velocity, ground->normal) > take_off_speed) ground.reset();
  stop_at_steep_faces(store, body);
  body.following->velocity = body.motion.velocity + gravity_step(body, store.def());
}

void check_for_launch(const SolverContact& contact, const WorldDef& def) {
  if (launches(contact, def)) contact.body->following.reset();
  if (contact.other.body != nullptr && launches(contact.reversed(), def))
    contact.other.body->following.reset();
}

// The controller must find the same ground in the next tick, so this works on the rounded motion.
void finish_following_terrain(BodyStore& store) {
  for (Body* body : store.active()) {
    if (!body->following) continue;
    const TerrainFollowing following = *std::exchange(body->following, std::nullopt);
    if (!body->pending_removal) keep_on_ground(store, *body, following);
  }
}

}  // namespace tilewire::sim
