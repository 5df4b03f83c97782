#include "match/replication/exact_tier.hpp"

#include <algorithm>

#include "sim/bodies/perspective.hpp"

namespace tilewire::match {
namespace {

constexpr std::size_t max_near_bodies = 24;
/// With the player's own shots and the linked bodies, in a dense snapshot.
constexpr std::size_t max_exact_bodies = 48;
/// A chain names each of its bodies twice.
constexpr std::size_t max_joined_bodies = 4 * max_exact_bodies;
/// A crate may be pushed by one that is this near, even if neither moves now.
constexpr float pushing_margin = 0.25F;

/// No rank means that the client does not predict the body.
std::optional<float> exact_rank(const WorldSnapshot::Entry& entry, const WorldSnapshot::Entry& own,
                                net::SnapshotFormat format, PlayerId player, float lead_seconds) {
  if (entry.anchored) return std::nullopt;
  if (&entry == &own) return -1;
  const sim::Body& body = *entry.body;
  const bool own_shot = body.properties.owner == player;
  const bool is_extrapolated = format == net::SnapshotFormat::dense && entry.flies_straight && !own_shot &&
                               !relate(own.body->properties.filter, body.properties.filter).removes_a;
  if (is_extrapolated) return std::nullopt;
  if (body.kind->predict_always) return 0;
  const Vec2 apart = entry.bounds.centre() - own.bounds.centre();
  if (own_shot) return 1 + length(apart) / 1000;

  const Vec2 closing = (body.motion.velocity - own.body->motion.velocity) * lead_seconds;
  const float share =
      closing == Vec2{} ? 0 : std::clamp(-dot(apart, closing) / dot(closing, closing), 0.0F, 1.0F);
  const float gap = sim::distance(own.bounds, sim::moved(entry.bounds, closing * share));
  return gap <= sim::simulated_range ? std::optional(gap) : std::nullopt;
}

/// Whether it is a crate, a plank or the like, which passes a push on to what it touches.
bool is_loose(const sim::Body& body) {
  return body.dynamic() && !body.driven() && body.properties.shooter == BodyId::none &&
         !collides_with_nothing(body.properties.filter);
}

void keep_nearest(const WorldSnapshot& world, bool is_dense, PlayerId player, std::vector<ExactBody>& out) {
  if (out.size() <= max_near_bodies) return;
  std::size_t kept = 0;
  std::size_t near = 0;
  for (const ExactBody& body : out) {
    const bool is_extra = is_dense && world.entry(body.slot).body->properties.owner == player;
    if (kept < max_exact_bodies && (is_extra || ++near <= max_near_bodies)) out[kept++] = body;
  }
  out.resize(kept);
}

/// This is a breadth-first search, with the list itself as its queue.
void add_linked_bodies(const sim::BodyStore& store, const WorldSnapshot& world, const KnownBodies& known,
                       float own_travel, float lead_seconds, std::vector<ExactBody>& out) {
  const auto add = [&](BodyId id) {
    if (out.size() == max_exact_bodies || std::ranges::find(out, id, &ExactBody::id) != out.end()) return;
    const std::optional<WorldSnapshot::Slot> slot = world.find(id);
    if (slot && known.is_visible(*slot) && !world.entry(*slot).anchored) out.push_back({0, id, *slot});
  };
  thread_local std::vector<sim::Body*> near;
  const bool has_joints = !store.joints().owners().empty();
  for (std::size_t i = 0; i < out.size() && out.size() < max_exact_bodies; ++i) {
    const WorldSnapshot::Entry& entry = world.entry(out[i].slot);
    if (has_joints) std::ranges::for_each(store.joints().neighbours_of(entry.id), add);
    // Nothing moves a resting body that the player cannot reach.
    if (!is_loose(*entry.body) || (entry.resting && out[i].rank > own_travel + pushing_margin)) continue;
    const float margin = pushing_margin + length(entry.body->motion.velocity) * lead_seconds;
    store.physics().near(sim::grown(entry.bounds, margin), near);
    for (sim::Body* other : near) {
      if (is_loose(*other) && store.relation(*entry.body, {.body = other}).collides) add(other->id());
    }
  }
}

}  // namespace

void choose_exact_bodies(const sim::BodyStore& store, const WorldSnapshot& world, const KnownBodies& known,
                         PlayerId player, float lead_seconds, std::vector<ExactBody>& out) {
  out.clear();
  if (!known.own()) return;
  const WorldSnapshot::Entry& own = world.entry(*known.own());
  const auto offer = [&](WorldSnapshot::Slot slot) {
    if (!known.is_visible(slot)) return;
    const WorldSnapshot::Entry& entry = world.entry(slot);
    if (const auto rank = exact_rank(entry, own, known.format(), player, lead_seconds))
      out.push_back({*rank, entry.id, slot});
  };
  const Vec2 centre = own.bounds.centre();
  const float reach = sim::simulated_range + std::max(own.bounds.width, own.bounds.height) / 2 +
                      length(own.body->motion.velocity) * lead_seconds;
  for (const WorldSnapshot::Active& body : world.active()) {
    if (body.least_distance(centre) <= reach + body.speed * lead_seconds || body.owner == player ||
        body.predict_always)
      offer(body.slot);
  }
  world.visit_resting(sim::grown(Rect::around(centre, {}), reach), offer);
  std::ranges::sort(out);
  const bool is_dense = known.format() == net::SnapshotFormat::dense;
  keep_nearest(world, is_dense, player, out);
  if (is_dense)
    add_linked_bodies(store, world, known, length(own.body->motion.velocity) * lead_seconds, lead_seconds,
                      out);
}

std::vector<BodyId> bodies_joined_to(const sim::BodyStore& store, const std::vector<ExactBody>& exact) {
  std::vector<BodyId> joined;
  if (store.joints().owners().empty()) return joined;
  for (const ExactBody& body : exact) {
    for (BodyId id : store.joints().neighbours_of(body.id)) {
      for (; id != BodyId::none && joined.size() < max_joined_bodies; id = store.find(id)->properties.carrier)
        joined.push_back(id);
    }
  }
  std::ranges::sort(joined);
  joined.erase(std::unique(joined.begin(), joined.end()), joined.end());
  return joined;
}

}  // namespace tilewire::match
