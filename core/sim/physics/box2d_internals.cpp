#include "sim/physics/box2d_internals.hpp"

#include <box2d/b2_contact.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>
#include <box2d/b2_time_step.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/physics/fixtures.hpp"

namespace tilewire::sim {
namespace {

/// Prefetch only a tree with under 96 nodes for each awake body. A step visits too little of a larger one.
constexpr std::size_t max_nodes_per_awake_body = 96;

/// This many scans cost about as much for each listed fixture as adding that fixture did.
constexpr int max_scans_of_move_list = 2048;

/// A fixture's proxy starts with its bounding box, and names its leaf in the broad phase's tree.
b2FixtureProxy& proxy_of(const b2Fixture& fixture) {
  return reinterpret_cast<b2FixtureProxy&>(const_cast<b2AABB&>(fixture.GetAABB(0)));
}

void list_fixture_memory(const b2Fixture& fixture, const b2BroadPhase& tree, std::vector<MemoryRange>& out) {
  const bool edge = fixture.GetType() == b2Shape::e_edge;
  out.push_back(MemoryRange::of(fixture));
  out.push_back(MemoryRange::of(*fixture.GetShape(), edge ? sizeof(b2EdgeShape) : sizeof(b2PolygonShape)));
  const b2FixtureProxy& proxy = proxy_of(fixture);
  out.push_back(MemoryRange::of(proxy));
  out.push_back(MemoryRange::of(tree.GetFatAABB(proxy.proxyId)));
}

using ContinuousSolver = void (b2World::*)(const b2TimeStep&);
using ContactList = b2ContactEdge* b2Body::*;
ContinuousSolver continuous_solver();
ContactList contact_list();
/// An explicit instantiation is the one place where C++ lets a private member be named.
template <ContinuousSolver Solver, ContactList List>
struct PrivateMembers {
  friend ContinuousSolver continuous_solver() { return Solver; }
  friend ContactList contact_list() { return List; }
};
template struct PrivateMembers<&b2World::SolveTOI, &b2Body::m_contactList>;

/// It tells apart the other bodies, and the parts or edges of each.
auto place_in_order(const b2ContactEdge* edge) {
  b2Contact& contact = *edge->contact;
  const auto place_of = [](b2Fixture& fixture) {
    b2DistanceProxy corners;
    corners.Set(fixture.GetShape(), 0);
    const b2Vec2 first = corners.GetVertex(0);
    const b2Vec2 last = corners.GetVertex(corners.GetVertexCount() - 1);
    return std::tuple{id_of(fixture), first.x, first.y, last.x, last.y};
  };
  return std::tuple_cat(place_of(*contact.GetFixtureA()), place_of(*contact.GetFixtureB()));
}

void sort_contacts(b2Body& body) {
  thread_local std::vector<std::pair<decltype(place_in_order(nullptr)), b2ContactEdge*>> edges;
  edges.clear();
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next)
    edges.emplace_back(place_in_order(edge), edge);
  std::ranges::sort(edges, [](const auto& a, const auto& b) { return a.first < b.first; });
  for (std::size_t i = 0; i < edges.size(); ++i) {
    edges[i].second->prev = i > 0 ? edges[i - 1].second : nullptr;
    edges[i].second->next = i + 1 < edges.size() ? edges[i + 1].second : nullptr;
  }
  if (!edges.empty()) body.*contact_list() = edges.front().second;
}

bool keeps_its_angle(const b2Body& body) {
  return body.GetType() == b2_dynamicBody ? body.IsFixedRotation() : body.GetAngularVelocity() == 0;
}

/// After the solver, a fixture's box holds all its way in this step. Box2D finds an impact only where two
/// shapes overlap with their skins by almost 3 times its slop, or where their cores nearly touch.
bool cannot_meet(const b2Fixture& a, const b2Fixture& b) {
  const b2Vec2 overlap = b2Min(a.GetAABB(0).upperBound - b.GetAABB(0).lowerBound,
                               b.GetAABB(0).upperBound - a.GetAABB(0).lowerBound);
  const float skins = a.GetShape()->m_radius + b.GetShape()->m_radius;
  return std::min(overlap.x, overlap.y) < std::min(2 * b2_linearSlop, skins - 2 * b2_linearSlop);
}

/// Box2D enables a contact again when it next looks at it: in the next step, or after an impact of its body.
void disable_contacts_that_cannot_meet(b2World& world) {
  thread_local std::vector<b2Contact*> apart;
  apart.clear();
  for (b2Contact* contact = world.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
    const b2Body& a = *contact->GetFixtureA()->GetBody();
    const b2Body& b = *contact->GetFixtureB()->GetBody();
    if (a.GetType() == b2_dynamicBody && b.GetType() == b2_dynamicBody) {
      // A bullet's impact can send a third body on a new way, without a new look at that body's contacts.
      if (a.IsBullet() || b.IsBullet()) return;
    } else if ((is_awake(a) || is_awake(b)) && keeps_its_angle(a) && keeps_its_angle(b) &&
               cannot_meet(*contact->GetFixtureA(), *contact->GetFixtureB())) {
      apart.push_back(contact);
    }
  }
  for (b2Contact* contact : apart) contact->SetEnabled(false);
}

}  // namespace

void step_world(b2World& world, float dt, int velocity_iterations, int position_iterations) {
  world.SetContinuousPhysics(false);
  world.Step(dt, velocity_iterations, position_iterations);
  disable_contacts_that_cannot_meet(world);
  (world.*continuous_solver())({.dt = dt,
                                .inv_dt = 1 / dt,
                                .dtRatio = 1,
                                .velocityIterations = velocity_iterations,
                                .positionIterations = position_iterations,
                                .warmStarting = true});
}

void add_contact(b2World& world, b2Fixture& first, b2Fixture& second) {
  const_cast<b2ContactManager&>(world.GetContactManager()).AddPair(&proxy_of(first), &proxy_of(second));
}

void sort_new_contacts(b2World& world) {
  // The step would start with this same call.
  const_cast<b2ContactManager&>(world.GetContactManager()).FindNewContacts();
  for (b2Body* each = world.GetBodyList(); each != nullptr; each = each->GetNext()) {
    if (each->GetType() == b2_dynamicBody && std::exchange(owner_of(*each)->proxy->has_new_contacts, false))
      sort_contacts(*each);
  }
}

void overwrite_position(b2Body& body, b2Vec2 position) {
  // These getters return references to the body's own fields, which are not const.
  const_cast<b2Vec2&>(body.GetPosition()) = position;
  const_cast<b2Vec2&>(body.GetWorldCenter()) = position;
}

void BodyDestroyer::destroy(b2Body& body) {
  for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
    ++scans_;
  if (scans_ > max_scans_of_move_list) {
    scans_ = 0;
    // The next step would start with this same call.
    const_cast<b2ContactManager&>(world_->GetContactManager()).FindNewContacts();
  }
  world_->DestroyBody(&body);
}

void list_hot_memory(b2World& world, std::size_t awake, std::vector<MemoryRange>& out) {
  const b2BroadPhase& tree = world.GetContactManager().m_broadPhase;
  for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    out.push_back(MemoryRange::of(*body));
    if (!is_awake(*body)) continue;
    out.push_back(MemoryRange::of(*owner_of(*body)->proxy));
    list_fixture_memory(*body->GetFixtureList(), tree, out);
  }
  for (b2Contact* contact = world.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
    out.push_back(MemoryRange::of(*contact));
    if (contact->GetFixtureA()->GetType() == b2Shape::e_edge)
      list_fixture_memory(*contact->GetFixtureA(), tree, out);
  }
  // The nodes of the broad phase's tree are one array, and each node starts with its bounding box.
  const std::size_t nodes = 2 * static_cast<std::size_t>(tree.GetProxyCount());
  if (nodes > 0 && nodes < awake * max_nodes_per_awake_body)
    out.push_back(MemoryRange::of(tree.GetFatAABB(0), nodes * sizeof(b2TreeNode)));
}

}  // namespace tilewire::sim
