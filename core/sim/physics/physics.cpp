#include "sim/physics/physics.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_contact.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "sim/math/units.hpp"
#include "sim/physics/body_loader.hpp"
#include "sim/physics/box2d_internals.hpp"
#include "sim/physics/joints.hpp"
#include "sim/physics/solver_memory.hpp"

namespace tilewire::sim {
namespace {

constexpr Iterations usual_iterations{.velocity = 8, .position = 3};
/// Each iteration passes a force on by only one joint, so with fewer a loaded chain stretches like rubber.
constexpr Iterations joined_iterations{.velocity = 64, .position = 64};
constexpr float wall_thickness = 8;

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

bool have_contact(b2Fixture& a, b2Fixture& b) {
  for (const b2ContactEdge* edge = a.GetBody()->GetContactList(); edge != nullptr; edge = edge->next) {
    if (edge->contact->GetFixtureA() == &a && edge->contact->GetFixtureB() == &b) return true;
  }
  return false;
}

/// Friction then carries the body along, as a conveyor belt would. The normal points from A to B.
void set_belt_speed(b2Contact& contact, Vec2 normal, const WorldDef& def) {
  const auto push_of = [&](b2Fixture* belt, Vec2 up) {
    return faces_up(up) ? tag_of(*belt).obstacle.material(def).surface.push : Vec2{};
  };
  const Vec2 push = push_of(contact.GetFixtureA(), normal) - push_of(contact.GetFixtureB(), -normal);
  contact.SetTangentSpeed(dot(push, -turned(normal)));
}

}  // namespace

class Physics::Engine : public b2ContactFilter, public b2ContactListener {
 public:
  explicit Engine(const TileMap& tiles)
      : def(&tiles.def()),
        walls(edge_walls(*def)),
        world(to_box2d(def->gravity)),
        loader(world, tiles, walls),
        joints(world),
        has_belts_(tiles.compiled().surfaces().any_push && def->gravity.y > 0) {
    world.SetContactFilter(this);
    world.SetContactListener(this);
    const b2BodyDef edge_def;
    b2Body* edge = world.CreateBody(&edge_def);
    for (const Convex& wall : walls) attach(*edge, wall, Obstacle{}.material(*def), edge_tag_);
  }

  bool may_interact(const FixtureTag& a, const FixtureTag& b) const {
    const bool a_is_body = a.obstacle.body != nullptr;
    const Obstacle& own = (a_is_body ? a : b).obstacle;
    const FixtureTag& other = a_is_body ? b : a;
    if (other.obstacle.tile_class == no_class)
      return sim::may_interact(*own.body, own.part, other.obstacle, *def);
    const auto& outlines = own.body->proxy->outlines;
    return std::ranges::find(outlines, std::pair{own.part, other.outline}) != outlines.end();
  }

  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
    if (tag_of(*a).kept || tag_of(*b).kept) {
      loader.recycler().on_pair_skipped();
      return false;
    }
    if (!may_interact(tag_of(*a), tag_of(*b))) return false;
    for (b2Fixture* each : {a, b}) {
      if (const Body* body = tag_of(*each).obstacle.body) body->proxy->has_new_contacts = true;
    }
    if (a->GetType() != b->GetType() || id_of(*a) <= id_of(*b)) return true;
    // Box2D also asks about the contacts that it has, and a recycled body may have kept one in this order.
    if (have_contact(*a, *b)) return true;
    // The older body comes first on the server and on every client. This calls us again, with the two
    // swapped.
    add_contact(world, *b, *a);
    return false;
  }

  void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
    b2Fixture& a = *contact->GetFixtureA();
    b2Fixture& b = *contact->GetFixtureB();
    const Overlap found = overlap_of(*contact->GetManifold(), *a.GetShape(), a.GetBody()->GetTransform(),
                                     *b.GetShape(), b.GetBody()->GetTransform());
    const Obstacle& first = tag_of(a).obstacle;
    const Obstacle& second = tag_of(b).obstacle;
    const SolverContact solver_contact =
        first.body != nullptr
            ? SolverContact{first.body, second, found.normal, found.separation, first.part}
            : SolverContact{second.body, first, -found.normal, found.separation, second.part};
    read_motion(*solver_contact.body);
    if (solver_contact.other.body != nullptr) read_motion(*solver_contact.other.body);

    contact->SetEnabled(is_solid(solver_contact) && !only_grazing(a, b, found.normal, def->dt()));
    if (has_belts_) set_belt_speed(*contact, found.normal, *def);
    // The solver would wake them too, but only after `step_world` has looked for the woken bodies.
    for (b2Body* each : {a.GetBody(), b.GetBody()}) {
      if (contact->IsEnabled() && !each->IsAwake()) each->SetAwake(true);
    }

    // Box2D warm-starts with the last tick's impulses. Stacks need them to stay upright, but players do not,
    // so they are cleared and need not be sent.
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
    hooks->on_impulse(*a.body, a.part, b,
                      impulse->normalImpulses[0] + (impulse->count > 1 ? impulse->normalImpulses[1] : 0));
  }

  const WorldDef* def;
  Shape walls;
  b2World world;
  BodyLoader loader;
  Joints joints;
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

  bool has_belts_;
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
  engine_->loader.add(body);
  if (body.dynamic()) return;
  ++engine_->non_dynamic;
  if (!body.ghost) engine_->loader.wake(body.bounds());
}

void Physics::remove(Body& body) {
  engine_->joints.disconnect(body);
  if (!body.proxy->dynamic) --engine_->non_dynamic;
  engine_->loader.remove(body);
}

void Physics::start_recycling() { engine_->loader.recycler().start(); }

void Physics::finish_recycling() { engine_->loader.finish_recycling(); }

void Physics::place(Body& body, const Motion& motion) {
  if (body.proxy->flight) {
    // It touches nothing.
    body.motion = motion;
    if (engine_->loader.flight().is_on_course(body)) return;
  }
  b2Body& target = engine_->loader.load(body);
  for (b2ContactEdge* edge = target.GetContactList(); edge != nullptr; edge = edge->next)
    edge->other->SetAwake(true);
  engine_->loader.wake_dormant_around(body);
  body.motion = motion;
  adjust(body);
  target.SetAwake(true);
  if (!body.dynamic()) engine_->loader.wake(body.bounds());
}

void Physics::adjust(Body& body) {
  if (engine_->loader.flight().is_on_course(body)) return;
  b2Body& target = engine_->loader.load(body);
  const float radians = to_radians(body.shape_angle());
  if (from_box2d(target.GetPosition()) != body.motion.position || target.GetAngle() != radians) {
    target.SetTransform(to_box2d(body.motion.position), radians);
    // A dynamic body wakes its whole island.
    for (b2JointEdge* edge = target.GetJointList(); edge != nullptr && !body.dynamic(); edge = edge->next)
      edge->other->SetAwake(true);
  }
  push(body);
  engine_->loader.chunks().follow(body);
}

void Physics::round(Body& body) {
  if (body.proxy->flight) return;
  b2Body& target = engine_->loader.load(body);
  if (target.GetAngle() != to_radians(body.shape_angle()) || target.GetLocalCenter() != b2Vec2_zero) {
    adjust(body);
    return;
  }
  overwrite_position(target, to_box2d(body.motion.position));
  push(body);
}

void Physics::push(Body& body) {
  if (body.proxy->flight) return;
  engine_->loader.load(body);
  set_velocity(body);
  turn_parts(body);
}

void Physics::keep_unrounded(Body& body) {
  // Box2D moves the centre of mass. A rollback can only compute that from the position, so this does too.
  b2Body* target = body.proxy->body;
  if (target != nullptr && target->GetLocalCenter() != b2Vec2_zero)
    target->SetTransform(target->GetPosition(), target->GetAngle());
}

void Physics::set_joints(Body& owner, std::span<const std::pair<const Joint*, Body*>> joints) {
  std::vector<Joints::Link> links;
  for (const auto& [joint, other] : joints) {
    engine_->loader.load(owner);
    if (other != nullptr) engine_->loader.load(*other);
    links.push_back({*joint, &owner, other});
  }
  engine_->joints.set(owner, links);
}

void Physics::find_overloaded_joints(std::vector<std::pair<Body*, JointId>>& out) const {
  engine_->joints.find_overloaded(engine_->def->dt(), out);
}

SolverState Physics::solver_state(const Body& body) { return read_solver_state(body); }

void Physics::restore(std::span<const std::pair<Body*, const SolverState*>> states) {
  write_solver_states(engine_->world, engine_->loader, states);
}

void Physics::refilter(Body& body) {
  b2Body& target = engine_->loader.load(body);
  engine_->loader.chunks().track(body);
  for (b2Fixture* fixture = target.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
    fixture->Refilter();
  // Setting the same transform makes Box2D look for new pairs before the next step, and not only after it.
  target.SetTransform(target.GetPosition(), target.GetAngle());
  engine_->loader.wake(body.bounds());
}

void Physics::tiles_changed(const Rect& area) {
  engine_->loader.chunks().invalidate(area);
  engine_->loader.wake(area);
}

void Physics::begin_tick() { engine_->loader.begin_tick(); }

void Physics::step(const Hooks& hooks) {
  engine_->hooks = &hooks;
  engine_->loader.before_step();
  engine_->joints.before_step();
  step_world(engine_->world, *engine_, engine_->def->dt(), usual_iterations, joined_iterations);
  engine_->joints.undo_divergence();
  engine_->loader.after_step();
  for (b2Body* each = engine_->world.GetBodyList(); each != nullptr; each = each->GetNext()) {
    if (each->GetType() == b2_staticBody) continue;
    Body& body = *owner_of(*each);
    read_motion(body);
    if (!body.active() && (each->IsAwake() || body.motion != body.before)) hooks.on_woken(body);
    engine_->loader.chunks().follow(body);
  }
  if (engine_->failure) std::rethrow_exception(std::exchange(engine_->failure, nullptr));
}

void Physics::near(const Rect& area, std::vector<Body*>& out) const {
  out.clear();
  query(engine_->world, area, [&](b2Fixture& fixture) {
    if (Body* body = tag_of(fixture).obstacle.body) out.push_back(body);
  });
  engine_->loader.near_unloaded(area, out);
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
  b2Body& own = engine_->loader.load(body);
  engine_->loader.load_around(body, area);
  b2Transform shifted = own.GetTransform();
  shifted.p += to_box2d(shift);
  query(engine_->world, area, [&](b2Fixture& other) {
    if (other.GetBody() == &own) return;
    for (b2Fixture* piece = own.GetFixtureList(); piece != nullptr; piece = piece->GetNext()) {
      if (!engine_->may_interact(tag_of(*piece), tag_of(other))) continue;
      const Overlap found =
          collide(*piece->GetShape(), shifted, *other.GetShape(), other.GetBody()->GetTransform());
      if (!found.touching) continue;
      out.push_back({&body, tag_of(other).obstacle, found.normal, found.separation + dot(shift, found.normal),
                     tag_of(*piece).obstacle.part});
    }
  });
}

const Shape& Physics::walls() const { return engine_->walls; }

PhysicsStats Physics::stats() const {
  PhysicsStats counts{.awake_bodies = engine_->loader.flight().size(),
                      .flying_bodies = engine_->loader.flight().size(),
                      .dormant_bodies = engine_->loader.dormancy().size(),
                      .loaded_chunks = engine_->loader.chunks().loaded()};
  for (const b2Body* body = engine_->world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    if (is_awake(*body)) ++counts.awake_bodies;
  }
  return counts;
}

void Physics::list_hot_memory(std::vector<MemoryRange>& out) const {
  sim::list_hot_memory(engine_->world, stats().awake_bodies, out);
  for (const Body* body : engine_->loader.flight().bodies()) {
    if (body != nullptr) out.push_back(MemoryRange::of(*body->proxy));
  }
}

}  // namespace tilewire::sim
