#include "sim/mechanics/separation.hpp"

#include <algorithm>
#include <tuple>

#include "sim/movement/ground.hpp"

namespace tilewire::sim {
namespace {

/// Bodies stop this far apart, so that the solver never joins them into one island.
constexpr float kept_gap = 0.002F;
constexpr float deep_overlap = 0.04F;
constexpr float separation_speed = 3;
/// Tilts the direction of separation, so that two bodies in a narrow lane slide along it and not only into
/// its walls.
constexpr Vec2 separation_bias{0.05F, 0.05F};

/// The body's velocity after the physics step has added gravity.
Vec2 next_velocity(const Body& body, const WorldDef& def) {
  return body.motion.velocity + gravity_step(body, def);
}

}  // namespace

void Separation::keep_apart(BodyStore& store, TouchFinder& touches) {
  const WorldDef& def = store.def();
  movers_.clear();
  limits_.clear();
  overlapping_.clear();
  for (Body* body : store.active()) {
    if (!body->driven()) continue;
    const Rect now = grown(body->bounds(), 2 * skin);
    movers_.push_back({body, joined(now, moved(now, next_velocity(*body, def) * def.dt()))});
  }
  std::ranges::sort(movers_, {}, [](const Mover& mover) { return mover.reach.x; });
  for (auto a = movers_.begin(); a != movers_.end(); ++a) {
    for (auto b = a + 1; b != movers_.end() && b->reach.x <= a->reach.right(); ++b) {
      if (!overlap(a->reach, b->reach)) continue;
      Body* older = std::ranges::min(a->body, b->body, {}, &Body::id);
      Body* newer = std::ranges::max(a->body, b->body, {}, &Body::id);
      for_each_part_pair(*older, *newer, [&](PartIndex part, PartIndex newer_part) {
        find_limits(store, *older, part, *newer, newer_part);
      });
    }
  }

  std::ranges::sort(overlapping_);

  // The order must be the same on the server and the client. One limit can break another, so there are two
  // passes.
  std::ranges::sort(limits_, {}, [](const Limit& limit) {
    return std::tuple{limit.body->id(), limit.other->id(), limit.part, limit.other_part};
  });
  for (int pass = 0; pass < 2; ++pass) {
    for (const Limit& limit : limits_) {
      const float excess = dot(next_velocity(*limit.body, def), limit.normal) - limit.speed;
      if (excess <= 0) continue;
      limit.body->motion.velocity -= limit.normal * excess;
      store.physics().push(*limit.body);
      touches.add_impulse(*limit.body, limit.part, {.body = limit.other, .part = limit.other_part},
                          excess * limit.body->kind->mass);
    }
  }
}

void Separation::find_limits(const BodyStore& store, Body& a, PartIndex part_a, Body& b, PartIndex part_b) {
  const Obstacle target{.body = &b, .part = part_b};
  if ((a.kind->shoves && b.kind->shoves) || !store.relation(a, target, part_a).collides) return;
  const Gap now = gap(a, part_a, b, part_b);
  if (!store.is_solid({&a, target, now.normal, now.distance, part_a})) return;

  if (now.distance < -deep_overlap && !a.kind->shoves && !b.kind->shoves) {
    const Vec2 apart = b.motion.position - a.motion.position;
    const Vec2 normal = unit(apart + (dot(apart, separation_bias) < 0 ? -separation_bias : separation_bias));
    limits_.push_back({&a, &b, normal, -separation_speed, part_a, part_b});
    limits_.push_back({&b, &a, -normal, -separation_speed, part_b, part_a});
    overlapping_.push_back(PairKey::of(a, {.body = &b}));
    return;
  }

  const float dt = store.def().dt();
  const Vec2 step_a = next_velocity(a, store.def()) * dt;
  const Vec2 step_b = next_velocity(b, store.def()) * dt;
  // Either body may be stopped by something else, so neither can rely on the other moving away.
  const auto clear = [&](Vec2 shift) { return gap(a, part_a, b, part_b, shift).distance >= kept_gap; };
  if (clear(step_a - step_b) && clear(step_a) && clear(-step_b)) return;

  const float closing_a = std::max(0.0F, dot(step_a, now.normal));
  const float closing_b = std::max(0.0F, -dot(step_b, now.normal));
  if (closing_a + closing_b == 0) return;
  const float share = std::min(1.0F, std::max(0.0F, now.distance - kept_gap) / (closing_a + closing_b));
  if (!a.kind->shoves) limits_.push_back({&a, &b, now.normal, closing_a * share / dt, part_a, part_b});
  if (!b.kind->shoves) limits_.push_back({&b, &a, -now.normal, closing_b * share / dt, part_b, part_a});
}

bool Separation::is_separating(const Body& a, const Body& b) const {
  const auto [older, newer] = std::minmax({a.id(), b.id()});
  return std::ranges::binary_search(overlapping_, PairKey{older, newer});
}

}  // namespace tilewire::sim
