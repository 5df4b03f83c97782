#include "sim/physics/fixtures.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

constexpr float least_real_overlap = 0.002F;
/// Box2D filters a pair only once, so the filter must allow for a shot that can hit its shooter later.
constexpr Tick end_of_time{std::numeric_limits<std::int64_t>::max() / 2};

b2PolygonShape polygon_of(const Convex& part) {
  // `b2PolygonShape::Set` would compute the hull again, and it aborts if its rounding drops a point.
  b2PolygonShape polygon;
  polygon.m_count = static_cast<int>(part.count);
  Vec2 sum;
  for (std::size_t i = 0; i < part.count; ++i) {
    polygon.m_vertices[i] = to_box2d(part.storage[i]);
    polygon.m_normals[i] = to_box2d(-turned(unit(part.storage[(i + 1) % part.count] - part.storage[i])));
    sum += part.storage[i];
  }
  polygon.m_centroid = to_box2d(sum / static_cast<float>(part.count));
  return polygon;
}

b2CircleShape circle_of(const Convex& part) {
  b2CircleShape circle;
  circle.m_p = to_box2d(part.storage[0]);
  circle.m_radius = part.radius;
  return circle;
}

/// Box2D wants an edge before a polygon, and a polygon before a circle.
int rank(const b2Shape& shape) {
  if (shape.GetType() == b2Shape::e_edge) return 0;
  return shape.GetType() == b2Shape::e_polygon ? 1 : 2;
}

b2Manifold manifold_of(const b2Shape& a, const b2Transform& at_a, const b2Shape& b, const b2Transform& at_b) {
  const auto* edge = dynamic_cast<const b2EdgeShape*>(&a);
  const auto* polygon = dynamic_cast<const b2PolygonShape*>(&a);
  b2Manifold manifold{};
  if (const auto* circle = dynamic_cast<const b2CircleShape*>(&b)) {
    if (edge != nullptr) b2CollideEdgeAndCircle(&manifold, edge, at_a, circle, at_b);
    if (polygon != nullptr) b2CollidePolygonAndCircle(&manifold, polygon, at_a, circle, at_b);
    if (rank(a) == 2) b2CollideCircles(&manifold, dynamic_cast<const b2CircleShape*>(&a), at_a, circle, at_b);
  } else if (const auto* other = dynamic_cast<const b2PolygonShape*>(&b)) {
    if (edge != nullptr) b2CollideEdgeAndPolygon(&manifold, edge, at_a, other, at_b);
    if (polygon != nullptr) b2CollidePolygons(&manifold, polygon, at_a, other, at_b);
  }
  return manifold;
}

Overlap collide_in_order(const b2Shape& a, const b2Transform& at_a, const b2Shape& b,
                         const b2Transform& at_b) {
  return overlap_of(manifold_of(a, at_a, b, at_b), a, at_a, b, at_b);
}

std::pair<float, float> extent(b2Fixture& fixture, Vec2 axis, Vec2 origin) {
  b2DistanceProxy corners;
  corners.Set(fixture.GetShape(), 0);
  float least = std::numeric_limits<float>::max();
  float most = -least;
  for (int i = 0; i < corners.GetVertexCount(); ++i) {
    const float along =
        dot(from_box2d(fixture.GetBody()->GetWorldPoint(corners.GetVertex(i))) - origin, axis);
    least = std::min(least, along);
    most = std::max(most, along);
  }
  return {least, most};
}

}  // namespace

bool may_interact(const Body& body, PartIndex part, const Obstacle& other, const WorldDef& def) {
  return relate(body, part, other, def, end_of_time).any();
}

bool may_interact(const Body& body, Body& other, const WorldDef& def) {
  bool any = false;
  for_each_part_pair(body, other, [&](PartIndex part, PartIndex other_part) {
    any = any || may_interact(body, part, {.body = &other, .part = other_part}, def);
  });
  return any;
}

Body* owner_of(b2Body& body) {
  return body.GetFixtureList() != nullptr ? tag_of(*body.GetFixtureList()).obstacle.body : nullptr;
}

BodyId id_of(b2Fixture& fixture) {
  const Body* body = tag_of(fixture).obstacle.body;
  return body != nullptr ? body->id() : BodyId::none;
}

const FixtureTag& tag_of(b2Fixture& fixture) {
  return *std::bit_cast<const FixtureTag*>(fixture.GetUserData().pointer);
}

void attach(b2Body& body, const b2Shape& shape, const Material& material, const FixtureTag& tag) {
  b2FixtureDef def;
  def.shape = &shape;
  def.friction = material.friction;
  def.restitution = material.restitution;
  // Box2D stops slow bounces, which lets soft balls sleep. A perfectly elastic body must keep its energy.
  if (material.restitution >= 1) def.restitutionThreshold = 0;
  def.userData.pointer = std::bit_cast<std::uintptr_t>(&tag);
  body.CreateFixture(&def);
}

void attach(b2Body& body, const Convex& part, const Material& material, const FixtureTag& tag) {
  if (part.count == 1) {
    attach(body, circle_of(part), material, tag);
  } else if (part.count == 2) {
    b2EdgeShape line;
    line.SetTwoSided(to_box2d(part.storage[0]), to_box2d(part.storage[1]));
    attach(body, line, material, tag);
  } else {
    attach(body, polygon_of(part), material, tag);
  }
}

void attach_parts(const Body& body) {
  const Kind& kind = *body.kind;
  Proxy& proxy = *body.proxy;
  proxy.facing = kind.shape_turns() ? 0 : body.motion.angle;
  proxy.part_tags.assign(kind.parts.size(), proxy.tag);
  for (const Convex& piece : kind.shape) attach(*proxy.body, piece, kind.material, proxy.tag);
  for (PartIndex part = 1; part < kind.part_count(); ++part) {
    FixtureTag& tag = proxy.part_tags[part - 1U];
    tag.obstacle.part = part;
    for (const Convex& local : kind.shape_of(part))
      attach(*proxy.body, place_piece(kind, {.angle = proxy.facing}, part, local), kind.material_of(part),
             tag);
  }
}

// The shapes are changed in place, so that their contacts stay. Box2D lists the newest fixture first.
void turn_parts(const Body& body) {
  const Kind& kind = *body.kind;
  Proxy& proxy = *body.proxy;
  if (kind.parts.empty() || kind.shape_turns() || proxy.facing == body.motion.angle) return;
  proxy.facing = body.motion.angle;
  b2Fixture* fixture = proxy.body->GetFixtureList();
  for (PartIndex part = kind.part_count(); --part > 0;) {
    for (auto local = kind.shape_of(part).rbegin(); local != kind.shape_of(part).rend(); ++local) {
      const Convex piece = place_piece(kind, {.angle = proxy.facing}, part, *local);
      if (auto* circle = dynamic_cast<b2CircleShape*>(fixture->GetShape())) *circle = circle_of(piece);
      if (auto* polygon = dynamic_cast<b2PolygonShape*>(fixture->GetShape())) *polygon = polygon_of(piece);
      fixture = fixture->GetNext();
    }
  }
  proxy.body->SetTransform(proxy.body->GetPosition(), 0);
}

void read_motion(Body& body) {
  const b2Body& source = *body.proxy->body;
  body.motion.position = from_box2d(source.GetPosition());
  body.motion.velocity = from_box2d(source.GetLinearVelocity());
  if (source.GetAngularVelocity() != 0 || (body.dynamic() && !body.kind->fixed_rotation)) {
    body.motion.angle = to_degrees(source.GetAngle());
    body.motion.spin = to_degrees(source.GetAngularVelocity());
  }
}

void set_mass(b2Body& body, const Kind& kind) {
  b2MassData total{.mass = 0, .center = {0, 0}, .I = 0};
  for (const Convex& part : kind.shape) {
    b2MassData data{.mass = 0, .center = {0, 0}, .I = 0};
    if (part.count == 1) circle_of(part).ComputeMass(&data, 1);
    if (part.count > 2) polygon_of(part).ComputeMass(&data, 1);
    total.mass += data.mass;
    total.center += data.mass * data.center;
    total.I += data.I;
  }
  const float spread = total.mass > 0 ? total.I / total.mass : 1;
  total.center = total.mass > 0 && !kind.fixed_rotation ? (1 / total.mass) * total.center : b2Vec2(0, 0);
  // Box2D subtracts the inertia that comes from the centre's offset, and aborts if the result is not
  // positive.
  total.I = kind.mass * std::max(spread, 1.01F * total.center.LengthSquared() + 1e-6F);
  total.mass = kind.mass;
  body.SetMassData(&total);
}

Overlap overlap_of(const b2Manifold& manifold, const b2Shape& a, const b2Transform& at_a, const b2Shape& b,
                   const b2Transform& at_b) {
  if (manifold.pointCount == 0) return {};
  b2WorldManifold world{};
  world.Initialize(&manifold, at_a, a.m_radius, at_b, b.m_radius);
  return {true, from_box2d(world.normal),
          std::min(world.separations[0], world.separations[manifold.pointCount - 1])};
}

Overlap collide(const b2Shape& a, const b2Transform& at_a, const b2Shape& b, const b2Transform& at_b) {
  if (rank(a) <= rank(b)) return collide_in_order(a, at_a, b, at_b);
  Overlap result = collide_in_order(b, at_b, a, at_a);  // NOLINT(readability-suspicious-call-argument)
  result.normal = -result.normal;
  return result;
}

bool only_grazing(b2Fixture& a, b2Fixture& b, Vec2 normal, float dt) {
  if (a.GetType() == b2Shape::e_circle || b.GetType() == b2Shape::e_circle) return false;
  const Vec2 along = turned(normal);
  const Vec2 origin = from_box2d(b.GetBody()->GetPosition());
  const auto [least_a, most_a] = extent(a, along, origin);
  const auto [least_b, most_b] = extent(b, along, origin);
  const float slide =
      dot(from_box2d(a.GetBody()->GetLinearVelocity() - b.GetBody()->GetLinearVelocity()), along) * dt;
  return most_a + std::max(slide, 0.0F) - least_b < least_real_overlap ||
         most_b - least_a - std::min(slide, 0.0F) < least_real_overlap;
}

}  // namespace tilewire::sim
