#include "sim/movement/spacing.hpp"

#include <algorithm>

namespace tilewire::sim {
namespace {

/// They stop this far short, so that the solver never joins them into one island.
constexpr float kept_gap = 0.002F;
constexpr float tangled_depth = 0.04F;
constexpr float untangling_speed = 3;
/// Tilts the way apart, so that two in a narrow lane slide along it and not only into its walls.
constexpr Vec2 untangling_bias{0.05F, 0.05F};

Vec2 fall_of(const Body& body, const WorldDef& def) {
  return def.gravity * (body.kind->gravity_scale * def.dt());
}

/// The velocity that it will have once the step has added gravity.
Vec2 heading_of(const Body& body, const WorldDef& def) { return body.motion.velocity + fall_of(body, def); }

}  // namespace

void Spacing::keep_apart(BodyStore& store, TouchFinder& touches) {
  const WorldDef& def = store.def();
  movers_.clear();
  limits_.clear();
  tangled_.clear();
  for (const auto& body : store.bodies()) {
    if (!body->driven()) continue;
    const Rect now = grown(body->bounds(), 2 * skin);
    movers_.push_back({body.get(), joined(now, moved(now, heading_of(*body, def) * def.dt()))});
  }
  std::ranges::sort(movers_, {}, [](const Mover& mover) { return mover.reach.x; });
  for (auto a = movers_.begin(); a != movers_.end(); ++a) {
    for (auto b = a + 1; b != movers_.end() && b->reach.x <= a->reach.right(); ++b) {
      if (!overlap(a->reach, b->reach)) continue;
      const auto [older, newer] = std::ranges::minmax(a->body, b->body, {}, &Body::id);
      find_limits(store, *older, *newer);
    }
  }

  // In an order that both ends share. A second pass mends what one limit has undone of another.
  std::ranges::sort(limits_, {},
                    [](const Limit& limit) { return std::pair{limit.body->id(), limit.other->id()}; });
  for (int pass = 0; pass < 2; ++pass) {
    for (const Limit& limit : limits_) {
      const float excess = dot(heading_of(*limit.body, def), limit.normal) - limit.speed;
      if (excess <= 0) continue;
      limit.body->motion.velocity -= limit.normal * excess;
      store.physics().push(*limit.body);
      touches.add_impulse(*limit.body, {.body = limit.other}, excess * limit.body->kind->mass);
    }
  }
}

void Spacing::find_limits(const BodyStore& store, Body& a, Body& b) {
  if (!store.relation(a, {.body = &b}).collides) return;
  const Gap now = gap(a, b);
  if (!store.holds({&a, {.body = &b}, now.normal, now.distance})) return;

  if (now.distance < -tangled_depth) {
    const Vec2 apart = b.motion.position - a.motion.position;
    const Vec2 normal = unit(apart + (dot(apart, untangling_bias) < 0 ? -untangling_bias : untangling_bias));
    limits_.push_back({&a, &b, normal, -untangling_speed});
    limits_.push_back({&b, &a, -normal, -untangling_speed});
    tangled_.push_back(PairKey::of(a, {.body = &b}));
    return;
  }

  const float dt = store.def().dt();
  const Vec2 step_a = heading_of(a, store.def()) * dt;
  const Vec2 step_b = heading_of(b, store.def()) * dt;
  // Either may be stopped by something else, so neither counts on the other's getting out of the way.
  const auto clear = [&](Vec2 shift) { return gap(a, b, shift).distance >= kept_gap; };
  if (clear(step_a - step_b) && clear(step_a) && clear(-step_b)) return;

  const float closing_a = std::max(0.0F, dot(step_a, now.normal));
  const float closing_b = std::max(0.0F, -dot(step_b, now.normal));
  if (closing_a + closing_b == 0) return;
  const float share = std::min(1.0F, std::max(0.0F, now.distance - kept_gap) / (closing_a + closing_b));
  limits_.push_back({&a, &b, now.normal, closing_a * share / dt});
  limits_.push_back({&b, &a, -now.normal, closing_b * share / dt});
}

bool Spacing::untangling(const Body& a, const Body& b) const {
  return std::ranges::any_of(tangled_,
                             [&](PairKey key) { return key.involves(a.id()) && key.involves(b.id()); });
}

}  // namespace tilewire::sim
