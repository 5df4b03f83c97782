#include "sim/physics/solver_memory.hpp"

#include <box2d/b2_contact.h>

#include <algorithm>
#include <bit>

#include "sim/math/units.hpp"
#include "sim/physics/box2d_internals.hpp"
#include "sim/physics/joints.hpp"

namespace tilewire::sim {
namespace {

/// A key of this many bits takes three bytes on the wire.
constexpr int impulse_key_bits = 21;

std::uint32_t mixed(std::uint32_t hash, std::uint32_t word) {
  return std::rotl((hash ^ word) * 0x9E3779B1U, 15);
}

std::uint32_t hash_of(b2Contact& contact) {
  std::uint32_t hash = 0;
  for (b2Fixture* fixture : {contact.GetFixtureA(), contact.GetFixtureB()}) {
    hash = mixed(hash, number(id_of(*fixture)));
    for (const float coordinate : corners_of(*fixture))
      hash = mixed(hash, static_cast<std::uint32_t>(to_steps(coordinate)));
  }
  return hash;
}

/// Calls `visit(key, impulse)` with each cached impulse that this dynamic body holds. The impulses between
/// two dynamic bodies are held by one of them.
template <class Visit>
void visit_impulses(const Body& body, Visit visit) {
  const auto visit_hashed = [&](std::uint32_t hash, std::uint32_t index, float& impulse) {
    visit(mixed(hash, index) * 0x9E3779B1U >> (32 - impulse_key_bits), impulse);
  };
  b2Body& own = *body.proxy->body;
  for (b2JointEdge* edge = own.GetJointList(); edge != nullptr; edge = edge->next) {
    const Joints::Link& link = link_of(*edge->joint);
    if (link.owner != &body && link.owner->dynamic()) continue;
    for (std::uint32_t index = 0; float* impulse : cached_impulses(*edge->joint)) {
      if (impulse != nullptr) visit_hashed(mixed(0, number(link.joint.id)), index++, *impulse);
    }
  }
  // The contacts of a body with a controller start every step from 0.
  if (body.driven()) return;
  for (b2ContactEdge* edge = own.GetContactList(); edge != nullptr; edge = edge->next) {
    b2Manifold& manifold = *edge->contact->GetManifold();
    if (manifold.pointCount == 0) continue;
    const Body* other = owner_of(*edge->other);
    if (other != nullptr && other->dynamic() && (other->driven() || other->id() > body.id())) continue;
    const std::uint32_t hash = hash_of(*edge->contact);
    for (b2ManifoldPoint& point : std::span(manifold.points, static_cast<std::size_t>(manifold.pointCount))) {
      visit_hashed(mixed(hash, point.id.key), 0, point.normalImpulse);
      visit_hashed(mixed(hash, point.id.key), 1, point.tangentImpulse);
    }
  }
}

std::array<float, 6> box2d_motion(const Kind& kind, const Motion& motion) {
  return {motion.position.x, motion.position.y, to_radians(shape_angle(kind, motion)),
          motion.velocity.x, motion.velocity.y, to_radians(motion.spin)};
}

std::array<float, 6> box2d_motion(const b2Body& body) {
  return {body.GetPosition().x,       body.GetPosition().y,       body.GetAngle(),
          body.GetLinearVelocity().x, body.GetLinearVelocity().y, body.GetAngularVelocity()};
}

/// All other bodies are rounded after each step, and never sleep.
bool can_settle(const Body& body) {
  return body.type() != BodyType::fixed && !body.driven() && !follows_path(body) &&
         body.properties.carrier == BodyId::none;
}

void write_motion(Body& body, const std::array<float, 6>& motion) {
  b2Body& own = *body.proxy->body;
  own.SetTransform({motion[0], motion[1]}, motion[2]);
  own.SetLinearVelocity({motion[3], motion[4]});
  own.SetAngularVelocity(motion[5]);
  read_motion(body);
  body.before = body.motion;
}

void write_impulses(const Body& body, const std::vector<CachedImpulse>& impulses) {
  visit_impulses(body, [&](std::uint32_t key, float& impulse) {
    const auto found = std::ranges::lower_bound(impulses, key, {}, &CachedImpulse::key);
    impulse = found != impulses.end() && found->key == key ? found->value : 0;
  });
}

}  // namespace

SolverState read_solver_state(const Body& body) {
  SolverState state;
  b2Body* own = body.proxy->body;
  if (can_settle(body) && !body.proxy->flight) {
    const std::array<float, 6> exact =
        own != nullptr ? box2d_motion(*own) : box2d_motion(*body.kind, body.motion);
    if (body.motion != body.motion.rounded() || exact[2] != to_radians(body.shape_angle()))
      state.unrounded = exact;
    if (own == nullptr) state.rest = SolverState::Rest::dormant;
    if (own != nullptr && !own->IsAwake()) state.rest = SolverState::Rest::asleep;
    if (own != nullptr) state.sleep_time = sleep_time(*own);
  }
  if (own == nullptr || !body.dynamic()) return state;
  visit_impulses(body, [&](std::uint32_t key, float impulse) {
    if (impulse != 0) state.impulses.push_back({key, impulse});
  });
  std::ranges::sort(state.impulses, {}, &CachedImpulse::key);
  state.impulses.resize(std::min(state.impulses.size(), SolverState::max_impulses));
  return state;
}

// Most of these steps wake the bodies that they affect, so the bodies are put to sleep last.
void write_solver_states(b2World& world, BodyLoader& loader,
                         std::span<const std::pair<Body*, const SolverState*>> states) {
  for (const auto& [body, state] : states) {
    if (!can_settle(*body) || (state->rest == SolverState::Rest::awake && !state->unrounded)) continue;
    const b2Body& own = loader.load(*body);
    if (state->unrounded) write_motion(*body, *state->unrounded);
    if (state->rest == SolverState::Rest::dormant && own.GetJointList() == nullptr)
      loader.make_dormant(*body);
  }
  for (const auto& [body, state] : states) {
    if (!state->impulses.empty() && !body->proxy->leaf) loader.load(*body);
  }
  loader.chunks().refresh();
  find_new_contacts(world);
  for (const auto& [body, state] : states) {
    if (body->proxy->body == nullptr || !body->dynamic()) continue;
    if (!body->driven()) update_contacts(*body->proxy->body, nullptr);
    write_impulses(*body, state->impulses);
  }
  for (const auto& [body, state] : states) {
    if (body->proxy->body == nullptr || !can_settle(*body)) continue;
    body->proxy->body->SetAwake(state->rest == SolverState::Rest::awake);
    sleep_time(*body->proxy->body) = state->sleep_time;
  }
}

}  // namespace tilewire::sim
