#include "sim/physics/physics.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_contact.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "sim/math/units.hpp"
#include "sim/physics/box2d_internals.hpp"
#include "sim/physics/chunks.hpp"
#include "sim/physics/dormancy.hpp"
#include "sim/physics/recycler.hpp"

namespace tilewire::sim {
namespace {

constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;
constexpr float wall_thickness = 8;
constexpr float wake_margin = 0.1F;
/// With no more bodies than this in Box2D, none becomes dormant, because that would save too little.
constexpr std::size_t few_bodies = 128;
constexpr int ticks_between_unloads = 30;

b2BodyType type_of(const Body& body) {
  if (body.dynamic()) return b2_dynamicBody;
  return body.type() == BodyType::kinematic ? b2_kinematicBody : b2_staticBody;
}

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
      : def(&tiles.def()),
        walls(edge_walls(*def)),
        world(to_box2d(def->gravity)),
        destroyer(world),
        chunks(world, destroyer, tiles),
        dormancy(world, tiles.compiled()) {
    world.SetContactFilter(this);
    world.SetContactListener(this);
    const b2BodyDef edge_def;
    b2Body* edge = world.CreateBody(&edge_def);
    for (const Convex& wall : walls) attach(*edge, wall, Obstacle{}.surface(*def), edge_tag_);
  }

  bool may_interact(const FixtureTag& a, const FixtureTag& b) const {
    const bool a_is_body = a.obstacle.body != nullptr;
    const Body& body = *(a_is_body ? a : b).obstacle.body;
    const FixtureTag& other = a_is_body ? b : a;
    if (other.obstacle.tile_class == no_class) return sim::may_interact(body, other.obstacle, *def);
    return std::ranges::find(body.proxy->outlines, other.outline) != body.proxy->outlines.end();
  }

  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
    if (!tag_of(*a).kept && !tag_of(*b).kept) return may_interact(tag_of(*a), tag_of(*b));
    recycler.on_pair_skipped();
    return false;
  }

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

    contact->SetEnabled(is_solid(solver_contact) && !only_grazing(a, b, found.normal, def->dt()));

    // Box2D warm-starts with the last tick's impulses, which a rollback cannot restore. Stacks need them to
    // stay upright, so they are cleared only for bodies with a controller.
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
    if (!hooks->wants_impulses(*a.body)) return;
    hooks->on_impulse(*a.body, b,
                      impulse->normalImpulses[0] + (impulse->count > 1 ? impulse->normalImpulses[1] : 0));
  }

  void create(Body& body) {
    const Kind& kind = *body.kind;
    b2BodyDef setup;
    setup.type = type_of(body);
    setup.position = to_box2d(body.motion.position);
    setup.angle = to_radians(body.shape_angle());
    setup.linearDamping = setup.angularDamping = kind.damping;
    setup.gravityScale = kind.gravity_scale;
    setup.fixedRotation = kind.fixed_rotation;
    setup.bullet = kind.bullet;
    // A rollback cannot restore Box2D's sleep timer, so bodies with a controller never sleep.
    setup.allowSleep = !kind.move;

    Proxy& proxy = *body.proxy;
    proxy.body = world.CreateBody(&setup);
    for (const Convex& part : kind.shape) attach(*proxy.body, part, kind.surface, proxy.tag);
    set_mass(*proxy.body, kind);
  }

  bool is_crowded() const { return proxies.size() - dormancy.size() > few_bodies; }

  /// The body in Box2D. A dormant one comes back awake, because its contacts must be found again.
  b2Body& load(Body& body) {
    if (body.proxy->body == nullptr) {
      dormancy.erase(body);
      create(body);
      chunks.track(body);
    }
    return *body.proxy->body;
  }

  void load_needed_bodies() {
    awake.clear();
    for (b2Body* each = world.GetBodyList(); each != nullptr; each = each->GetNext()) {
      if (is_awake(*each)) awake.push_back(owner_of(*each));
    }
    for (std::size_t i = 0; i < awake.size(); ++i) {
      for (Body* needed : dormancy.needed_by(*awake[i])) {
        if (is_awake(load(*needed))) awake.push_back(needed);
      }
    }
  }

  void unload_unneeded_bodies() {
    for (Body* body : dormancy.unneeded()) {
      chunks.release(*body->proxy);
      destroyer.destroy(*std::exchange(body->proxy->body, nullptr));
      dormancy.insert(*body);
    }
  }

  void wake_dormant(const Rect& area) {
    for (Body* body : dormancy.near(grown(area, wake_margin))) {
      if (body->dynamic()) load(*body);
    }
  }

  void wake(const Rect& area) {
    query(world, grown(area, wake_margin), [](b2Fixture& fixture) { fixture.GetBody()->SetAwake(true); });
    wake_dormant(area);
  }

  const WorldDef* def;
  Shape walls;
  b2World world;
  BodyDestroyer destroyer;
  Chunks chunks;
  Dormancy dormancy;
  int ticks_since_unload = 0;
  std::vector<Body*> awake;
  Proxies proxies;
  Recycler recycler;
  /// The number of bodies that are static or kinematic.
  std::size_t non_dynamic = 0;
  const Hooks* hooks = nullptr;
  /// The exception from a user's veto. It is thrown after the step, because Box2D is not exception-safe.
  std::exception_ptr failure;

 private:
  bool is_solid(const SolverContact& solver_contact) {
    try {
      return hooks->is_solid(solver_contact);
    } catch (...) {
      failure = std::current_exception();
      return false;
    }
  }

  FixtureTag edge_tag_;
};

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
  Engine& engine = *engine_;
  if (!engine.recycler.take(body, type_of(body), engine.proxies)) {
    body.proxy = &(engine.proxies[&body] = {.dynamic = body.dynamic(), .tag = {.obstacle = {.body = &body}}});
    if (body.type() == BodyType::fixed && engine.is_crowded() && !engine.dormancy.is_needed(body)) {
      engine.dormancy.insert(body);
    } else {
      engine.create(body);
    }
  }
  if (body.proxy->body != nullptr) push(body);
  engine.chunks.track(body);
  if (body.dynamic()) return;
  ++engine.non_dynamic;
  engine.wake(body.bounds());
}

void Physics::remove(Body& body) {
  Engine& engine = *engine_;
  if (!body.proxy->dynamic) --engine.non_dynamic;
  engine.chunks.release(*body.proxy);
  if (body.proxy->body == nullptr) {
    engine.dormancy.erase(body);
  } else if (!engine.recycler.keep(body, engine.proxies)) {
    engine.destroyer.destroy(*body.proxy->body);
  }
  engine.proxies.erase(&body);
  body.proxy = nullptr;
  engine.wake_dormant(body.bounds());
}

void Physics::start_recycling() { engine_->recycler.start(); }

void Physics::finish_recycling() { engine_->recycler.finish(engine_->destroyer); }

void Physics::place(Body& body, const Motion& motion) {
  b2Body& target = engine_->load(body);
  for (b2ContactEdge* edge = target.GetContactList(); edge != nullptr; edge = edge->next)
    edge->other->SetAwake(true);
  engine_->wake_dormant(body.bounds());
  body.motion = motion;
  adjust(body);
  target.SetAwake(true);
  if (!body.dynamic()) engine_->wake(body.bounds());
}

void Physics::adjust(Body& body) {
  b2Body& target = engine_->load(body);
  const float radians = to_radians(body.shape_angle());
  if (from_box2d(target.GetPosition()) != body.motion.position || target.GetAngle() != radians) {
    target.SetTransform(to_box2d(body.motion.position), radians);
  }
  push(body);
  engine_->chunks.follow(body);
}

void Physics::round(Body& body) {
  b2Body& target = engine_->load(body);
  if (target.GetAngle() != to_radians(body.shape_angle()) || target.GetLocalCenter() != b2Vec2_zero) {
    adjust(body);
    return;
  }
  overwrite_position(target, to_box2d(body.motion.position));
  push(body);
}

void Physics::push(Body& body) {
  const bool turns = body.kind->shape_turns() && !(body.dynamic() && body.kind->fixed_rotation);
  b2Body& target = engine_->load(body);
  target.SetLinearVelocity(to_box2d(body.motion.velocity));
  target.SetAngularVelocity(turns ? to_radians(body.motion.spin) : 0);
}

void Physics::refilter(Body& body) {
  b2Body& target = engine_->load(body);
  engine_->chunks.track(body);
  for (b2Fixture* fixture = target.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
    fixture->Refilter();
  // Setting the same transform makes Box2D look for new pairs before the next step, and not only after it.
  target.SetTransform(target.GetPosition(), target.GetAngle());
  engine_->wake(body.bounds());
}

void Physics::tiles_changed(const Rect& area) {
  engine_->chunks.invalidate(area);
  engine_->wake(area);
}

void Physics::begin_tick() {
  if (++engine_->ticks_since_unload == ticks_between_unloads) {
    engine_->ticks_since_unload = 0;
    if (engine_->is_crowded()) engine_->unload_unneeded_bodies();
  }
  engine_->chunks.age();
  engine_->chunks.refresh();
}

void Physics::step(const Hooks& hooks) {
  engine_->hooks = &hooks;
  if (engine_->dormancy.size() > 0) engine_->load_needed_bodies();
  engine_->world.Step(engine_->def->dt(), velocity_iterations, position_iterations);
  engine_->destroyer.on_step();
  for (b2Body* each = engine_->world.GetBodyList(); each != nullptr; each = each->GetNext()) {
    if (each->GetType() == b2_staticBody) continue;
    Body& body = *owner_of(*each);
    read_motion(body);
    if (!body.active() && (each->IsAwake() || body.motion != body.before)) hooks.on_woken(body);
    engine_->chunks.follow(body);
  }
  if (engine_->failure) std::rethrow_exception(std::exchange(engine_->failure, nullptr));
}

void Physics::near(const Rect& area, std::vector<Body*>& out) const {
  out.clear();
  query(engine_->world, area, [&](b2Fixture& fixture) {
    if (Body* body = tag_of(fixture).obstacle.body) out.push_back(body);
  });
  const std::vector<Body*>& dormant = engine_->dormancy.near(area);
  out.insert(out.end(), dormant.begin(), dormant.end());
  std::ranges::sort(out, {}, &Body::id);
  out.erase(std::unique(out.begin(), out.end()), out.end());
}

void Physics::near_non_dynamic(const Rect& area, std::vector<Body*>& out) const {
  out.clear();
  if (engine_->non_dynamic > 0) near(area, out);
  std::erase_if(out, [](const Body* body) { return body->dynamic(); });
}

void Physics::find_contacts(Body& body, Vec2 shift, std::vector<SolverContact>& out) {
  out.clear();
  const Rect area = grown(moved(body.bounds(), shift), 2 * skin);
  b2Body& own = engine_->load(body);
  for (Body* other : engine_->dormancy.near(area)) {
    if (may_interact(body, {.body = other}, *engine_->def)) engine_->load(*other);
  }
  b2Transform shifted = own.GetTransform();
  shifted.p += to_box2d(shift);
  query(engine_->world, area, [&](b2Fixture& other) {
    if (other.GetBody() == &own || !engine_->may_interact(body.proxy->tag, tag_of(other))) return;
    for (b2Fixture* part = own.GetFixtureList(); part != nullptr; part = part->GetNext()) {
      const Overlap found =
          collide(*part->GetShape(), shifted, *other.GetShape(), other.GetBody()->GetTransform());
      if (!found.touching) continue;
      out.push_back(
          {&body, tag_of(other).obstacle, found.normal, found.separation + dot(shift, found.normal)});
    }
  });
}

const Shape& Physics::walls() const { return engine_->walls; }

PhysicsStats Physics::stats() const {
  PhysicsStats counts{.dormant_bodies = engine_->dormancy.size(), .loaded_chunks = engine_->chunks.loaded()};
  for (const b2Body* body = engine_->world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    if (is_awake(*body)) ++counts.awake_bodies;
  }
  return counts;
}

void Physics::list_hot_memory(std::vector<MemoryRange>& out) const {
  sim::list_hot_memory(engine_->world, out);
}

}  // namespace tilewire::sim
