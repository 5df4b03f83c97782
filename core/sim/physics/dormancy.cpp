#include "sim/physics/dormancy.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/math/units.hpp"

namespace tilewire::sim {

void Dormancy::insert(Body& body) {
  body.proxy->leaf = dormant_.insert(body.bounds(), std::bit_cast<BoxTree::Item>(&body));
}

void Dormancy::erase(Body& body) { dormant_.erase(std::exchange(body.proxy->leaf, std::nullopt).value()); }

float reach_of(const Body& body, const CompiledWorld& compiled) {
  const float turn = to_radians(std::abs(body.motion.spin)) * compiled.def().dt();
  return max_tiles_per_tick + touching_distance + turn * compiled.turning_radius(body.properties.kind);
}

// Continuous collision follows a dynamic body to those that are not dynamic, and a bullet or a kinematic body
// to the dynamic ones. Any other pair meets only if it touches when the step begins.
bool Dormancy::needs(const Body& body, Body& other) const {
  const bool moves = body.motion.velocity != Vec2{} || body.motion.spin != 0;
  if (!body.dynamic() && !(moves && other.dynamic())) return false;
  const bool continuous =
      body.dynamic() != other.dynamic() || (moves && (body.kind->bullet || other.kind->bullet));
  return distance(body.bounds(), other.bounds()) <=
             (continuous ? reach_of(body, *compiled_) : touching_distance) &&
         may_interact(body, other, compiled_->def());
}

const std::vector<Body*>& Dormancy::near(const Rect& area) const {
  found_.clear();
  for (const BoxTree::Item item : dormant_.find(area)) found_.push_back(std::bit_cast<Body*>(item));
  std::ranges::sort(found_, {}, &Body::id);
  return found_;
}

const std::vector<Body*>& Dormancy::needed_by(const Body& body) const {
  near(grown(body.bounds(), reach_of(body, *compiled_)));
  std::erase_if(found_, [&](Body* other) { return !needs(body, *other); });
  return found_;
}

bool Dormancy::is_needed(Body& body) const {
  bool needed = false;
  query(*world_, grown(body.bounds(), reach_of(body, *compiled_)), [&](b2Fixture& fixture) {
    const Body* other = tag_of(fixture).obstacle.body;
    needed = needed || (other != nullptr && needs(*other, body));
  });
  return needed;
}

// This is a mark and sweep, which starts from the bodies that are awake, active or joined.
const std::vector<Body*>& Dormancy::unneeded() const {
  found_.clear();
  needed_.clear();
  for (b2Body* each = world_->GetBodyList(); each != nullptr; each = each->GetNext()) {
    Body* body = owner_of(*each);
    if (body != nullptr)
      (is_awake(*each) || body->active() || each->GetJointList() != nullptr ? needed_ : found_)
          .push_back(body);
  }
  if (found_.empty()) return found_;

  for (Body* body : found_) body->proxy->unneeded = true;
  for (std::size_t i = 0; i < needed_.size(); ++i) {
    const Body& body = *needed_[i];
    query(*world_, grown(body.bounds(), reach_of(body, *compiled_)), [&](b2Fixture& fixture) {
      Body* other = tag_of(fixture).obstacle.body;
      if (other == nullptr || !other->proxy->unneeded || !needs(body, *other)) return;
      other->proxy->unneeded = false;
      needed_.push_back(other);
    });
  }
  std::erase_if(found_, [](Body* body) { return !std::exchange(body->proxy->unneeded, false); });
  std::ranges::sort(found_, {}, &Body::id);
  return found_;
}

}  // namespace tilewire::sim
