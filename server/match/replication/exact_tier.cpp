#include "match/replication/exact_tier.hpp"

#include <algorithm>

#include "sim/bodies/perspective.hpp"

namespace tilewire::match {
namespace {

constexpr std::size_t max_exact_bodies = 24;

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

}  // namespace

void choose_exact_bodies(const WorldSnapshot& world, const KnownBodies& known, PlayerId player,
                         float lead_seconds, std::vector<ExactBody>& out) {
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
  out.resize(std::min(out.size(), max_exact_bodies));
}

}  // namespace tilewire::match
