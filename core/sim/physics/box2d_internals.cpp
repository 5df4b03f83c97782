#include "sim/physics/box2d_internals.hpp"

#include <box2d/b2_contact.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_distance_joint.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>
#include <box2d/b2_prismatic_joint.h>
#include <box2d/b2_revolute_joint.h>
#include <box2d/b2_time_step.h>
#include <box2d/b2_weld_joint.h>

#include <algorithm>
#include <functional>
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

/// The private members of Box2D that this file uses.
struct PrivateMembers {
  void (b2World::*solve)(const b2TimeStep&);
  void (b2World::*solve_continuous)(const b2TimeStep&);
  b2Body* b2World::* first_body;
  b2Body* b2Body::* previous_body;
  b2Body* b2Body::* next_body;
  b2ContactEdge* b2Body::* contacts;
  b2JointEdge* b2Body::* joints;
  float b2Body::* sleep_time;
  void (b2Contact::*update)(b2ContactListener*);
};
PrivateMembers private_members();
/// An explicit instantiation is the one place where C++ lets a private member be named.
template <auto... Members>
struct PrivateAccess {
  friend PrivateMembers private_members() { return {Members...}; }
};
template struct PrivateAccess<&b2World::Solve, &b2World::SolveTOI, &b2World::m_bodyList, &b2Body::m_prev,
                              &b2Body::m_next, &b2Body::m_contactList, &b2Body::m_jointList,
                              &b2Body::m_sleepTime, &b2Contact::Update>;

// The members of joints are protected, so a derived class can name them.

template <class Base>
struct JointWithAxis : Base {
  static std::array<float*, 5> impulses(Base& joint) {
    b2Vec2& point = joint.*&JointWithAxis::m_impulse;
    return {&point.x, &point.y, &(joint.*&JointWithAxis::m_motorImpulse),
            &(joint.*&JointWithAxis::m_lowerImpulse), &(joint.*&JointWithAxis::m_upperImpulse)};
  }
  static float& reference_angle(Base& joint) { return joint.*&JointWithAxis::m_referenceAngle; }
};
using Hinge = JointWithAxis<b2RevoluteJoint>;
using Slider = JointWithAxis<b2PrismaticJoint>;

struct Weld : b2WeldJoint {
  static std::array<float*, 5> impulses(b2WeldJoint& joint) {
    b2Vec3& all = joint.*&Weld::m_impulse;
    return {&all.x, &all.y, &all.z};
  }
  static float& reference_angle(b2WeldJoint& joint) { return joint.*&Weld::m_referenceAngle; }
};

struct Rope : b2DistanceJoint {
  static std::array<float*, 5> impulses(b2DistanceJoint& joint) {
    return {&(joint.*&Rope::m_impulse), &(joint.*&Rope::m_lowerImpulse), &(joint.*&Rope::m_upperImpulse)};
  }
};

b2ContactManager& contact_manager(b2World& world) {
  return const_cast<b2ContactManager&>(world.GetContactManager());
}

/// Sorts a body's list of contacts or of joints.
template <class Edge, class Rank>
void sort_edges(Edge*& first, Rank rank) {
  if (first == nullptr || first->next == nullptr) return;
  thread_local std::vector<std::pair<decltype(rank(*first)), Edge*>> edges;
  edges.clear();
  for (Edge* edge = first; edge != nullptr; edge = edge->next) edges.emplace_back(rank(*edge), edge);
  std::ranges::sort(edges, [](const auto& a, const auto& b) { return a.first < b.first; });
  for (std::size_t i = 0; i < edges.size(); ++i) {
    edges[i].second->prev = i > 0 ? edges[i - 1].second : nullptr;
    edges[i].second->next = i + 1 < edges.size() ? edges[i + 1].second : nullptr;
  }
  first = edges.front().second;
}

void sort_contacts(b2Body& body) {
  sort_edges(body.*private_members().contacts, [](const b2ContactEdge& edge) {
    b2Fixture& a = *edge.contact->GetFixtureA();
    b2Fixture& b = *edge.contact->GetFixtureB();
    return std::tuple{id_of(a), corners_of(a), id_of(b), corners_of(b)};
  });
}

void move_to_front(b2World& world, b2Body& body) {
  const PrivateMembers members = private_members();
  b2Body*& first = world.*members.first_body;
  b2Body*& previous = body.*members.previous_body;
  b2Body*& next = body.*members.next_body;
  if (previous == nullptr) return;
  previous->*members.next_body = next;
  if (next != nullptr) next->*members.previous_body = previous;
  first->*members.previous_body = &body;
  previous = nullptr;
  next = std::exchange(first, &body);
}

/// Box2D builds each island from the first of its bodies in the world's list, and follows their contacts in
/// order. This puts the newest body first, and lists the sleeping ones.
void sort_bodies_and_contacts(b2World& world, std::vector<b2Body*>& sleeping) {
  thread_local std::vector<std::pair<BodyId, b2Body*>> linked;
  linked.clear();
  for (b2Body* each = world.GetBodyList(); each != nullptr; each = each->GetNext()) {
    if (each->GetType() == b2_staticBody ||
        (each->GetContactList() == nullptr && each->GetJointList() == nullptr))
      continue;
    const Body& body = *owner_of(*each);
    if (std::exchange(body.proxy->has_new_contacts, false)) sort_contacts(*each);
    if (!each->IsAwake()) sleeping.push_back(each);
    linked.emplace_back(body.id(), each);
  }
  if (std::ranges::is_sorted(linked, std::greater{})) return;
  std::ranges::sort(linked);
  for (const auto& [id, body] : linked) move_to_front(world, *body);
}

bool is_joined_to_awake_body(b2Body& body) {
  for (b2JointEdge* edge = body.GetJointList(); edge != nullptr; edge = edge->next) {
    if (is_awake(*edge->other)) return true;
  }
  return false;
}

/// The listener wakes both bodies of each solid contact, so this spreads through a pile.
void update_woken_bodies(std::vector<b2Body*>& sleeping, b2ContactListener& listener) {
  const auto wakes = [&](b2Body* body) {
    if (!body->IsAwake() && !is_joined_to_awake_body(*body)) return false;
    body->SetAwake(true);
    update_contacts(*body, &listener);
    return true;
  };
  // Going back and forth needs fewer rounds for a long row.
  while (std::erase_if(sleeping, wakes) > 0) std::ranges::reverse(sleeping);
}

/// Marks the bodies that Box2D will put into one island with a joint.
void mark_joined_islands(b2World& world) {
  thread_local std::vector<b2Body*> unvisited;
  const auto mark = [](b2Body* body) {
    if (body->GetType() != b2_staticBody && !std::exchange(owner_of(*body)->proxy->in_joined_island, true))
      unvisited.push_back(body);
  };
  for (b2Joint* joint = world.GetJointList(); joint != nullptr; joint = joint->GetNext()) {
    mark(joint->GetBodyA());
    mark(joint->GetBodyB());
  }
  while (!unvisited.empty()) {
    b2Body* body = unvisited.back();
    unvisited.pop_back();
    for (b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next) {
      if (edge->contact->IsEnabled() && edge->contact->IsTouching()) mark(edge->other);
    }
  }
}

/// Makes these the world's only bodies, as far as its solver can tell.
void link_bodies(b2World& world, const std::vector<b2Body*>& bodies) {
  const PrivateMembers members = private_members();
  b2Body** link = &(world.*members.first_body);
  for (b2Body* body : bodies) *std::exchange(link, &(body->*members.next_body)) = body;
  *link = nullptr;
}

void solve_joined_islands_apart(b2World& world, const b2TimeStep& usual, const b2TimeStep& joined) {
  thread_local std::vector<b2Body*> all;
  thread_local std::array<std::vector<b2Body*>, 2> groups;
  all.clear();
  for (std::vector<b2Body*>& group : groups) group.clear();
  mark_joined_islands(world);
  for (b2Body* each = world.GetBodyList(); each != nullptr; each = each->GetNext()) {
    all.push_back(each);
    if (each->GetType() != b2_staticBody)
      groups[std::exchange(owner_of(*each)->proxy->in_joined_island, false) ? 1 : 0].push_back(each);
  }
  for (const auto& [group, step] : {std::pair{&groups.front(), &usual}, {&groups.back(), &joined}}) {
    link_bodies(world, *group);
    (world.*private_members().solve)(*step);
  }
  link_bodies(world, all);
}

b2TimeStep time_step(float dt, Iterations iterations) {
  return {.dt = dt,
          .inv_dt = 1 / dt,
          .dtRatio = 1,
          .velocityIterations = iterations.velocity,
          .positionIterations = iterations.position,
          .warmStarting = true};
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

void step_world(b2World& world, b2ContactListener& listener, float dt, Iterations usual, Iterations joined) {
  thread_local std::vector<b2Body*> sleeping;
  sleeping.clear();
  find_new_contacts(world);
  sort_bodies_and_contacts(world, sleeping);
  contact_manager(world).Collide();
  update_woken_bodies(sleeping, listener);
  const b2TimeStep step = time_step(dt, usual);
  if (world.GetJointCount() == 0) {
    (world.*private_members().solve)(step);
  } else {
    solve_joined_islands_apart(world, step, time_step(dt, joined));
  }
  disable_contacts_that_cannot_meet(world);
  (world.*private_members().solve_continuous)(step);
}

void find_new_contacts(b2World& world) { contact_manager(world).FindNewContacts(); }

void update_contacts(b2Body& body, b2ContactListener* listener) {
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next)
    (edge->contact->*private_members().update)(listener);
}

std::array<float, 4> corners_of(const b2Fixture& fixture) {
  b2DistanceProxy corners;
  corners.Set(fixture.GetShape(), 0);
  const b2Vec2 first = corners.GetVertex(0);
  const b2Vec2 last = corners.GetVertex(corners.GetVertexCount() - 1);
  return {first.x, first.y, last.x, last.y};
}

float& sleep_time(b2Body& body) { return body.*private_members().sleep_time; }

void sort_joints(b2Body& body, std::uint32_t (*rank)(b2Joint&)) {
  sort_edges(body.*private_members().joints, [&](const b2JointEdge& edge) { return rank(*edge.joint); });
}

std::array<float*, 5> cached_impulses(b2Joint& joint) {
  if (auto* hinge = dynamic_cast<b2RevoluteJoint*>(&joint)) return Hinge::impulses(*hinge);
  if (auto* slider = dynamic_cast<b2PrismaticJoint*>(&joint)) return Slider::impulses(*slider);
  if (auto* weld = dynamic_cast<b2WeldJoint*>(&joint)) return Weld::impulses(*weld);
  return Rope::impulses(dynamic_cast<b2DistanceJoint&>(joint));
}

void set_reference_angle(b2Joint& joint, float radians) {
  if (auto* hinge = dynamic_cast<b2RevoluteJoint*>(&joint)) Hinge::reference_angle(*hinge) = radians;
  if (auto* slider = dynamic_cast<b2PrismaticJoint*>(&joint)) Slider::reference_angle(*slider) = radians;
  if (auto* weld = dynamic_cast<b2WeldJoint*>(&joint)) Weld::reference_angle(*weld) = radians;
}

void add_contact(b2World& world, b2Fixture& first, b2Fixture& second) {
  contact_manager(world).AddPair(&proxy_of(first), &proxy_of(second));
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
    find_new_contacts(*world_);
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
