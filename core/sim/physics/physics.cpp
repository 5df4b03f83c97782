#include "sim/physics/physics.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_contact.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>

#include <algorithm>
#include <exception>
#include <limits>
#include <unordered_map>
#include <utility>

#include "sim/math/units.hpp"
#include "sim/physics/chunks.hpp"

namespace tilewire::sim {
namespace {

constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;
constexpr float wall_thickness = 8;
constexpr float wake_margin = 0.1F;
/// For each body that is awake. Of a larger tree, a step visits too small a share.
constexpr std::size_t nodes_worth_fetching = 96;
/// Asks what a pair may ever do, since Box2D asks only once.
constexpr Tick end_of_time{std::numeric_limits<std::int64_t>::max() / 2};

template <class Visit>
void query(const b2World& world, const Rect& area, Visit visit) {
  struct Visitor : b2QueryCallback {
    explicit Visitor(Visit& v) : visit(&v) {}
    bool ReportFixture(b2Fixture* fixture) override {
      (*visit)(*fixture);
      return true;
    }
    Visit* visit;
  } visitor(visit);
  world.QueryAABB(&visitor, {{area.x, area.y}, {area.right(), area.bottom()}});
}

b2BodyType type_of(const Body& body) {
  if (body.dynamic()) return b2_dynamicBody;
  return body.type() == BodyType::kinematic ? b2_kinematicBody : b2_staticBody;
}

void note_fixture(const b2Fixture& fixture, Footprint& out) {
  const bool edge = fixture.GetType() == b2Shape::e_edge;
  out.push_back(Stretch::of(fixture));
  out.push_back(
      {Stretch::of(*fixture.GetShape()).start, edge ? sizeof(b2EdgeShape) : sizeof(b2PolygonShape)});
  out.push_back({Stretch::of(fixture.GetAABB(0)).start, sizeof(b2FixtureProxy)});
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

}  // namespace

class Physics::Engine : public b2ContactFilter, public b2ContactListener {
 public:
  explicit Engine(const TileMap& tiles)
      : def(&tiles.def()), world(to_box2d(def->gravity)), chunks(world, tiles) {
    world.SetContactFilter(this);
    world.SetContactListener(this);
    const b2BodyDef walls_def;
    b2Body* walls = world.CreateBody(&walls_def);
    for (const Convex& wall : edge_walls(*def)) attach(*walls, wall, Obstacle{}.surface(*def), edge_tag_);
  }

  bool may_meet(const FixtureTag& a, const FixtureTag& b) const {
    const bool a_is_body = a.obstacle.body != nullptr;
    const Body& body = *(a_is_body ? a : b).obstacle.body;
    const FixtureTag& other = a_is_body ? b : a;
    if (other.obstacle.tile_class == no_class) return relate(body, other.obstacle, *def, end_of_time).any();
    return std::ranges::find(body.proxy->outlines, other.outline) != body.proxy->outlines.end();
  }

  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override { return may_meet(tag_of(*a), tag_of(*b)); }

  void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
    b2Fixture& a = *contact->GetFixtureA();
    b2Fixture& b = *contact->GetFixtureB();
    const Overlap found = overlap_of(*contact->GetManifold(), *a.GetShape(), a.GetBody()->GetTransform(),
                                     *b.GetShape(), b.GetBody()->GetTransform());
    SolverContact solver_contact{tag_of(a).obstacle.body, tag_of(b).obstacle, found.normal, found.separation};
    if (solver_contact.body == nullptr)
      solver_contact = {solver_contact.other.body, tag_of(a).obstacle, -found.normal, found.separation};
    read_motion(*solver_contact.body);
    if (solver_contact.other.body != nullptr) read_motion(*solver_contact.other.body);

    contact->SetEnabled(blocks(solver_contact) && !only_grazing(a, b, found.normal, def->dt()));

    // The impulses that Box2D keeps from the last tick are state that a rewind cannot restore. Stacks need
    // them to stand, so only driven bodies go without.
    if (solver_contact.body->driven() ||
        (solver_contact.other.body != nullptr && solver_contact.other.body->driven())) {
      for (b2ManifoldPoint& point : contact->GetManifold()->points)
        point.normalImpulse = point.tangentImpulse = 0;
    }
  }

  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override {
    Obstacle a = tag_of(*contact->GetFixtureA()).obstacle;
    Obstacle b = tag_of(*contact->GetFixtureB()).obstacle;
    if (a.body == nullptr) std::swap(a, b);
    if (!hooks->watches(*a.body)) return;
    hooks->pushed(*a.body, b,
                  impulse->normalImpulses[0] + (impulse->count > 1 ? impulse->normalImpulses[1] : 0));
  }

  void wake(const Rect& area) const {
    query(world, grown(area, wake_margin), [](b2Fixture& fixture) { fixture.GetBody()->SetAwake(true); });
  }

  const WorldDef* def;
  b2World world;
  Chunks chunks;
  std::unordered_map<const Body*, Proxy> proxies;
  const Hooks* hooks = nullptr;
  /// What a user's veto threw. It must not pass through Box2D, which would be left in the middle of a step.
  std::exception_ptr failure;

 private:
  bool blocks(const SolverContact& solver_contact) {
    try {
      return hooks->blocks(solver_contact);
    } catch (...) {
      failure = std::current_exception();
      return false;
    }
  }

  FixtureTag edge_tag_;
};

Shape edge_walls(const WorldDef& def) {
  const Rect map = def.map.bounds();
  const Rect outer = grown(map, wall_thickness);
  const std::array<Rect, 4> sides{{{outer.x, outer.y, wall_thickness, outer.height},
                                   {map.right(), outer.y, wall_thickness, outer.height},
                                   {outer.x, outer.y, outer.width, wall_thickness},
                                   {outer.x, map.bottom(), outer.width, wall_thickness}}};
  Shape walls;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    if (def.edges[side] == Edge::closed) walls.push_back(Convex::box(sides[side]));
  }
  return walls;
}

Physics::Physics(const TileMap& tiles) : engine_(std::make_unique<Engine>(tiles)) {}

Physics::~Physics() = default;

void Physics::prepare_for_threads() {
  b2World world({0, 0});
  b2BodyDef def;
  def.type = b2_dynamicBody;
  b2CircleShape circle;
  circle.m_radius = 1;
  for (int i = 0; i < 2; ++i) world.CreateBody(&def)->CreateFixture(&circle, 1);
  world.Step(0, 1, 1);
}

void Physics::add(Body& body) {
  const Kind& kind = *body.kind;
  b2BodyDef def;
  def.type = type_of(body);
  def.position = to_box2d(body.motion.position);
  def.angle = to_radians(body.shape_angle());
  def.linearDamping = def.angularDamping = kind.damping;
  def.gravityScale = kind.gravity_scale;
  def.fixedRotation = kind.fixed_rotation;
  def.bullet = kind.bullet;
  // The time until sleep is state that a rewind cannot restore.
  def.allowSleep = !kind.move;

  Proxy& proxy = engine_->proxies[&body];
  proxy = {.body = engine_->world.CreateBody(&def), .tag = {.obstacle = {.body = &body}}};
  body.proxy = &proxy;
  for (const Convex& part : kind.shape) attach(*proxy.body, part, kind.surface, proxy.tag);
  set_mass(*proxy.body, kind);
  push(body);
  engine_->chunks.enrol(body);
  if (!body.dynamic()) engine_->wake(body.bounds());
}

void Physics::remove(Body& body) {
  engine_->chunks.release(*body.proxy);
  engine_->world.DestroyBody(body.proxy->body);
  engine_->proxies.erase(&body);
  body.proxy = nullptr;
}

void Physics::place(Body& body) {
  for (b2ContactEdge* edge = body.proxy->body->GetContactList(); edge != nullptr; edge = edge->next) {
    edge->other->SetAwake(true);
  }
  adjust(body);
  body.proxy->body->SetAwake(true);
  if (!body.dynamic()) engine_->wake(body.bounds());
}

void Physics::adjust(Body& body) {
  b2Body& target = *body.proxy->body;
  const float radians = to_radians(body.shape_angle());
  if (from_box2d(target.GetPosition()) != body.motion.position || target.GetAngle() != radians) {
    target.SetTransform(to_box2d(body.motion.position), radians);
  }
  push(body);
  engine_->chunks.follow(body);
}

// SetTransform would cost as much again as the step's own work in the broad phase. A shift this small stays
// within the margin that every box there has, so the position is written in place.
void Physics::round(Body& body) {
  b2Body& target = *body.proxy->body;
  if (target.GetAngle() != to_radians(body.shape_angle()) || target.GetLocalCenter() != b2Vec2_zero) {
    adjust(body);
    return;
  }
  const_cast<b2Vec2&>(target.GetPosition()) = to_box2d(body.motion.position);
  const_cast<b2Vec2&>(target.GetWorldCenter()) = to_box2d(body.motion.position);
  push(body);
}

void Physics::push(Body& body) {
  const bool turns = body.kind->shape_turns() && !(body.dynamic() && body.kind->fixed_rotation);
  body.proxy->body->SetLinearVelocity(to_box2d(body.motion.velocity));
  body.proxy->body->SetAngularVelocity(turns ? to_radians(body.motion.spin) : 0);
}

void Physics::refilter(Body& body) {
  engine_->chunks.enrol(body);
  for (b2Fixture* fixture = body.proxy->body->GetFixtureList(); fixture != nullptr;
       fixture = fixture->GetNext()) {
    fixture->Refilter();
  }
  // Moving it to where it is makes Box2D look for new pairs before the next step, and not only after it.
  body.proxy->body->SetTransform(body.proxy->body->GetPosition(), body.proxy->body->GetAngle());
  engine_->wake(body.bounds());
}

void Physics::tiles_changed(const Rect& area) {
  engine_->chunks.invalidate(area);
  engine_->wake(area);
}

bool Physics::awake(const Body& body) const { return body.proxy->body->IsAwake(); }

void Physics::begin_tick() {
  engine_->chunks.age();
  engine_->chunks.refresh();
}

void Physics::step(const Hooks& hooks) {
  engine_->hooks = &hooks;
  engine_->world.Step(engine_->def->dt(), velocity_iterations, position_iterations);
  for (b2Body* each = engine_->world.GetBodyList(); each != nullptr; each = each->GetNext()) {
    if (each->GetType() == b2_staticBody) continue;
    Body& body = *tag_of(*each->GetFixtureList()).obstacle.body;
    read_motion(body);
    engine_->chunks.follow(body);
  }
  if (engine_->failure) std::rethrow_exception(std::exchange(engine_->failure, nullptr));
}

void Physics::near(const Rect& area, std::vector<Body*>& out) const {
  out.clear();
  query(engine_->world, area, [&](b2Fixture& fixture) {
    if (Body* body = tag_of(fixture).obstacle.body) out.push_back(body);
  });
  std::ranges::sort(out, {}, &Body::id);
  out.erase(std::unique(out.begin(), out.end()), out.end());
}

void Physics::find_contacts(Body& body, Vec2 shift, std::vector<SolverContact>& out) const {
  out.clear();
  b2Body& own = *body.proxy->body;
  b2Transform shifted = own.GetTransform();
  shifted.p += to_box2d(shift);
  query(engine_->world, grown(moved(body.bounds(), shift), 2 * skin), [&](b2Fixture& other) {
    if (other.GetBody() == &own || !engine_->may_meet(body.proxy->tag, tag_of(other))) return;
    for (b2Fixture* part = own.GetFixtureList(); part != nullptr; part = part->GetNext()) {
      const Overlap found =
          collide(*part->GetShape(), shifted, *other.GetShape(), other.GetBody()->GetTransform());
      if (!found.touching) continue;
      out.push_back(
          {&body, tag_of(other).obstacle, found.normal, found.separation + dot(shift, found.normal)});
    }
  });
}

std::size_t Physics::loaded_chunks() const { return engine_->chunks.loaded(); }

void Physics::note_footprint(Footprint& out) const {
  b2World& world = engine_->world;
  std::size_t awake = 0;
  for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    out.push_back(Stretch::of(*body));
    if (!body->IsAwake() || body->GetType() == b2_staticBody) continue;
    ++awake;
    out.push_back(Stretch::of(*tag_of(*body->GetFixtureList()).obstacle.body->proxy));
    note_fixture(*body->GetFixtureList(), out);
  }
  for (b2Contact* contact = world.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
    out.push_back(Stretch::of(*contact));
    if (contact->GetFixtureA()->GetType() == b2Shape::e_edge) note_fixture(*contact->GetFixtureA(), out);
  }
  // The tree's nodes are one array, and each starts with its box.
  const b2BroadPhase& tree = world.GetContactManager().m_broadPhase;
  const std::size_t nodes = 2 * static_cast<std::size_t>(tree.GetProxyCount());
  if (nodes > 0 && nodes < awake * nodes_worth_fetching)
    out.push_back({Stretch::of(tree.GetFatAABB(0)).start, nodes * sizeof(b2TreeNode)});
}

}  // namespace tilewire::sim
