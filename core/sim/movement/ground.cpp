#include "sim/movement/ground.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "sim/math/units.hpp"
#include "sim/movement/surfaces.hpp"
#include "sim/store/shape_cast.hpp"

namespace tilewire::sim {
namespace {

/// A body this far above the ground still stands on it.
constexpr float ground_reach = 0.02F;
constexpr float max_height_over_slope = 24;
/// A smaller rise in one tick is a rounding error.
constexpr float least_rise = 0.0005F;

/// Whether fixed surfaces on both sides hold the body up between them. It could never leave such a pit
/// without a jump.
bool is_wedged(const std::vector<SolverContact>& contacts) {
  const auto fixed = [](const SolverContact& contact) {
    return !contact.other.dynamic() && contact.other.velocity() == Vec2{};
  };
  for (const SolverContact& left : contacts) {
    for (const SolverContact& right : contacts) {
      const bool narrows_downward =
          left.normal.x < 0 && right.normal.x > 0 && left.normal.y + right.normal.y > 0.05F;
      if (narrows_downward && fixed(left) && fixed(right)) return true;
    }
  }
  return false;
}

}  // namespace

// The ground is measured again in each tick, so it is not part of the rollback state.
std::optional<Ground> find_ground(BodyStore& store, Body& body, float heading) {
  const auto rank = [&](const Ground& ground) {
    const float slope = heading != 0 ? -ground.normal.x * heading : -ground.normal.y;
    // The server and the client must break ties in the same way, whatever order Box2D lists the contacts in.
    return std::tuple{to_steps(slope), ground.velocity.x, -ground.velocity.y, ground.normal.x};
  };
  std::optional<Ground> best;
  for (const float reach : {0.0F, ground_reach}) {
    const std::vector<SolverContact>& contacts = store.solid_contacts(body, {0, reach});
    for (const SolverContact& contact : contacts) {
      if (!faces_up(-contact.normal) || contact.other.material(store.def()).spring) continue;
      // Another player's velocity depends on whose controller has run first.
      const bool steady = contact.other.body == nullptr || !contact.other.body->driven();
      const Ground found{-contact.normal, steady ? contact.other.velocity() : Vec2{}};
      if (!best || rank(found) > rank(*best)) best = found;
    }
    if (best && store.compiled().surfaces().any_push) {
      const Vec2 along = turned(best->normal);
      best->velocity += along * dot(surface_of_ground(store, body, contacts).push, along);
    }
    if (best) return best;
    if (reach > 0 && is_wedged(contacts)) return Ground{.normal = {0, -1}};
  }
  return std::nullopt;
}

Surface surface_under(BodyStore& store, Body& body) {
  if (!store.compiled().surfaces().any()) return {};
  if (!body.kind->stands) return surface_under_centre(store, body);
  return surface_of_ground(store, body, store.solid_contacts(body, {0, ground_reach}));
}

std::optional<float> resting_height(const BodyStore& store, Body& body, Vec2 from, float range) {
  const std::optional<CastHit> hit = cast_body(store, body, from, {0, 1}, range);
  return hit && faces_up(hit->normal) ? std::optional(from.y + hit->distance) : std::nullopt;
}

float slope_rise(const BodyStore& store, Body& body, float speed_x) {
  const Vec2 at = body.motion.position;
  const float run = speed_x * store.def().dt();
  const float most = std::abs(run) * steepest_gradient + ground_reach;
  const std::optional<float> here = resting_height(store, body, at, max_height_over_slope);
  if (!here) return 0;
  const Vec2 ahead = at + Vec2{run, -most};
  const std::optional<float> there = resting_height(store, body, ahead, *here - ahead.y);
  const float rise = there ? *here - *there : 0;
  if (rise < least_rise || rise >= most) return 0;
  const Vec2 way{run, -rise};
  const std::optional<CastHit> hit = cast_body(store, body, at, unit(way), length(way));
  return hit && !faces_up(hit->normal) ? 0 : rise / store.def().dt();
}

}  // namespace tilewire::sim
