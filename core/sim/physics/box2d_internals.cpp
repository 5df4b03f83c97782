#include "sim/physics/box2d_internals.hpp"

#include <box2d/b2_contact.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>

#include "sim/physics/fixtures.hpp"

namespace tilewire::sim {
namespace {

/// Prefetch only a tree with under 96 nodes for each awake body. A step visits too little of a larger one.
constexpr std::size_t max_nodes_per_awake_body = 96;

/// This many scans cost about as much for each listed fixture as adding that fixture did.
constexpr int max_scans_of_move_list = 2048;

void list_fixture_memory(const b2Fixture& fixture, const b2BroadPhase& tree, std::vector<MemoryRange>& out) {
  const bool edge = fixture.GetType() == b2Shape::e_edge;
  out.push_back(MemoryRange::of(fixture));
  out.push_back(MemoryRange::of(*fixture.GetShape(), edge ? sizeof(b2EdgeShape) : sizeof(b2PolygonShape)));
  // A fixture's proxy starts with its bounding box, and names its leaf in the broad phase's tree.
  const auto& proxy = reinterpret_cast<const b2FixtureProxy&>(fixture.GetAABB(0));
  out.push_back(MemoryRange::of(proxy));
  out.push_back(MemoryRange::of(tree.GetFatAABB(proxy.proxyId)));
}

}  // namespace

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

void list_hot_memory(b2World& world, std::vector<MemoryRange>& out) {
  const b2BroadPhase& tree = world.GetContactManager().m_broadPhase;
  std::size_t awake = 0;
  for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    out.push_back(MemoryRange::of(*body));
    if (!is_awake(*body)) continue;
    ++awake;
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
