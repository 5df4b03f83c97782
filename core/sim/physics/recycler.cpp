#include "sim/physics/recycler.hpp"

#include <box2d/b2_fixture.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

std::uint64_t key_of(Vec2 position) { return std::bit_cast<std::uint64_t>(position); }

/// Shots, attached bodies and joined bodies ignore some others, so Box2D has not paired them as it would pair
/// a new body. The fixtures of parts would still point to the old body.
bool depends_only_on_filter(const Body& body) {
  return body.properties.shooter == BodyId::none && body.properties.carrier == BodyId::none &&
         body.properties.joints.empty() && body.kind->parts.empty();
}

}  // namespace

bool Recycler::keep(const Body& body, Proxies& proxies) {
  const b2Body& own = *body.proxy->body;
  // Its contacts may stay. Each is destroyed with the other body, unless that is also taken over where it is.
  if (!active_ || !depends_only_on_filter(body)) return false;
  const auto [entry, is_new] = kept_.try_emplace(key_of(from_box2d(own.GetPosition())));
  if (!is_new) return false;
  body.proxy->tag = {.kept = true};
  entry->second = {body.kind, body.properties.filter, proxies.extract(&body)};
  return true;
}

bool Recycler::take(Body& body, b2BodyType type, Proxies& proxies) {
  if (kept_.empty() || !depends_only_on_filter(body)) return false;
  const auto found = kept_.find(key_of(body.motion.position));
  if (found == kept_.end()) return false;
  Kept& kept = found->second;
  b2Body& own = *kept.proxy.mapped().body;
  if (kept.kind != body.kind || kept.filter != body.properties.filter || own.GetType() != type ||
      own.GetAngle() != to_radians(body.shape_angle()))
    return false;

  kept.proxy.key() = &body;
  body.proxy = &proxies.insert(std::move(kept.proxy)).position->second;
  body.proxy->tag = {.obstacle = {.body = &body}};
  kept_.erase(found);
  // Falling asleep clears the velocity and the sleep timer.
  own.SetAwake(false);
  own.SetAwake(true);
  for (b2Fixture* part = own.GetFixtureList(); pairs_skipped_ && part != nullptr; part = part->GetNext())
    part->Refilter();
  if (pairs_skipped_) own.SetTransform(own.GetPosition(), own.GetAngle());
  return true;
}

void Recycler::finish(BodyDestroyer& destroyer) {
  // The order changes Box2D's tree, so it must not depend on the standard library's hash table.
  std::vector<std::pair<std::uint64_t, b2Body*>> unused;
  for (auto& [place, kept] : kept_) unused.emplace_back(place, kept.proxy.mapped().body);
  std::ranges::sort(unused, {}, &std::pair<std::uint64_t, b2Body*>::first);
  for (const auto& [place, body] : unused) destroyer.destroy(*body);
  *this = {};
}

}  // namespace tilewire::sim
