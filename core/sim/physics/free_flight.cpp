#include "sim/physics/free_flight.hpp"

#include <algorithm>
#include <utility>

#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

/// A body leaves Box2D only when its way has been clear for this many ticks, because going there and back
/// costs more than a few steps do.
constexpr int clear_ticks_before_flight = 3;
/// A slower body may be about to sleep, which Box2D decides.
constexpr float least_flying_speed = 0.25F;
/// The grid is meant for small boxes.
constexpr float longest_way = 4;

Rect way_of(const Body& body, float dt) {
  const Rect start = grown(body.bounds(), touching_distance);
  return joined(start, moved(start, body.motion.velocity * dt));
}

/// Box2D moves a body's centre of mass, and the position is exactly that only for these.
bool is_centred(const Kind& kind) { return kind.fixed_rotation || kind.is_round(); }

/// Whether continuous collision follows it to any dynamic body.
bool is_continuous(const Body& body) { return !body.dynamic() || body.kind->bullet; }

}  // namespace

bool FreeFlight::can_fly(const Body& body) const {
  const Kind& kind = *body.kind;
  const WorldDef& def = tiles_->def();
  const bool keeps_velocity = body.dynamic()
                                  ? coasts(kind, def)
                                  : body.type() == BodyType::kinematic && !body.ghost &&
                                        body.properties.carrier == BodyId::none && !follows_path(body);
  if (!keeps_velocity || body.motion.spin != 0 || !is_centred(kind) || !kind.parts.empty()) return false;
  if (body.proxy->body != nullptr && body.proxy->body->GetJointList() != nullptr) return false;
  const float speed = length(body.motion.velocity);
  return (speed >= least_flying_speed || body.driven()) && speed < def.max_speed() / 2;
}

bool FreeFlight::meets_scenery(Body& body, const Rect& way) const {
  if (tiles_->may_touch(way, body.proxy->classes)) return true;
  const auto is_in_way = [&](const Convex& wall) { return overlap(bounds(wall), way); };
  if (body.dynamic() && !contains(tiles_->def().map.bounds(), way) && std::ranges::any_of(*walls_, is_in_way))
    return true;
  if (dormancy_->size() == 0) return false;
  // Another body may push a dormant one into the way, in this same step.
  const Rect area = is_continuous(body) ? grown(way, reach_of(body, tiles_->compiled())) : way;
  return std::ranges::any_of(dormancy_->near(area), [&](Body* other) {
    return (other->dynamic() || overlap(way, other->bounds())) && may_interact(body, *other, tiles_->def());
  });
}

void FreeFlight::plan(std::span<Body* const> bodies) {
  ways_.clear();
  bodies_.clear();
  bool any_continuous = false;
  for (Body* body : bodies) {
    Proxy& proxy = *body->proxy;
    proxy.flight.reset();
    if (!can_fly(*body)) continue;
    const Rect way = way_of(*body, tiles_->def().dt());
    if (std::max(way.width, way.height) > longest_way || meets_scenery(*body, way)) {
      proxy.ticks_until_flight = clear_ticks_before_flight;
      continue;
    }
    proxy.flight = static_cast<std::uint32_t>(bodies_.size());
    bodies_.push_back(body);
    ways_.add(way);
    any_continuous = any_continuous || is_continuous(*body);
  }
  size_ = bodies_.size();
  if (bodies_.empty()) return;
  ways_.build();
  for (Body* body : bodies) land_those_met_by(*body, any_continuous);
  for (Body* body : bodies_) {
    if (body == nullptr || body->proxy->ticks_until_flight == 0) continue;
    const int ticks_left = body->proxy->ticks_until_flight - 1;
    land(*body);
    body->proxy->ticks_until_flight = ticks_left;
  }
}

// A collision can send a dynamic body anywhere within its reach. That matters only to continuous collision.
void FreeFlight::land_those_met_by(Body& body, bool any_continuous) {
  const WorldDef& def = tiles_->def();
  const Rect way = body.proxy->flight ? ways_.box(*body.proxy->flight) : way_of(body, def.dt());
  const bool may_leave_way = body.dynamic() ? any_continuous || body.kind->bullet : body.motion.spin != 0;
  ways_.visit(may_leave_way ? grown(way, reach_of(body, tiles_->compiled())) : way, [&](std::uint32_t index) {
    Body* other = bodies_[index];
    if (other == nullptr || other == &body || (!body.dynamic() && !other->dynamic())) return;
    const bool meets = is_continuous(body) || is_continuous(*other) || overlap(way, ways_.box(index));
    if (meets && may_interact(body, *other, def)) land(*other);
  });
}

void FreeFlight::land(Body& body) {
  Proxy& proxy = *body.proxy;
  if (proxy.flight) {
    bodies_[*std::exchange(proxy.flight, std::nullopt)] = nullptr;
    --size_;
  }
  proxy.ticks_until_flight = clear_ticks_before_flight;
}

void FreeFlight::step() {
  const float dt = tiles_->def().dt();
  for (Body* body : bodies_) {
    if (body != nullptr) body->motion.position += body->motion.velocity * dt;
  }
}

bool FreeFlight::is_on_course(const Body& body) const {
  return body.proxy->flight && contains(ways_.box(*body.proxy->flight), body.bounds());
}

void FreeFlight::near(const Rect& area, std::vector<Body*>& out) const {
  if (bodies_.empty()) return;
  ways_.visit(area, [&](std::uint32_t index) {
    if (bodies_[index] != nullptr) out.push_back(bodies_[index]);
  });
}

}  // namespace tilewire::sim
