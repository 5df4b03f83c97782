#include "sim/mechanics/shoves.hpp"

#include <algorithm>
#include <tuple>

#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

/// Continuous collision itself leaves a body this deep in a wall's skin.
constexpr float allowed_depth = 0.016F;
/// A corner has two walls.
constexpr int max_push_outs = 3;

/// The contact that is deepest in something which cannot move away, if it is too deep.
std::optional<SolverContact> deepest_in_wall(BodyStore& store, Body& body) {
  const auto rank = [](const SolverContact& contact) {
    return std::tuple{contact.separation, contact.normal.x, contact.normal.y};
  };
  std::optional<SolverContact> deepest;
  for (const SolverContact& contact : store.solid_contacts(body)) {
    if (contact.other.dynamic() || contact.other.velocity() != Vec2{} || contact.separation >= -allowed_depth)
      continue;
    if (!deepest || rank(contact) < rank(*deepest)) deepest = contact;
  }
  return deepest;
}

}  // namespace

void Shoves::on_contact(const SolverContact& contact) {
  Body* other = contact.other.body;
  if (other == nullptr || (!contact.body->kind->shoves && !other->kind->shoves)) return;
  for (Body* body : {contact.body, other}) {
    if (body->driven()) pressed_.push_back(body);
  }
}

void Shoves::keep_out_of_walls(BodyStore& store) {
  std::ranges::sort(pressed_, {}, &Body::id);
  pressed_.erase(std::unique(pressed_.begin(), pressed_.end()), pressed_.end());
  for (Body* body : pressed_) {
    for (int round = 0; round < max_push_outs; ++round) {
      const std::optional<SolverContact> wall = deepest_in_wall(store, *body);
      if (!wall) break;
      Motion& motion = body->motion;
      motion.position += wall->normal * (wall->separation + skin / 2);
      motion.velocity -= wall->normal * std::max(0.0F, dot(motion.velocity, wall->normal));
      motion = motion.rounded();
      store.physics().adjust(*body);
    }
  }
}

}  // namespace tilewire::sim
