#include "sim/physics/body_loader.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

constexpr float wake_margin = 0.1F;
/// With no more bodies than this in Box2D, none becomes dormant, because that would save too little.
constexpr std::size_t few_bodies = 128;
constexpr int ticks_between_unloads = 30;

b2BodyType type_of(const Body& body) {
  if (body.dynamic()) return b2_dynamicBody;
  return body.type() == BodyType::kinematic ? b2_kinematicBody : b2_staticBody;
}

}  // namespace

void set_velocity(const Body& body) {
  const bool turns = body.kind->shape_turns() && !(body.dynamic() && body.kind->fixed_rotation);
  body.proxy->body->SetLinearVelocity(to_box2d(body.motion.velocity));
  body.proxy->body->SetAngularVelocity(turns ? to_radians(body.motion.spin) : 0);
}

BodyLoader::BodyLoader(b2World& world, const TileMap& tiles, const Shape& walls)
    : world_(&world),
      def_(&tiles.def()),
      destroyer_(world),
      chunks_(world, destroyer_, tiles),
      dormancy_(world, tiles.compiled()),
      flight_(tiles, walls, dormancy_) {}

bool BodyLoader::is_crowded() const {
  return proxies_.size() - dormancy_.size() - flight_.size() > few_bodies;
}

void BodyLoader::create(Body& body) {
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
  proxy.body = world_->CreateBody(&setup);
  attach_parts(body);
  set_mass(*proxy.body, kind);
}

void BodyLoader::add(Body& body) {
  if (!recycler_.take(body, type_of(body), proxies_)) {
    body.proxy = &(proxies_[&body] = {.dynamic = body.dynamic(), .tag = {.obstacle = {.body = &body}}});
    if (body.type() == BodyType::fixed && is_crowded() && !dormancy_.is_needed(body)) {
      dormancy_.insert(body);
    } else {
      create(body);
    }
  }
  if (body.proxy->body != nullptr) set_velocity(body);
  chunks_.track(body);
}

void BodyLoader::remove(Body& body) {
  chunks_.release(*body.proxy);
  if (body.proxy->leaf) {
    dormancy_.erase(body);
  } else if (body.proxy->flight) {
    flight_.land(body);
  } else if (!recycler_.keep(body, proxies_)) {
    destroyer_.destroy(*body.proxy->body);
  }
  proxies_.erase(&body);
  body.proxy = nullptr;
  // Box2D itself wakes the loaded bodies that rested on it.
  wake_dormant_around(body);
}

b2Body& BodyLoader::load(Body& body) {
  if (body.proxy->body == nullptr) {
    if (body.proxy->leaf) dormancy_.erase(body);
    flight_.land(body);
    create(body);
    set_velocity(body);
    chunks_.follow(body);
  }
  return *body.proxy->body;
}

void BodyLoader::unload(Body& body) {
  chunks_.release(*body.proxy);
  destroyer_.destroy(*std::exchange(body.proxy->body, nullptr));
}

void BodyLoader::load_around(const Body& body, const Rect& area) {
  bodies_.clear();
  near_unloaded(area, bodies_);
  for (Body* other : bodies_) {
    if (may_interact(body, *other, *def_)) load(*other);
  }
}

void BodyLoader::wake_dormant_around(const Body& body) {
  for (Body* other : dormancy_.near(grown(body.bounds(), wake_margin))) {
    if (other->dynamic() && may_interact(body, *other, *def_)) load(*other);
  }
}

void BodyLoader::wake(const Rect& area) {
  query(*world_, grown(area, wake_margin), [](b2Fixture& fixture) { fixture.GetBody()->SetAwake(true); });
  for (Body* body : dormancy_.near(grown(area, wake_margin))) {
    if (body->dynamic()) load(*body);
  }
}

void BodyLoader::begin_tick() {
  if (++ticks_since_unload_ == ticks_between_unloads) {
    ticks_since_unload_ = 0;
    if (is_crowded()) unload_unneeded_bodies();
  }
  chunks_.age();
  chunks_.refresh();
}

void BodyLoader::unload_unneeded_bodies() {
  for (Body* body : dormancy_.unneeded()) make_dormant(*body);
}

void BodyLoader::make_dormant(Body& body) {
  unload(body);
  dormancy_.insert(body);
}

void BodyLoader::before_step() {
  plan_flights();
  if (dormancy_.size() > 0) load_needed_bodies();
}

void BodyLoader::plan_flights() {
  bodies_.clear();
  std::ranges::remove_copy(flight_.bodies(), std::back_inserter(bodies_), nullptr);
  for (b2Body* each = world_->GetBodyList(); each != nullptr; each = each->GetNext()) {
    if (Body* body = owner_of(*each)) bodies_.push_back(body);
  }
  flight_.plan(bodies_);
  for (Body* body : bodies_) {
    if (!body->proxy->flight) {
      load(*body);
    } else if (body->proxy->body != nullptr) {
      unload(*body);
    }
  }
}

void BodyLoader::load_needed_bodies() {
  bodies_.clear();
  for (b2Body* each = world_->GetBodyList(); each != nullptr; each = each->GetNext()) {
    if (is_awake(*each)) bodies_.push_back(owner_of(*each));
  }
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    for (Body* needed : dormancy_.needed_by(*bodies_[i])) {
      if (is_awake(load(*needed))) bodies_.push_back(needed);
    }
  }
}

void BodyLoader::after_step() {
  destroyer_.on_step();
  flight_.step();
}

void BodyLoader::near_unloaded(const Rect& area, std::vector<Body*>& out) const {
  const std::vector<Body*>& dormant = dormancy_.near(area);
  out.insert(out.end(), dormant.begin(), dormant.end());
  flight_.near(area, out);
}

}  // namespace tilewire::sim
