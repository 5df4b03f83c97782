#include "sim/mechanics/platforms.hpp"

#include <algorithm>

#include "sim/bodies/path.hpp"
#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

constexpr float riding_reach = 0.1F;
constexpr float crushing_depth = 0.2F;
/// A platform may crush through a row of crates this long.
constexpr std::size_t max_pushed = 16;

/// Whether the body overlaps obstacles on opposite sides, and at least one of those cannot move away.
bool squeezed(const Body& body, const std::vector<SolverContact>& contacts) {
  const Rect size = body.kind->outline;
  const float most = std::min(crushing_depth, std::min(size.width, size.height) / 3);
  for (const SolverContact& wall : contacts) {
    for (const SolverContact& other : contacts) {
      const bool opposed = dot(wall.normal, other.normal) < -0.5F;
      if (opposed && !wall.other.dynamic() && wall.separation + other.separation < -most) return true;
    }
  }
  return false;
}

}  // namespace

void steer_platforms(BodyStore& store) {
  for (Body* body : store.active()) {
    if (!follows_path(*body)) continue;
    body->motion.velocity = anchored_motion(store.def(), body->properties, as_double(store.tick())).velocity;
    store.physics().push(*body);
  }
}

void Platforms::inspect(BodyStore& store) {
  crushed_.clear();
  is_crushed_.clear();
  for (Body* body : store.active()) body->riding = BodyId::none;
  for (Body* body : store.active()) {
    if (body->type() != BodyType::kinematic) continue;
    if (follows_path(*body) && store.def().gravity.y > 0) find_riders(*body, store);
    if (body->moved() && !collides_with_nothing(body->properties.filter)) find_crushed(*body, store);
  }
}

void Platforms::find_riders(Body& platform, BodyStore& store) {
  store.physics().near(grown(platform.bounds(), riding_reach), near_);
  for (Body* body : near_) {
    if (!body->dynamic()) continue;
    const Gap found = gap(*body, platform);
    const SolverContact contact{body, {.body = &platform}, found.normal, found.distance};
    if (found.distance >= riding_reach || !faces_up(-found.normal) || !store.is_solid(contact)) continue;
    body->riding = platform.id();
    store.activate(*body);
  }
}

void Platforms::find_crushed(Body& pusher, BodyStore& store) {
  pushed_ = {&pusher};
  for (std::size_t i = 0; i < pushed_.size(); ++i) {
    Body& body = *pushed_[i];
    const std::vector<SolverContact>& contacts = store.solid_contacts(body);
    if (i > 0 && squeezed(body, contacts) && is_crushed_.insert(body.id()).second)
      crushed_.push_back(body.id());
    for (const SolverContact& contact : contacts) {
      const bool is_new = std::ranges::find(pushed_, contact.other.body) == pushed_.end();
      if (contact.other.dynamic() && is_new && pushed_.size() < max_pushed)
        pushed_.push_back(contact.other.body);
    }
  }
}

}  // namespace tilewire::sim
